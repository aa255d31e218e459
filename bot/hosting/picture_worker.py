"""The child process that reduces one uploaded picture, and frees all its memory by exiting.

It takes a `Use` as its argument and the file on stdin. It writes a line with the upload's width and height,
and then the copy, or it exits with a `Fault`.
"""

import sys

from bot.hosting import memory, priority
from bot.pictures.reducing import MOST_MEMORY, Fault, Unusable, Use, reduced


def main() -> None:
    priority.lower()
    memory.limit_the_heap()
    # A crafted file can need more than its header shows.
    memory.exit_above(MOST_MEMORY, Fault.COSTLY_PIXELS)

    import pyvips

    # Each further thread would hold its own rows of the picture, and the cache would keep finished steps.
    pyvips.concurrency_set(1)
    pyvips.cache_set_max(0)
    try:
        copy = reduced(sys.stdin.buffer.read(), Use(sys.argv[1]))
    except Unusable as unusable:
        sys.exit(unusable.fault.value)
    sys.stdout.buffer.write(b"%d %d\n%b" % (copy.width, copy.height, copy.data))


if __name__ == "__main__":
    main()

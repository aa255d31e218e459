"""The child process that runs one simulation. It reads a pickled job, and writes its result or `Refused`."""

import gc
import os
import pickle
import sys
import threading
import time

from bot.hosting import priority
from rules import Refused


def main() -> None:
    started = time.monotonic()
    priority.lower()
    # The garbage collector is not needed: fights have no reference cycles, and this process is short-lived.
    gc.disable()
    job, seconds = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()
    try:
        answer = job() if seconds is None else job(should_stop=lambda: time.monotonic() - started > seconds)
    except Refused as refused:
        answer = refused
    pickle.dump(answer, sys.stdout.buffer)


def _die_with_the_bot() -> None:
    """Exit when the bot does. The bot holds stdin open, and the system closes it however the bot ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()

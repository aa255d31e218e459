"""Keeping a process's memory low: settings of the garbage collector and of glibc's allocator, and a limit."""

import ctypes
import gc
import mmap
import os
import sys
import threading
import time
from pathlib import Path

_TRIM_FROM, _MAP_FROM, _MOST_ARENAS = -1, -3, -8
_WATCH_SECONDS = 0.002
_COLLECTIONS = 20_000, 2, 3
"""Garbage collector thresholds.

Generation 0 is collected rarely, to save CPU, and the older ones often enough to free finished interactions.
"""


def limit_the_heap() -> None:
    """Make glibc use one heap for all threads, and return large freed blocks to the system.

    By default it keeps a heap for each thread, and holds on to the memory of freed pictures.
    """
    _ask_glibc("mallopt", _MOST_ARENAS, 1)
    # The mmap threshold stays above the 256 kB buffers that asyncio and zlib allocate briefly.
    _ask_glibc("mallopt", _MAP_FROM, 512 << 10)
    _ask_glibc("mallopt", _TRIM_FROM, 1 << 20)


def exit_above(most: int, status: int) -> None:
    """On Linux, end this process with `status` once it holds over `most` bytes, shared libraries aside.

    A thread checks, because the system's own limits also count memory that is reserved and never used.
    """

    def watch() -> None:
        while True:
            _total, resident, shared = map(int, Path("/proc/self/statm").read_text().split()[:3])
            if (resident - shared) * mmap.PAGESIZE > most:
                os._exit(status)
            time.sleep(_WATCH_SECONDS)

    if sys.platform == "linux":
        threading.Thread(target=watch, daemon=True).start()


def settle() -> None:
    """Release the memory that start-up no longer needs, and tune the garbage collector for serving.

    The objects loaded so far live until exit, so they are frozen to keep the collector from scanning them.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_COLLECTIONS)
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)

"""Keeping a process's memory low: settings of glibc's allocator, and a limit."""

import ctypes
import mmap
import os
import sys
import threading
import time
from pathlib import Path

_TRIM_FROM, _MAP_FROM, _MOST_ARENAS = -1, -3, -8
_WATCH_SECONDS = 0.002


def limit_the_heap() -> None:
    """Make glibc use one heap for all threads, and return large freed blocks to the system.

    By default it keeps a heap for each thread, and holds on to the memory of freed pictures.
    """
    _set_allocator(_MOST_ARENAS, 1)
    # The mmap threshold stays above the 256 kB buffers that asyncio and zlib allocate briefly.
    _set_allocator(_MAP_FROM, 512 << 10)
    _set_allocator(_TRIM_FROM, 1 << 20)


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


def _set_allocator(option: int, value: int) -> None:
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(option, value)

"""What differs between Linux, macOS and Windows."""

import asyncio
import contextlib
import ctypes
import gc
import locale
import os
import signal
import sys
from collections.abc import Iterator

from bot.i18n import Language

_TRIM_FROM, _MAP_FROM, _MOST_ARENAS = -1, -3, -8
_COLLECTIONS = 10_000, 4, 3
"""Seldom for the young; and soon enough for the old, among which are interactions that waited for a panel."""


def new_loop() -> asyncio.AbstractEventLoop:
    """uvloop serves about an eighth more commands, and does not exist for Windows."""
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def language() -> Language:
    """Windows has no `LANG`, and calls its locale `Portuguese_Brazil`."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    with contextlib.suppress(ValueError):
        name = name or locale.getlocale()[0]
    return Language.PORTUGUESE if (name or "").lower().startswith(("pt", "portuguese")) else Language.ENGLISH


@contextlib.contextmanager
def stop_requests(*names: str) -> Iterator[asyncio.Event]:
    """An event that Ctrl+C and the like set, in place of ending the program."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    known = [
        getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK", *names) if hasattr(signal, name)
    ]
    with contextlib.ExitStack() as handlers:
        for number in known:
            # Only the main thread may have handlers.
            with contextlib.suppress(RuntimeError, ValueError):
                try:
                    loop.add_signal_handler(number, stop.set)
                except NotImplementedError:
                    before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
                    handlers.callback(signal.signal, number, before)
        yield stop


def spare_memory() -> None:
    """glibc keeps a heap for each thread, and the room of freed pictures, unless it is told otherwise."""
    _ask_glibc("mallopt", _MOST_ARENAS, 1)
    # Above the 256 kB that asyncio and zlib take for a moment.
    _ask_glibc("mallopt", _MAP_FROM, 512 << 10)
    _ask_glibc("mallopt", _TRIM_FROM, 1 << 20)


def settle_memory() -> None:
    """Give back what starting took. What it loaded lives for ever, so the collector need not walk it."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_COLLECTIONS)
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)

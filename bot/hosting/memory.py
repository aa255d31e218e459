"""Fitting a small host."""

import ctypes
import gc
import importlib
import sys
from types import ModuleType

_TRIM_FROM, _MAP_FROM, _MOST_ARENAS = -1, -3, -8
_COLLECTIONS = 10_000, 4, 3
"""Seldom for the young; and soon enough for the old, among which are interactions that waited for a panel."""


class _Empty(ModuleType):
    def __getattr__(self, name: str) -> None:
        return None


def leave_out_the_orm() -> None:
    """SQLAlchemy's asyncio package loads 5 MB of ORM for its sessions, which are not used here.

    Call this before `bot.storage.database` is imported. `AsyncSession` and its kin are then None.
    """
    package = "sqlalchemy.ext.asyncio"
    if package not in sys.modules:
        unused = [f"{package}.session", f"{package}.scoping"]
        sys.modules.update({name: _Empty(name) for name in unused})
        importlib.import_module(package)
        for name in unused:
            del sys.modules[name]


def limit_the_heap() -> None:
    """glibc keeps a heap for each thread, and the room of freed pictures, unless it is told otherwise."""
    _ask_glibc("mallopt", _MOST_ARENAS, 1)
    # Above the 256 kB that asyncio and zlib take for a moment.
    _ask_glibc("mallopt", _MAP_FROM, 512 << 10)
    _ask_glibc("mallopt", _TRIM_FROM, 1 << 20)


def settle() -> None:
    """Give back what starting took. What it loaded lives for ever, so the collector need not walk it."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_COLLECTIONS)
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)

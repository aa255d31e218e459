"""`DATABASE_URL` as people write it, turned into what the async drivers need."""

import os
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.i18n import _
from bot.problem import Problem
from bot.storage.engine import tls

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
POOLABLE = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": str,
}
"""asyncpg options that leave statements unnamed, because a pooler may switch server connections."""

_OPTIONS = {"host", "port", "user", "password", "ssl"}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_CHANNEL_BINDING_MODES = ("disable", "prefer", "require")


def parse(text: str) -> URL:
    """Turn a database address into a URL for aiosqlite or asyncpg.

    `channel_binding` is dropped, and if it was required, the `ssl` option becomes `tls.VERIFIED`.
    Raises `ValueError` for anything but a SQLite file or a PostgreSQL server.
    """
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise ValueError("not a database address") from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise ValueError("not a file")
        return url.set(database=str(Path(url.database or "").expanduser().absolute()))
    if mode := url.query.get("sslmode"):
        url = url.difference_update_query(["sslmode"]).update_query_dict({"ssl": str(mode)})
    if (binding := url.query.get("channel_binding")) in _CHANNEL_BINDING_MODES:
        url = url.difference_update_query(["channel_binding"])
    if url.query.keys() - _OPTIONS or url.query.get("ssl", "prefer") not in _SSL_MODES:
        raise ValueError("an option that asyncpg does not take")
    # An unescaped @ would send the rest of the password to the resolver, as part of the host's name.
    if "@" in (url.host or "") or not 0 <= (url.port or 0) <= 65535:
        raise ValueError("not a server")
    return url.update_query_dict({"ssl": tls.VERIFIED}) if binding == "require" else url


def password_of(url: URL) -> str:
    """The database password: from the URL, or else from `PGPASSWORD`, as the drivers do."""
    return url.password or str(url.query.get("password", "")) or os.environ.get("PGPASSWORD", "")


def file_of(url: URL) -> Path | None:
    """The path of a SQLite database, or None for PostgreSQL."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def require_existing(url: URL) -> None:
    """Raise `Problem` if the SQLite file is missing, because opening it would create an empty one."""
    if (file := file_of(url)) and not file.is_file():
        raise Problem(_("There is no database at {path}. Check DATABASE_URL and the folder.", path=file))

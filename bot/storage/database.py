"""Connections and transactions, with the same guarantees on SQLite and PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import asyncpg
from sqlalchemy import URL, BigInteger, bindparam, event, exc, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import address, schema

BUSY_SECONDS = 4
"""How long to wait for a lock that another process holds."""
QUEUE_SECONDS = 10
"""How long to wait for a connection."""

_LOCK_GUILD = select(func.pg_advisory_xact_lock(bindparam("guild", type_=BigInteger)))


class Unavailable(Exception):
    """The database is locked, full or out of reach; the transaction was rolled back."""

    @property
    def is_full(self) -> bool:
        return "disk is full" in str(self) or "No space left" in str(self)


@contextmanager
def outages() -> Iterator[None]:
    """Turn the drivers' many ways of saying "not now" into `Unavailable`, and let bugs through."""
    try:
        yield
    except (exc.IntegrityError, exc.ProgrammingError, exc.DataError):
        raise
    except exc.DBAPIError as error:
        raise Unavailable(str(error.orig)) from error
    except (exc.TimeoutError, OSError, sqlite3.Error, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise Unavailable(str(error) or type(error).__name__) from error


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self._is_sqlite = address.file_of(url) is not None
        if self._is_sqlite:
            self._writer, self._reader = _sqlite_engine(url, 1), _sqlite_engine(url, 2)
        else:
            self._writer = _postgres_engine(url)
            self._reader = self._writer.execution_options(isolation_level="AUTOCOMMIT")

    async def open(self) -> None:
        with outages():
            await schema.migrate(self.url)
        async with self.writing(1):
            pass

    async def close(self) -> None:
        await asyncio.gather(self._reader.dispose(), self._writer.dispose())

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        with outages():
            async with self._reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def writing(self, guild: int) -> AsyncIterator[AsyncConnection]:
        """A transaction that no other writer of this server, in any process, overlaps. Durable on exit."""
        with outages():
            async with self._writer.begin() as connection:
                if self._is_sqlite:
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    await connection.execute(_LOCK_GUILD, {"guild": guild})
                yield connection


def _sqlite_engine(url: URL, connections: int) -> AsyncEngine:
    # isolation_level=None stops the driver's own deferred BEGIN, which loses concurrent updates.
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=QUEUE_SECONDS,
        hide_parameters=True,
        connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, record: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=FAST"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres_engine(url: URL) -> AsyncEngine:
    return create_async_engine(
        url,
        pool_size=10,
        max_overflow=0,
        pool_timeout=QUEUE_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={
            "timeout": BUSY_SECONDS,
            "command_timeout": 3 * QUEUE_SECONDS,
            "server_settings": {"lock_timeout": f"{BUSY_SECONDS}s", "application_name": "peleja"},
        },
    )

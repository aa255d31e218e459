"""Connections and transactions, with the same guarantees on SQLite and PostgreSQL."""

import asyncio
import sqlite3
import ssl
import sys
import time
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from sqlalchemy import URL, event, exc, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.i18n import _
from bot.storage.engine import address, postgres
from bot.storage.engine.transaction import Transaction
from bot.storage.maintenance import schema

BUSY_SECONDS = 10
"""How long to wait for a lock that another process holds, or for a free connection in the pool."""
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=FAST")
_SMALL_CACHE = "cache_size=-256"
"""The page cache of reading connections. It is small because every commit invalidates it."""


def driver_errors() -> tuple[type[Exception], ...]:
    """The exception types that SQLAlchemy does not wrap in `DBAPIError`.

    asyncpg's are included only if it is loaded, so that a bot on SQLite never imports it.
    """
    asyncpg = sys.modules.get("asyncpg")
    return (
        exc.TimeoutError,
        OSError,
        sqlite3.Error,
        *((asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError) if asyncpg else ()),
    )


_LOCK_NOT_AVAILABLE = ("55P03", "40P01")
_NO_SUCH_DATABASE = "3D000"


class Unavailable(Exception):
    """The database is locked, full or out of reach."""

    in_doubt = False
    """Whether the connection was lost during the commit, which may have succeeded.

    If not, nothing changed.
    """

    @property
    def is_full(self) -> bool:
        return "disk is full" in str(self) or "No space left" in str(self)


class Contended(Unavailable):
    """On PostgreSQL, another connection holds a lock that the work needs. Other work may not need it."""

    def __init__(self, guilds: Collection[int] = ()) -> None:
        super().__init__("another connection holds a lock")
        self.guilds = guilds
        """The ids of the Discord servers whose locks are held, if they are known."""


@contextmanager
def outages() -> Iterator[None]:
    """Raise `Unavailable` in place of the drivers' outage and lock errors.

    Errors that mean a bug pass through.
    """
    try:
        yield
    except (exc.IntegrityError, exc.DataError, sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except exc.DBAPIError as error:
        state = getattr(error.orig, "sqlstate", None)
        if state in _LOCK_NOT_AVAILABLE:
            raise Contended from error
        if isinstance(error, exc.ProgrammingError) and state != _NO_SUCH_DATABASE:
            raise
        raise Unavailable(str(error.orig)) from error
    except ssl.SSLCertVerificationError as error:
        advice = _(
            "if the server has its own root certificate, name its file in the environment's PGSSLROOTCERT"
        )
        raise Unavailable(f"{error}; {advice}") from error
    except driver_errors() as error:
        raise Unavailable(str(error) or type(error).__name__) from error


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self._in_turn = asyncio.Lock()
        self._held: tuple[AsyncConnection, Any] | None = None
        self._is_sqlite = address.file_of(url) is not None
        if self._is_sqlite:
            self._writer, self._reader = _sqlite_engine(url, 1), _sqlite_engine(url, 2, _SMALL_CACHE)
        else:
            self._writer = self._reader = postgres.engine(url, BUSY_SECONDS)

    async def open(self) -> None:
        """Migrate the schema, and check that a write transaction can be opened."""
        with outages():
            await schema.migrate(self.url)
        # Retry, because SQLite's busy timeout does not cover switching a new file to WAL.
        for pause in (0.05, 0.2, 1) if self._is_sqlite else ():
            with suppress(Unavailable):
                async with self.writing():
                    return
            await asyncio.sleep(pause)
        async with self.writing():
            pass

    async def close(self) -> None:
        async with self._in_turn:
            held, self._held = self._held, None
            if held:
                await held[0].close()
        await asyncio.gather(self._reader.dispose(), self._writer.dispose())

    @property
    def version(self) -> str:
        """The database's product and version, such as "SQLite 3.45.1". It is known once `open` has run."""
        numbers = ".".join(map(str, self._writer.dialect.server_version_info or ()))
        return f"{'SQLite' if self._is_sqlite else 'PostgreSQL'} {numbers}"

    async def round_trip_seconds(self) -> float:
        """Time a query that reads nothing. It is the best of three, so that one pause does not count."""
        times = []
        async with self.reading() as db:
            for _attempt in range(3):
                started = time.perf_counter()
                await db.execute(select(1))
                times.append(time.perf_counter() - started)
        return min(times)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        """Open a connection for reads. Each statement sees the latest commit, and waits for no writer."""
        with outages():
            opening = self._reader.connect() if self._is_sqlite else postgres.reading(self._reader)
            async with opening as connection:
                yield Transaction(connection)

    @asynccontextmanager
    async def writing(self, *guilds: int) -> AsyncIterator[Transaction]:
        """Open a write transaction, which is committed durably when the block ends without an error.

        No other writer of these Discord servers, in any process, runs at the same time.
        """
        with outages():
            async with (
                self._on_sqlite() if self._is_sqlite else self._on_postgres(guilds) as (connection, db)
            ):
                yield db
                await db.flush()
                await self._commit(connection)

    @asynccontextmanager
    async def _on_sqlite(self) -> AsyncIterator[tuple[AsyncConnection, Transaction]]:
        """Begin a transaction on SQLite's only writing connection.

        The connection is kept out of its pool between transactions, which saves a tenth of a command's time.
        """
        async with self._in_turn:
            if self._held is None:
                connection = await self._writer.connect()
                self._held = connection, (await connection.get_raw_connection()).driver_connection
            connection, sqlite = self._held
            try:
                await connection.begin()
                await sqlite.execute("BEGIN IMMEDIATE")
                yield connection, Transaction(connection, sqlite)
            except BaseException:
                self._held = None
                await connection.close()
                raise

    @asynccontextmanager
    async def _on_postgres(
        self, guilds: Collection[int]
    ) -> AsyncIterator[tuple[AsyncConnection, Transaction]]:
        async with postgres.writing(self._writer, guilds) as (connection, held):
            if held:
                raise Contended(held)
            yield connection, Transaction(connection)

    async def _commit(self, connection: AsyncConnection) -> None:
        try:
            with outages():
                await (connection.commit() if self._is_sqlite else postgres.commit(connection))
        except Unavailable as error:
            error.in_doubt = not self._is_sqlite
            # SQLAlchemy sends no rollback after a failed commit, so the transaction may still be open.
            await connection.invalidate()
            raise


def _sqlite_engine(url: URL, connections: int, *pragmas: str) -> AsyncEngine:
    # isolation_level=None stops the driver's own deferred BEGIN, which loses concurrent updates.
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=BUSY_SECONDS,
        pool_reset_on_return=None,
        hide_parameters=True,
        connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, record: object) -> None:
        cursor = connection.cursor()
        for pragma in (*_PRAGMAS, *pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine

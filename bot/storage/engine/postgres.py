"""PostgreSQL connections that spend few round trips, since a managed database may be far away.

The engine is in autocommit mode and transactions are begun here, so that one trip can begin a transaction,
take its locks and prove that the connection is alive. Nothing outlives a transaction on the server, so
PgBouncer's transaction mode works.
"""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.engine import address, tls

CONNECT_SECONDS = 4
REMEMBERED_STATEMENTS = 100


def engine(url: URL, busy_seconds: float) -> AsyncEngine:
    """Create the connection pool for a PostgreSQL database.

    Each connection caches its statements' types, so only a statement's first run takes two round trips. The
    statements have no name, and asyncpg sends their text again with every run.
    """
    return create_async_engine(
        url,
        isolation_level="AUTOCOMMIT",
        pool_size=5,
        max_overflow=0,
        pool_timeout=busy_seconds,
        pool_use_lifo=True,
        hide_parameters=True,
        connect_args={
            **address.POOLABLE,
            **tls.asyncpg_options(url),
            "prepared_statement_cache_size": REMEMBERED_STATEMENTS,
            "timeout": CONNECT_SECONDS,
            "command_timeout": busy_seconds,
            "server_settings": {"application_name": "peleja"},
        },
    )


@asynccontextmanager
async def reading(pool: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    async with _connected(pool, "SELECT 1") as (connection, _driver, _status):
        yield connection


@asynccontextmanager
async def writing(
    pool: AsyncEngine, guilds: Collection[int]
) -> AsyncIterator[tuple[AsyncConnection, list[int]]]:
    """Begin a transaction and lock these Discord servers without waiting. It rolls back unless committed.

    Yields the connection, and the servers that could not be locked because another connection holds them.
    """
    ids = ",".join(f"{guild:d}" for guild in set(guilds))
    held = f"SELECT id FROM unnest('{{{ids}}}'::bigint[]) AS id WHERE NOT pg_try_advisory_xact_lock(id)"
    async with _connected(pool, f"BEGIN; SET LOCAL lock_timeout = '50ms'; {held}") as opened:
        connection, driver, status = opened
        # Several statements in one trip return no rows, only the last one's count.
        yield connection, [] if status == "SELECT 0" else [row["id"] for row in await driver.fetch(held)]


async def commit(connection: AsyncConnection) -> None:
    await (await _driver_of(connection)).execute("COMMIT")


@asynccontextmanager
async def _connected(pool: AsyncEngine, opening: str) -> AsyncIterator[tuple[AsyncConnection, Any, str]]:
    """Take a connection and run the SQL `opening`. Yields it, its asyncpg connection and the SQL's status.

    If `opening` fails on a reused connection, the server is assumed to have dropped it, and another is tried.
    """
    while True:
        async with pool.connect() as connection:
            driver = await _driver_of(connection)
            was_idle, connection.info["used"] = "used" in connection.info, True
            try:
                status = await driver.execute(opening)
            except BaseException as error:
                await connection.invalidate()
                if was_idle and isinstance(error, Exception):
                    continue
                raise
            try:
                yield connection, driver, status
            finally:
                await _roll_back(connection, driver)
            return


async def _roll_back(connection: AsyncConnection, driver: Any) -> None:
    """End a transaction that is still open. If that fails, closing the connection ends it."""
    if connection.invalidated or driver.is_closed() or not driver.is_in_transaction():
        return
    try:
        await driver.execute("ROLLBACK")
    except BaseException as error:
        await connection.invalidate()
        if not isinstance(error, Exception):
            raise


async def _driver_of(connection: AsyncConnection) -> Any:
    return (await connection.get_raw_connection()).driver_connection

"""Migrating a database to this release's schema. Alembic is large, so only an upgrade loads it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import (
    URL,
    Column,
    Connection,
    MetaData,
    NullPool,
    String,
    Table,
    func,
    insert,
    inspect,
    select,
)
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

import migrations
from bot.i18n import _
from bot.problem import Problem
from bot.storage.engine import address, tls
from bot.storage.maintenance.backup import back_up
from bot.storage.tables import metadata

logger = logging.getLogger(__name__)

VERSIONS = "alembic_version"
_SCRIPTS = Path(migrations.__file__).parent
REVISIONS = sorted(script.name.partition("_")[0] for script in _SCRIPTS.glob("versions/[0-9]*.py"))

_MIGRATION_LOCK = 0  # PostgreSQL's other advisory locks are server ids, which are never 0.
_versions = Table(VERSIONS, MetaData(), Column("version_num", String(32), primary_key=True))


@asynccontextmanager
async def connected(url: URL) -> AsyncIterator[AsyncConnection]:
    """Open a connection outside any pool, with a transaction that commits when the block ends."""
    options = (
        {"isolation_level": None, "timeout": 60}
        if address.file_of(url)
        else {"timeout": 10, **address.POOLABLE, **tls.asyncpg_options(url)}
    )
    engine = create_async_engine(url, poolclass=NullPool, hide_parameters=True, connect_args=options)
    try:
        async with engine.begin() as connection:
            yield connection
    finally:
        await engine.dispose()


@asynccontextmanager
async def exclusively(url: URL) -> AsyncIterator[AsyncConnection]:
    """Open a connection that holds the migration lock, so that processes that start together migrate once.

    SQLite's foreign keys stay off here: with them on, rebuilding a table deletes the rows that refer to it.
    """
    if file := address.file_of(url):
        file.parent.mkdir(parents=True, exist_ok=True)
    async with connected(url) as connection:
        if file:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        yield connection


async def migrate(url: URL, revision: str = "head") -> None:
    async with exclusively(url) as connection:
        await connection.run_sync(upgrade, url, revision)


def upgrade(connection: Connection, url: URL, revision: str = "head") -> None:
    """Migrate the tables to `revision`.

    An existing SQLite file is backed up first. Raises `Problem` if the database is newer than this release.
    """
    current: str | None = (
        connection.scalar(select(_versions)) if inspect(connection).has_table(VERSIONS) else None
    )
    if current == REVISIONS[-1]:
        return
    if current is not None and current not in REVISIONS:
        raise Problem(
            _(
                "The database (revision {revision}) is newer than this program, and was left untouched. "
                "Upgrade Peleja, or restore a backup made by this version.",
                revision=current,
            )
        )
    if current is not None and (file := address.file_of(url)):
        copy = file.with_name(f"{file.name}.before-upgrade-from-{current}")
        back_up(url, copy)
        logger.info("Backed up the database to %s", copy)
    if current is None and revision == "head":
        metadata.create_all(connection, checkfirst=False)
        _versions.create(connection, checkfirst=True)
        connection.execute(insert(_versions).values(version_num=REVISIONS[-1]))
    else:
        _run_scripts(connection, revision)
    logger.info("Migrated the database from revision %s", current or "none")


def _run_scripts(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision)

"""Bringing a database up to this release's schema."""

import logging
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, func, select
from sqlalchemy.ext.asyncio import create_async_engine

import migrations
from bot.i18n import _
from bot.problem import Problem
from bot.storage import address
from bot.storage.backup import back_up

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 0  # PostgreSQL's other advisory locks are server ids, which are never 0.


async def migrate(url: URL, revision: str = "head") -> None:
    """Migrate in one transaction, under a lock, so that processes that start together do it once.

    SQLite's foreign keys stay off here: with them on, rebuilding a table deletes its children.
    """
    if file := address.file_of(url):
        file.parent.mkdir(parents=True, exist_ok=True)
    options = {"isolation_level": None, "timeout": 60} if file else {"timeout": 10}
    engine = create_async_engine(url, poolclass=NullPool, connect_args=options)
    try:
        async with engine.begin() as connection:
            if file:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                await connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            await connection.run_sync(_upgrade, url, revision)
    finally:
        await engine.dispose()


def _upgrade(connection: Connection, url: URL, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current == scripts.get_current_head():
        return
    if current is not None and current not in {script.revision for script in scripts.walk_revisions()}:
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
    command.upgrade(config, revision)
    logger.info("Migrated the database from revision %s", current or "none")

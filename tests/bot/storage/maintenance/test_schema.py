import asyncio
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, select
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage.engine import address
from bot.storage.maintenance import schema
from bot.storage.tables import metadata
from tests.process.released_files import RELEASED, on_postgres
from tests.process.support import query

ROOT = Path(__file__).parents[4]
KILLED_AFTER = """
import asyncio, os, signal, sys
from sqlalchemy import Engine, event
from bot.storage.engine import address
from bot.storage.maintenance import schema

@event.listens_for(Engine, "after_cursor_execute")
def kill(connection, cursor, statement, *rest):
    if statement.startswith(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

asyncio.run(schema.migrate(address.parse(sys.argv[1])))
"""
"""A program that migrates a database, and is killed after the first statement that starts with some text."""


@pytest.mark.parametrize("first", ["0001", "head"], ids=["migrated", "new"])
async def test_the_migrations_build_exactly_the_tables(database_url, first):
    url = address.parse(database_url)
    for revision in (first, "head"):
        await schema.migrate(url, revision)
    engine = create_async_engine(url)
    async with engine.connect() as connection:
        differences = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    await engine.dispose()

    assert differences == []


def test_a_migration_can_be_generated_from_a_clone(tmp_path):
    for folder in ("bot", "migrations", "rules"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with (tmp_path / "bot/storage/tables.py").open("a") as tables:
        tables.write('sheets.append_column(Column("portrait", Text))\n')

    command = [
        sys.executable,
        "-m",
        "alembic",
        "revision",
        "--autogenerate",
        "--rev-id",
        "9999",
        "-m",
        "Portraits",
    ]
    subprocess.run(command, cwd=tmp_path, check=True)

    written = (tmp_path / "migrations/versions/9999_portraits.py").read_text()
    assert written.count("op.") == 2 and "add_column(sa.Column('portrait'" in written


async def contents(url):
    """Every table's rows, with the names of their columns."""
    found = MetaData()
    async with schema.connected(address.parse(url)) as connection:
        await connection.run_sync(found.reflect)
        return {
            name: (await connection.execute(select(table).order_by(*table.primary_key))).mappings().all()
            for name, table in found.tables.items()
        }


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
async def test_a_killed_upgrade_changes_nothing_and_the_next_one_completes(database_url, tmp_path):
    source = RELEASED / "1.1.0/characters/peleja.db"
    file, untroubled = (shutil.copy(source, tmp_path / name) for name in ("old.db", "untroubled.db"))
    url = f"sqlite:///{file}" if database_url.startswith("sqlite") else await on_postgres(file, database_url)
    before = await contents(url)

    for statement in ("INSERT INTO journal", "UPDATE alembic_version SET version_num='0009'"):
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", KILLED_AFTER, url, statement, cwd=ROOT
        )
        assert await process.wait() == -signal.SIGKILL
        assert await contents(url) == before

    for each in (url, f"sqlite:///{untroubled}"):
        await schema.migrate(address.parse(each))
    assert await contents(url) == await contents(f"sqlite:///{untroubled}") != before


async def test_an_upgrade_does_not_free_the_ids_of_deleted_sheets(tmp_path):
    file = shutil.copy(RELEASED / "1.2.0/peleja.db", tmp_path / "old.db")
    query(file, "UPDATE sqlite_sequence SET seq = 99 WHERE name = 'sheets'")

    await schema.migrate(address.parse(f"sqlite:///{file}"))

    assert query(file, "SELECT seq FROM sqlite_sequence WHERE name = 'sheets'") == [(99,)]

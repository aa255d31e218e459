"""Backups, upgrades and moving to another database."""

import asyncio
import json
import os
import stat
import subprocess

import asyncpg
import pytest

from bot.problem import Problem
from bot.storage.engine import address
from bot.storage.maintenance import schema
from bot.storage.maintenance.backup import back_up
from tests import postgres
from tests.loopback.people import answer
from tests.loopback.table import Table
from tests.process.support import on_one_loop, query

pytestmark = on_one_loop


async def back_up_in_mid_play(program, table, **settings):
    """Gives how many strikes were made: the first before the backup, the rest while it ran."""
    await answer(await table.strike())
    backup = await program(DISCORD_TOKEN="", **settings)
    running, strikes = asyncio.create_task(backup.run("backup", "copies/copy")), 1
    while not running.done():
        assert (await answer(await table.strike())).public
        strikes += 1
        await asyncio.wait([running], timeout=0.1)
    assert running.result() == 0, backup.log
    return strikes


async def test_a_sqlite_backup_taken_in_mid_play_opens(program, launch, tmp_path):
    table = await Table.at(await launch()).fight()

    strikes = await back_up_in_mid_play(program, table)

    copy = tmp_path / "copies/copy"
    assert list(copy.parent.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert query(copy, "PRAGMA integrity_check") == [("ok",)]
    restored = table.through(await launch(DATABASE_URL=f"sqlite:///{copy}"))
    assert 1 <= await restored.damage() <= strikes
    assert (await answer(await restored.strike())).public


async def test_a_postgres_backup_taken_in_mid_play_restores(
    program, launch, postgres_url, spare_postgres_url, tmp_path
):
    if not (tools := postgres.binaries()):
        pytest.skip("no pg_dump and pg_restore: install PostgreSQL")
    table = await Table.at(await launch(DATABASE_URL=postgres_url)).fight()
    path = os.pathsep.join([str(tools), os.environ["PATH"]])

    strikes = await back_up_in_mid_play(program, table, DATABASE_URL=postgres_url, PATH=path)

    restore = [tools / "pg_restore", "--no-owner", "--single-transaction", "--dbname", spare_postgres_url]
    await asyncio.to_thread(subprocess.run, [*restore, tmp_path / "copies/copy"], check=True)
    bot = await launch(DATABASE_URL=spare_postgres_url)
    assert 1 <= await table.through(bot).damage() <= strikes
    assert await (await Table.at(bot).fight()).damage() == 0


async def test_a_pg_dump_error_in_another_encoding_is_shown(tmp_path, monkeypatch):
    if not (tools := postgres.binaries()):
        pytest.skip("no pg_dump: install PostgreSQL")
    monkeypatch.setenv("PATH", str(tools), prepend=os.pathsep)
    # pg_dump repeats these bytes, as it repeats the refusal of a server that speaks cp1252.
    monkeypatch.setenv("PGSERVICE", os.fsdecode("autenticação".encode("cp1252")))

    with pytest.raises(Problem) as refused:
        back_up(address.parse(f"postgresql:///peleja?host={tmp_path}"), tmp_path / "copy")

    assert "autentica" in refused.value.text


async def test_a_failed_backup_leaves_the_older_one_whole(tmp_path):
    (source := tmp_path / "peleja.db").write_text("not a database" * 100)
    (older := tmp_path / "copy").write_text("older")

    with pytest.raises(Problem, match="falhou"):
        back_up(address.parse(f"sqlite:///{source}"), older)

    assert older.read_text() == "older"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy", "peleja.db"]


async def test_a_backup_neither_invents_a_database_nor_overwrites_it(sqlite_url, tmp_path):
    url = address.parse(sqlite_url)
    with pytest.raises(Problem, match="Não há banco"):
        back_up(url, tmp_path / "copy")
    assert not list(tmp_path.iterdir())

    await schema.migrate(url)
    for name in ("peleja.db", "peleja.db-wal"):
        with pytest.raises(Problem, match="próprio banco"):
            back_up(url, tmp_path / name)


async def test_an_upgrade_takes_a_backup_first(launch, sqlite_url, tmp_path):
    file = tmp_path / "peleja.db"
    await schema.migrate(address.parse(sqlite_url), "0001")
    query(file, "INSERT INTO receipts VALUES (7, 4000000000)")

    await Table.at(await launch(DATABASE_URL=sqlite_url)).fight()

    copy = tmp_path / "peleja.db.before-upgrade-from-0001"
    assert query(copy, "SELECT * FROM alembic_version") == [("0001",)]
    assert query(file, "SELECT * FROM alembic_version") != [("0001",)]
    assert query(copy, "SELECT interaction_id FROM receipts") == [(7,)]
    assert (7,) in query(file, "SELECT interaction_id FROM receipts")


async def test_a_newer_sqlite_file_is_refused_byte_for_byte_untouched(program, sqlite_url, tmp_path):
    await schema.migrate(address.parse(sqlite_url))
    query(file := tmp_path / "peleja.db", "UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    bot = await program(DATABASE_URL=sqlite_url)

    assert await bot.run() == 1

    assert "9999" in bot.log and "newer" in bot.log
    assert file.read_bytes() == before
    assert list(tmp_path.iterdir()) == [file]
    assert bot.discord.logins == 0


async def test_a_newer_postgres_database_is_refused(program, postgres_url):
    connection = await asyncpg.connect(postgres_url)
    await connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    bot = await program(DATABASE_URL=postgres_url)

    status = await bot.run()

    tables = await connection.fetchval("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'")
    await connection.close()
    assert (status, tables) == (1, 1)
    assert "9999" in bot.log and "newer" in bot.log


async def test_a_campaign_moves_from_sqlite_to_postgres_with_its_sheets_and_no_fight(launch, postgres_url):
    old, new = await asyncio.gather(launch(), launch(DATABASE_URL=postgres_url))
    table = await Table.at(old).fight()
    await table.gm.slash("dano", alvo="Ana", pontos=2)
    await table.gm.slash("combate encerrar")
    exported = await table.admin.download("campanha exportar")
    moved = table.through(new)

    await moved.admin.slash("campanha importar", arquivo=exported, nome="Mudada")

    arrived = json.loads(await moved.admin.download("campanha exportar"))
    assert arrived == json.loads(exported) | {"nome": "Mudada"}
    assert [(sheet["dono"], sheet["pv_atual"]) for sheet in arrived["fichas"]] == [(table.ana.id, 4)]
    assert (await moved.gm.slash("combate painel")).private

"""Trimming, erasing and copying the journal and the players' usual GMs."""

import asyncio

from bot.storage import journal, tables
from bot.storage.engine import address
from bot.storage.maintenance import copying
from tests.bot.characters import after_a_fight, health, sheet, unchanged


async def rows_of(table):
    async with table.env.bot.database.reading() as db:
        return (await db.execute(tables.journal.select().order_by(tables.journal.c.id))).all()


async def test_trimming_keeps_the_latest_entries_and_the_steps_that_can_be_undone(table, monkeypatch):
    monkeypatch.setattr(journal, "KEPT_ENTRIES", 3)
    await table.bia.slash("ficha criar", nome="Bia")
    await table.duel()
    await table.gm.slash("dano", alvo="Ana", pontos=2)
    bia = table.bia.at(table.guild.create_text_channel("feira"))
    bought = [await bia.slash("bolsa", itens="PO") for _ in range(5)]

    assert [row.entry for row in await rows_of(table)] == [None, 3, 4, 5]
    await unchanged(table, bia.press(bought[1], "Desfazer"))
    assert not (await bia.press(bought[2], "Desfazer")).private
    await table.gm.slash("desfazer")
    assert await health(table) == (6, 6)


async def test_a_fight_that_can_no_longer_be_undone_keeps_one_row_for_each_sheet(table):
    await table.duel()
    for _ in range(3):
        await table.gm.slash("dano", alvo="Ana", pontos=1)
    await table.gm.slash("combate encerrar")
    assert sum(bool(row.step) for row in await rows_of(table)) == 3
    await table.gm.slash("combate iniciar")
    assert sum(bool(row.step) for row in await rows_of(table)) == 1


async def test_erasing_a_player_leaves_nothing_of_theirs_in_the_journal(table):
    await after_a_fight(table)
    await table.ana.slash("bolsa", itens="2 relicários")
    await table.gm.slash("condicao", alvo="Ana", nome="Saudade")
    await table.ana.press(await table.ana.slash("esquecer eu"), "Apagar")
    stored = str(await table.rows())
    assert not [word for word in ("relic", "Saudade", str(table.ana.member.id)) if word in stored]
    assert (await sheet(table, "Bia")).usual_gm == table.gm.member.id


async def test_erasing_a_gm_ends_their_right_and_leaves_their_commands_undoable(table):
    await after_a_fight(table)
    trap = await table.gm.slash("dano", alvo="Ana", pontos=2)
    await table.gm.press(await table.gm.slash("esquecer eu"), "Apagar")
    assert str(table.gm.member.id) not in str(await table.rows()) and "players" not in await table.rows()
    await unchanged(table, table.gm.slash("dano", alvo="Ana", pontos=1))
    await table.admin.press(trap, "Desfazer")
    assert await health(table) == (6, 6)


async def test_erasing_a_server_leaves_no_row(table):
    await after_a_fight(table)
    await table.gm.slash("dano", alvo="Ana", pontos=2)
    await table.admin.press(await table.admin.slash("esquecer servidor"), "Apagar")
    assert not {"journal", "players"} & set(await table.rows())


async def test_a_copied_database_keeps_the_journal_and_the_usual_gms(sqlite_url, postgres_url, table):
    another_url = postgres_url if table.url == sqlite_url else sqlite_url
    await after_a_fight(table)
    trap = await table.gm.slash("dano", alvo="Ana", pontos=2)
    await asyncio.to_thread(copying.copy, address.parse(table.url), another_url)
    table.url = another_url
    await table.restart()

    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await table.gm.press(trap, "Desfazer")
    assert await health(table) == (5, 6) and (await rows_of(table))[-1].entry == 3

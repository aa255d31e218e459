"""Undoing a command between fights."""

import time

import pytest

from bot.interactions import guards
from tests.bot.characters import after_a_fight, bag, health, second_fight, sheet, unchanged
from tests.bot.table import FIRST, parts_of


async def undo(person, answer):
    return await person.press_even_if_gone(answer.message, parts_of(answer.message)[-1])


async def test_the_button_works_once_after_a_restart_and_keeps_what_happened_since(table):
    await after_a_fight(table)
    trap = await table.gm.slash("dano", alvo="personagens", pontos=2)
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await table.restart()
    assert not (await undo(table.gm, trap)).private
    assert (await health(table), await health(table, "Bia")) == ((5, 6), (6, 6))
    await unchanged(table, undo(table.gm, trap))


async def test_every_kind_of_change_is_undone_to_the_same_sheet(table):
    await after_a_fight(table)
    await table.ana.slash("ficha editar", poderes="Benzedura")
    await table.gm.slash("dano", alvo="Ana", pontos=3)
    await table.gm.slash("dar", alvo="Ana", itens="Garrafada, 2 PO")
    await table.gm.slash("condicao", alvo="Ana", nome="Febre")
    before = [await sheet(table, name) for name in ("Ana", "Bia")]
    for person, command, dice, options in [
        (table.gm, "dano", [], {"alvo": "todos", "pontos": 9}),
        (table.gm, "curar", [], {"alvo": "Ana", "pontos": 9}),
        (table.gm, "condicao", [], {"alvo": "Ana", "nome": "Febre", "remover": True}),
        (table.gm, "defesa", [1, 1], {"alvo": "Bia", "dano": 2, "condicao": "Susto"}),
        (table.gm, "poder dar", [], {"alvo": "Bia", "nome": "Benzedura", "usos": 1}),
        (table.ana, "descansar", [], {}),
        (table.ana, "usar", [], {"poder": "Garrafada", "alvo": "Ana"}),
        (table.ana, "usar", [6, 6], {"poder": "Benzedura", "alvo": "Ana"}),
        (table.ana, "dar", [], {"itens": "Garrafada, PO", "alvo": "Bia"}),
        (table.ana, "bolsa", [], {"itens": "-2 PO, corda"}),
    ]:
        done = await person.slash(command, dice, **options)
        assert [await sheet(table, name) for name in ("Ana", "Bia")] != before, command
        await table.gm.press(done, "Desfazer")
        assert [await sheet(table, name) for name in ("Ana", "Bia")] == before, command


async def test_undo_after_a_trap_heals_it_and_only_then_reopens_the_fight(table):
    await table.ana.slash("ficha criar", nome="Ana")
    await table.admin.slash("dano", alvo="Ana", pontos=1)
    await after_a_fight(table)
    await table.admin.slash("dano", alvo="Ana", pontos=2)
    await table.admin.at(table.guild.create_text_channel("outra")).slash("dano", alvo="Bia", pontos=1)
    await unchanged(table, table.ana.slash("desfazer"))
    await table.admin.slash("desfazer")
    assert await health(table) == (5, 6) and not (await table.stored()).is_open
    await table.admin.slash("desfazer")
    assert (await table.stored()).is_open
    assert (await health(table), await health(table, "Bia")) == ((5, 6), (5, 6))


async def test_reopening_a_fight_that_ended_over_an_hour_ago_asks_first(sqlite_table, monkeypatch):
    table, now = sqlite_table, time.time
    await after_a_fight(table)
    monkeypatch.setattr(time, "time", lambda: now() + 3700)
    await table.gm.press(await unchanged(table, table.gm.slash("desfazer")), "Reabrir")
    assert (await table.stored()).is_open


async def test_a_player_undoes_only_their_own_harmless_and_latest_command(table):
    await after_a_fight(table)
    await table.ana.slash("ficha editar", poderes="Benzedura")
    wound = await table.gm.slash("dano", alvo="Ana", pontos=4)
    rolled = await table.ana.slash("usar", [1, 1], poder="Benzedura", alvo="Ana")
    for answer in (wound, rolled):
        await unchanged(table, undo(table.ana, answer))
    bought, rested = (
        await table.ana.slash("bolsa", itens="corda"),
        await table.ana.slash("descansar", horas=1),
    )
    await unchanged(table, undo(table.bia, rested))
    later = await table.gm.slash("condicao", alvo="Ana", nome="Febre")
    await unchanged(table, undo(table.ana, rested))
    await undo(table.ana, bought)
    await undo(table.gm, later)
    await undo(table.ana, rested)
    assert (await health(table), await bag(table)) == ((2, 6), {})


async def test_no_undo_reaches_into_another_gms_open_fight(table):
    await after_a_fight(table)
    wound, bought = (
        await table.gm.slash("dano", alvo="Ana", pontos=2),
        await table.ana.slash("bolsa", itens="PO"),
    )
    other = await second_fight(table, table.bia)
    for person, answer in ((table.gm, wound), (table.ana, bought)):
        assert f"<#{other.channel.id}>" in await unchanged(table, undo(person, answer))
    await undo(table.bia, wound)
    assert (await table.stored(other.channel)).fight.combatants[0].hp == 6


async def test_a_gift_that_was_partly_spent_is_not_undone(table):
    await after_a_fight(table)
    loot = await table.gm.slash("dar", itens="5 PO, corda", alvo="personagens")
    await table.bia.slash("bolsa", itens="-1 PO")
    assert "Bia" in await unchanged(table, undo(table.gm, loot))


async def test_a_step_whose_item_is_gone_is_undone_without_the_bags_and_blocks_no_earlier_one(table):
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("dar", itens="5 PO", alvo="Ana")
    await table.gm.slash("proximo")
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await table.ana.slash("dar", itens="5 PO", alvo="Bia")
    await table.gm.slash("combate encerrar")
    await table.bia.slash("bolsa", itens="-1 PO")
    await table.gm.slash("desfazer")
    assert "bolsa" in await table.gm.slash("desfazer")
    assert (await bag(table), await bag(table, "Bia"), await table.pointer()) == (
        {},
        {"PO": 4},
        (1, "Ana", 2),
    )
    await table.gm.slash("desfazer")
    assert await health(table) == (6, 6)


async def test_a_double_tap_between_fights_drinks_one_potion(sqlite_table, monkeypatch):
    table = sqlite_table
    await after_a_fight(table)
    await table.gm.slash("dar", itens="3 Garrafada", alvo="Ana")
    await table.gm.slash("dano", alvo="Ana", pontos=5)
    picker = await table.ana.press(await table.ana.slash("ficha ver"), "Usar")
    potion = parts_of(picker.message)[0]
    monkeypatch.setattr(guards, "DOUBLE_CLICK_SECONDS", 60)
    for _ in range(2):
        await table.ana.press_even_if_gone(picker.message, potion)
    assert (await bag(table), await health(table)) == ({"Garrafada": 2}, (4, 6))


async def test_a_double_tap_gives_failed_first_aid_no_second_roll(sqlite_table, monkeypatch):
    table = sqlite_table
    await table.admin.slash("campanha regras", testes_de_morte=True)
    await after_a_fight(table)
    await table.gm.slash("dano", alvo="Bia", pontos=6)
    picker = await table.ana.press(await table.ana.slash("ficha ver"), "Usar")
    aid = parts_of(picker.message)[0]
    monkeypatch.setattr(guards, "DOUBLE_CLICK_SECONDS", 60)
    assert "falha" in await table.ana.press_even_if_gone(picker.message, aid, [1, 1])
    assert "dois toques" in await table.ana.press_even_if_gone(picker.message, aid)


async def test_use_asks_before_it_heals_someone_else(sqlite_table):
    table = sqlite_table
    await after_a_fight(table)
    await table.gm.slash("dar", itens="Garrafada", alvo="Ana")
    await table.gm.slash("dano", alvo="Bia", pontos=5)
    picker = await table.ana.press(await table.ana.slash("ficha ver"), "Usar")
    await table.ana.press(await unchanged(table, table.ana.press(picker, "✨ Garrafada")), "Bia")
    assert (await bag(table), await health(table, "Bia")) == ({}, (4, 6))


@pytest.mark.parametrize("in_fight", [False, True])
@pytest.mark.parametrize(("command", "options"), [("bolsa", {}), ("dar", {"alvo": "Bia"})])
async def test_a_player_does_not_undo_a_rolled_count(sqlite_table, in_fight, command, options):
    table = sqlite_table
    await after_a_fight(table)
    await table.ana.slash("bolsa", itens="20 PO")
    if in_fight:
        await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
        await table.gm.slash("proximo")
    rolled = await table.ana.slash(command, [1, 1], itens="2d6 PO", **options)
    assert "rolagem" in await unchanged(table, table.ana.slash("desfazer"))
    await (table.gm.slash("desfazer") if in_fight else undo(table.gm, rolled))
    assert await bag(table) == {"PO": 20}

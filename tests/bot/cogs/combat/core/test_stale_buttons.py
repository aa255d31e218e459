"""A button acts on what it showed, or is refused."""

import json
from pathlib import Path

from bot.ui.components import parse
from tests.bot.table import FIRST, parts_of


async def test_all_hits_nobody_whom_its_picker_did_not_list(table):
    await table.admin.slash("poder criar", nome="Onda", dano=1, alvos="varios")
    await table.ana.slash("ficha criar", nome="Ana", poderes="Onda")
    await table.duel(quantidade=2)
    picker = await table.ana.slash("usar", poder="Onda")
    await table.gm.slash("inimigo adicionar", nome="Refém", pv=5)

    assert "Os alvos mudaram" in await table.refused(table.ana.press(picker, "Todos"))

    await table.ana.press(await table.ana.slash("usar", poder="Onda"), "Todos")
    assert [await table.get(name) for name in ("Alvo 1", "Alvo 2", "Refém")] == [19, 19, 4]


async def test_a_picker_acts_for_the_combatant_whom_it_named(sqlite_table):
    table = sqlite_table
    await table.gather([(table.ana, [1, 1]), (table.bia, [1, 1])], quantidade=2)
    await table.gm.slash("proximo")
    picker = await table.gm.tap("Distrair")
    assert "Alvo 1" in picker
    (part, *_rest), message = parts_of(picker.message), picker.message
    await table.gm.slash("proximo")

    assert "Alvo 1" in await table.refused(table.gm.press_even_if_gone(message, part))


async def test_a_players_undo_button_takes_back_no_later_move(sqlite_table):
    table = sqlite_table
    await table.duel()
    await table.ana.slash("focar")
    menu = await table.ana.tap("Mais")
    undo = next(part for part in parts_of(menu.message) if part["label"] == "Desfazer")
    await table.gm.slash("inimigo adicionar", nome="Lobo", oculto=True)
    await table.ana.slash("desviar")

    assert "nada foi desfeito" in await table.refused(table.ana.press_even_if_gone(menu.message, undo))


async def test_a_pass_button_ends_no_other_combatants_turn_after_an_undo(sqlite_table):
    table = sqlite_table
    await table.gather([(table.ana, FIRST)])
    await table.gm.slash("proximo")
    menu = await table.gm.tap("Mais")
    skip = next(part for part in parts_of(menu.message) if ":pass:" in part["custom_id"])
    await table.gm.slash("desfazer")
    await table.gm.slash("combate editar", quem="Ana", ordem="depois")
    await table.gm.slash("proximo")

    assert "já terminou" in await table.refused(table.gm.press_even_if_gone(menu.message, skip))


async def test_an_id_that_is_no_longer_understood_points_to_the_panel(sqlite_table):
    table = sqlite_table
    await table.duel()
    ids = json.loads((Path(__file__).parents[4] / "released/1.2.0/payloads.json").read_bytes())
    unknown = [custom_id for custom_id in (*ids, "peleja:list:1:0:1") if parse(custom_id) is None]
    for custom_id in unknown:
        answer = await table.admin.press_even_if_gone(table.live, {"custom_id": custom_id, "type": 2})
        assert answer.private and "/combate painel" in answer, custom_id
    assert len(unknown) > 1

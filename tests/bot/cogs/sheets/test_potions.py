"""Potions, and other items that are named like a power."""

import json

import pytest

from tests.bot.characters import after_a_fight, bag, health, powers_of, second_fight, sheet, unchanged
from tests.bot.table import FIRST


async def test_potions_given_after_a_fight_stay_when_its_end_is_undone(table):
    await after_a_fight(table)
    await table.admin.slash("dar", itens="3 garrafadas", alvo="Ana")
    await table.gm.slash("desfazer")
    assert await bag(table) == await powers_of(table) == {"Garrafada": 3}


async def test_no_edit_of_a_sheet_or_a_power_changes_a_count(table):
    await table.ana.slash("ficha criar", nome="Ana", poderes="Garrafada")
    assert (await sheet(table)).entry.powers == () and await bag(table) == {"Garrafada": 1}
    await table.ana.slash("bolsa", itens="2 Garrafada")
    for person, command, options in [
        (table.ana, "ficha editar", {"poderes": "Benzedura"}),
        (table.ana, "ficha editar", {"poderes": "Garrafada"}),
        (table.ana, "ficha editar", {"poderes": "-"}),
        (table.admin, "poder dar", {"nome": "Benzedura", "alvo": "Ana"}),
        (table.admin, "poder editar", {"nome": "Garrafada", "usos": 5}),
        (table.admin, "poder editar", {"nome": "Garrafada", "recarga": "descanso"}),
        (table.admin, "poder remover", {"nome": "Garrafada"}),
        (table.ana, "descansar", {}),
    ]:
        await person.slash(command, **options)
        assert await bag(table) == {"Garrafada": 3}, (command, options)


async def test_an_item_unlocks_a_power_that_is_made_later_and_takes_its_spelling(table):
    await table.duel()
    await table.ana.slash("bolsa", itens="2 pomadas")
    await table.admin.slash("poder criar", nome="Pomada", cura=2, usos=1, recarga="nunca")
    await table.gm.slash("dano", alvo="Ana", pontos=3)
    await table.ana.slash("usar", poder="Pomada", alvo="Ana")
    assert (await bag(table), await health(table)) == ({"Pomada": 1}, (5, 6))
    await table.gm.slash("desfazer")
    assert await bag(table) == await powers_of(table) == {"Pomada": 2}


async def test_an_item_of_a_power_that_recharges_lends_its_uses_and_is_not_used_up(sqlite_table):
    table = sqlite_table
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("dar", itens="2 Laço de cipó", alvo="Ana")
    await table.gm.slash("proximo")
    await table.ana.slash("usar", [5, 1], poder="Laço")
    assert (await bag(table), await powers_of(table)) == ({"Laço de cipó": 2}, {"Laço de cipó": 0})
    await table.ana.slash("dar", itens="2 Laço de cipó", alvo="Bia")
    assert (await powers_of(table), await powers_of(table, name="Bia")) == ({}, {"Laço de cipó": 1})


async def test_the_end_of_a_fight_recharges_the_power_of_an_item_that_was_handed_on(sqlite_table):
    table = sqlite_table
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("dar", itens="Laço de cipó", alvo="Ana")
    await table.gm.slash("proximo")
    await table.ana.slash("usar", [5, 1], poder="Laço")
    await table.ana.slash("dar", itens="Laço de cipó", alvo="Bia")
    await table.gm.slash("combate encerrar")
    await table.bia.slash("dar", itens="Laço de cipó", alvo="Ana")
    await table.duel()
    assert await powers_of(table) == {"Laço de cipó": 1}


async def test_a_player_makes_no_potion_during_a_fight(table):
    await table.duel()
    elsewhere = table.ana.at(table.guild.create_text_channel("taverna"))
    for person in (table.ana, elsewhere):
        await unchanged(table, person.slash("bolsa", itens="garrafadas"))
        await unchanged(table, person.slash("ficha editar", poderes="Garrafada"))
    await table.admin.slash("ficha editar", nome="Ana", poderes="Garrafada")
    await table.gm.slash("poder dar", nome="Garrafada", alvo="Ana", usos=2)
    assert await bag(table) == await powers_of(table) == {"Garrafada": 3}


@pytest.mark.parametrize(
    ("command", "options"), [("poder remover", {}), ("poder editar", {"so_mestre": True})]
)
async def test_a_player_cannot_refill_a_potion_that_only_the_fight_still_knows(
    sqlite_table, command, options
):
    table = sqlite_table
    await table.ana.slash("ficha criar", nome="Ana", poderes="Garrafada")
    await table.duel()
    await table.ana.slash("bolsa", itens="-Garrafada")
    await table.admin.slash(command, nome="Garrafada", **options)
    await table.ana.slash("bolsa", itens="99 Garrafada")
    assert not (await powers_of(table)).get("Garrafada")


async def test_one_potion_is_drunk_in_only_one_of_two_fights(table):
    await table.ana.slash("ficha criar", nome="Ana", poderes="Garrafada")
    await table.duel()
    other = await second_fight(table, table.gm)
    await table.gm.slash("dano", alvo="Ana", pontos=5)
    await table.ana.at(other.channel).slash("usar", poder="Garrafada", alvo="Ana")
    await unchanged(table, table.ana.slash("usar", poder="Garrafada", alvo="Ana"))
    await table.gm.slash("desfazer")
    assert await bag(table) == {} and not (await powers_of(table)).get("Garrafada")


async def test_a_traits_potion_is_an_ordinary_power_whose_uses_never_return(sqlite_table):
    table = sqlite_table
    await table.admin.slash("traco criar", nome="Raizeira", poderes="Garrafada")
    await table.ana.slash("ficha criar", nome="Ana", tracos="Raizeira")
    await table.admin.slash("dano", alvo="Ana", pontos=5)
    await table.ana.slash("usar", poder="Garrafada", alvo="Ana")
    await table.ana.slash("descansar")
    await table.duel()
    assert (await bag(table), await powers_of(table)) == ({}, {"Garrafada": 0})


async def test_a_creature_arrives_with_its_potions_and_an_encounter_keeps_its_bag(table):
    await table.admin.slash("bestiario criar", nome="Raizeiro", pv=4, dados=2, poderes="Garrafada")
    await table.admin.slash("combate iniciar", inimigos="Raizeiro")
    assert await powers_of(table, name="Raizeiro") == {"Garrafada": 1}
    await table.admin.slash("dar", itens="2 Garrafada, 7 PO", alvo="Raizeiro")
    await table.admin.slash("encontro salvar", nome="Feira")
    await table.admin.slash("combate encerrar")
    await table.admin.slash("combate iniciar", encontro="Feira")
    (c,) = (await table.stored()).fight.combatants
    assert [item[:2] for item in c.bag] == [("Garrafada", 3), ("PO", 7)]
    assert await powers_of(table, name="Raizeiro") == {"Garrafada": 3}


async def test_both_exports_count_a_potion(sqlite_table):
    table = sqlite_table
    await table.duel()
    await table.gm.slash("dar", itens="3 Garrafada", alvo="Ana")
    assert (await table.state())["format"] == 1 and "Garrafada" in str(await table.get("Ana", "bag"))
    assert [(power["name"], power["uses"]) for power in await table.get("Ana", "powers")] == [
        ("Garrafada", 3)
    ]
    campaign = json.loads(await (await table.admin.slash("campanha exportar")).file())
    assert (campaign["format"], campaign["fichas"][0]["bolsa"]) == (2, {"Garrafada": 3})

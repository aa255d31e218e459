import json
import re

import pytest

from bot.cogs.bag.buttons import GiveButton
from bot.cogs.sheets.bag_view import BagButton

FIRST = (6, 1)


async def sheets(table):
    exported = json.loads(await (await table.admin.slash("campanha exportar")).file())
    return {sheet["ficha"]["nome"]: sheet for sheet in exported["fichas"]}


async def bags(table):
    return [sheet.get("bolsa", {}) for sheet in (await sheets(table)).values()]


async def refused(table, attempt):
    before, answer = await table.rows(), await attempt
    assert answer.private and await table.rows() == before, answer
    return answer.text


async def party(table, loot=None):
    await table.ana.slash("ficha criar", nome="Ana")
    await table.bia.slash("ficha criar", nome="Bia")
    return loot and await table.admin.slash("dar", itens=loot, alvo="Ana")


async def fight(table):
    await table.gather([(table.ana, FIRST), (table.bia, FIRST)])
    await table.gm.slash("proximo")


async def test_loot_is_given_spent_and_handed_on(table):
    await party(table)
    assert not (await table.admin.slash("dar", itens="35 PO, 2 Poções", alvo="personagens")).private
    await table.ana.slash("bolsa", itens="-5 po, -1 pocao, corda")
    await table.bia.slash("dar", itens="10 pos, poção", alvo="Ana")
    assert await bags(table) == [{"PO": 40, "Poções": 2, "corda": 1}, {"PO": 25, "Poções": 1}]
    seen = await table.bia.slash("bolsa", quem="Ana")
    assert seen.private and "PO ×40" in seen and not seen.labels


async def test_bad_input_names_its_cause_and_changes_nothing(sqlite_table):
    table, ana = sqlite_table, sqlite_table.ana
    await party(table, ", ".join(["999999 PO", *(f"coisa {n}" for n in range(49))]))
    await ana.slash("bolsa", itens=", ".join(f"coisa {n}" for n in range(49, 69)))
    for cause, command, options in [
        ("70 tipos", "bolsa", {"itens": "corda"}),
        ("999999", "bolsa", {"itens": "PO"}),
        ("precisaria de 2", "bolsa", {"itens": "-1 PO, -2 coisa 1"}),
        ("não tem coi", "dar", {"itens": "coi", "alvo": "Bia"}),
        ("Zeca", "dar", {"itens": "PO", "alvo": "Zeca"}),
        ("negativa", "dar", {"itens": "-1 PO", "alvo": "Bia"}),
        ("Ana", "dar", {"itens": "PO", "alvo": "Ana"}),
        ("conduz", "dar", {"itens": "PO", "alvo": "Ana", "quem": "Bia"}),
        ("conduz", "bolsa", {"itens": "PO", "quem": "Bia"}),
    ]:
        assert cause in await refused(table, ana.slash(command, **options))
    assert not (await ana.slash("bolsa", itens="corda, -coisa 1")).private


async def test_a_gift_is_undone_once_after_a_restart_and_keeps_what_else_happened(table):
    await party(table, "10 PO, 3 Garrafada, *selo*")
    before = await sheets(table)
    gift = await table.ana.slash("dar", itens="4 PO, 2 garrafadas, *selo*", alvo="Bia")
    assert "Garrafada ×2" in await table.bia.slash("ficha ver")
    await table.bia.slash("bolsa", itens="-1 PO")
    assert "**Bia** não tem mais" in await refused(table, table.ana.press(gift, "Desfazer"))
    await table.bia.slash("bolsa", itens="3 PO")
    await table.restart()
    assert "Só um Mestre" in await refused(table, table.bia.press(gift, "Desfazer"))
    assert not (await table.ana.press(gift, "Desfazer")).private
    assert await sheets(table) == before | {
        "Bia": before["Bia"] | {"bolsa": {"PO": 2}, "dados_pelo_mestre": ["PO"]}
    }
    await table.ana.slash("dar", itens="4 PO, 2 garrafadas, *selo*", alvo="Bia")
    assert "já foi desfeito" in await refused(table, table.ana.press(gift, "Desfazer"))


async def test_undoing_follows_a_rename_and_restores_marks(sqlite_table):
    table = sqlite_table
    await party(table)
    await table.ana.slash("bolsa", itens="Anel")
    gift = await table.admin.slash("dar", itens="2 anéis", alvo="todos")
    await table.bia.slash("ficha editar", novo_nome="Beatriz")
    await table.admin.press(await table.admin.slash("bolsa", itens="-3 anel", quem="Ana"), "Desfazer")
    assert (await sheets(table))["Ana"]["dados_pelo_mestre"] == ["Anel"]
    await table.admin.press(gift, "Desfazer")
    assert await bags(table) == [{"Anel": 1}, {}]
    assert not (await sheets(table))["Ana"].get("dados_pelo_mestre")


async def test_a_gift_to_a_deleted_sheet_is_not_undone_and_an_admin_undoes_one_in_a_fight(sqlite_table):
    table = sqlite_table
    to_ana = await party(table, "PO")
    to_all = await table.admin.slash("dar", itens="PO", alvo="todos")
    await table.bia.slash("ficha apagar", nome="Bia")
    assert "apagada" in await refused(table, table.admin.press(to_all, "Desfazer"))
    await table.duel()
    await table.admin.press(to_ana, "Desfazer")
    assert await table.get("Ana", "bag") == {"PO": 1}


async def test_in_a_fight_handing_over_is_an_action_and_creating_is_not(table):
    await party(table, "5 PO, 2 Garrafada")
    await fight(table)
    before = await sheets(table)
    assert "PO ×2, Garrafada ×2" in await table.ana.slash("dar", itens="2 PO, 2 Garrafada", alvo="Bia")
    await table.gm.slash("dar", itens="3 XP", alvo="personagens")
    await table.bia.slash("bolsa", itens="-1 Garrafada, corda")
    assert await table.pointer() == (1, "Ana", 1)
    assert await bags(table) == [{"PO": 3, "XP": 3}, {"PO": 2, "Garrafada": 1, "XP": 3, "corda": 1}]
    assert await table.get("Ana", "bag") == {"PO": 3, "XP": 3}
    assert await table.get("Ana", "powers") == [{"name": "Garrafada", "uses": 0}]
    assert (await table.gm.slash("combate painel")).text.count("Garrafada") == 1
    assert "Em combate" in await table.refused(table.ana.slash("bolsa", itens="Garrafada"))
    await table.refused(table.bia.slash("dar", itens="PO", alvo="Bia", quem="Ana"))
    elsewhere = table.ana.at(table.guild.create_text_channel("outra"))
    assert "combate aberto" in await table.refused(elsewhere.slash("bolsa", itens="PO"))
    for _ in range(3):
        await table.gm.slash("desfazer")
    assert await sheets(table) == before


async def test_on_a_map_only_neighbours_hand_over(sqlite_table):
    table = sqlite_table
    await party(table, "PO")
    await fight(table)
    await table.gm.slash("mapa criar", largura=8, altura=8)
    for name, square in (("Ana", "D4"), ("Bia", "F4")):
        await table.gm.slash("mapa posicionar", quem=name, casa=square)
    assert "vizinha" in await table.refused(table.ana.slash("dar", itens="PO", alvo="Bia"))
    await table.gm.slash("mapa posicionar", quem="Bia", casa="E5")
    await table.ana.slash("dar", itens="PO", alvo="Bia")
    assert await bags(table) == [{}, {"PO": 1}]


async def test_undoing_a_first_potion_keeps_those_gained_elsewhere(sqlite_table):
    table = sqlite_table
    await party(table)
    await fight(table)
    await table.gm.slash("dar", itens="3 Garrafada", alvo="Ana")
    await table.admin.at(table.guild.create_text_channel("outra")).slash(
        "poder dar", nome="Garrafada", alvo="Ana", usos=2
    )
    await table.gm.slash("desfazer")
    assert await table.get("Ana", "powers") == [{"name": "Garrafada", "uses": 2}]


async def test_secrets_work_through_the_admins_mark_alone(sqlite_table):
    table, ana, bia = sqlite_table, sqlite_table.ana, sqlite_table.bia
    await table.admin.slash("arma criar", nome="Lua", grupo="leve", dano=5, so_mestre=True)
    await table.admin.slash("poder criar", nome="Raio", dano=2, so_mestre=True)
    await table.admin.slash("poder criar", nome="Néctar", cura=2, usos=1, recarga="nunca", so_mestre=True)
    await party(table, "Lua, raios, 2 Néctar")
    assert [offer["name"] for offer in await ana.suggest("usar", "poder")] == ["Raio", "Néctar ×2"]
    assert "Néctar" not in await bia.slash("bolsa", quem="Ana")
    assert not await bia.suggest("bolsa", "itens", "N")
    await fight(table)
    await bia.slash("bolsa", itens="Lua, Raio, Néctar")
    await table.gm.slash("dar", itens="Lua, Raio", alvo="Bia")
    assert await table.get("Bia", "powers") == []
    await table.refused(bia.slash("sacar", arma="Lua"))
    await ana.slash("sacar", arma="Lua")
    await ana.slash("dar", itens="Lua, Raio", alvo="Bia")
    assert (await table.get("Ana", "weapon"), len(await table.get("Ana", "powers"))) == (None, 1)
    await bia.slash("usar", poder="Raio", alvo="Alvo")
    await bia.slash("sacar", arma="Lua")
    assert (await table.get("Alvo"), await table.get("Bia", "weapon")) == (18, "Lua")
    for _ in range(3):
        await table.gm.slash("desfazer")
    assert (await table.get("Ana", "weapon"), await table.get("Bia", "powers")) == ("Lua", [])


async def test_a_character_whose_sheet_was_deleted_gives_nothing_away(sqlite_table):
    table = sqlite_table
    await party(table, "5 PO")
    await fight(table)
    await table.ana.slash("ficha apagar", nome="Ana")
    assert "ficha" in await table.refused(table.ana.slash("dar", itens="PO", alvo="Bia"))


async def test_erasure_takes_a_persons_items_out_of_the_log(sqlite_table):
    table = sqlite_table
    await party(table)
    await fight(table)
    await table.ana.slash("bolsa", itens="diário")
    await table.ana.slash("dar", itens="diário", alvo="Bia")
    await table.bia.slash("bolsa", itens="corda")
    asked = await table.ana.slash("esquecer eu")
    await table.ana.press(asked, asked.labels[0])
    log = json.dumps((await table.state())["log"], ensure_ascii=False)
    assert "corda" in log and "diário" not in log and '"Ana"' not in log
    assert "dá a" in await table.gm.slash("combate registro")


@pytest.mark.parametrize("in_fight", [False, True])
async def test_everything_can_be_done_by_buttons(sqlite_table, in_fight):
    table, ana, admin = sqlite_table, sqlite_table.ana, sqlite_table.admin
    message = (await party(table, "corda")).message
    if in_fight:
        await fight(table)

    async def press(person, payload):
        return await person.press_even_if_gone(message, {"custom_id": payload.custom_id, "type": 2})

    assert (await press(ana, GiveButton())).private
    await admin.fill(await press(admin, GiveButton()), itens="5 PO", alvo=["personagens"])
    kept = await ana.fill(await ana.press(await press(ana, BagButton(1)), "Pôr"), itens="-9 PO")
    assert kept.private and "precisaria de 9" in kept
    await ana.fill(await ana.press(kept, "Corrigir"), itens="-1 PO")
    given = await ana.fill(
        await ana.press(await press(ana, BagButton(1)), "Dar"), itens="corda", alvo=["Bia"]
    )
    assert not given.private and await bags(table) == [{"PO": 4}, {"PO": 5, "corda": 1}]
    if not in_fight:
        await ana.press(given, "Desfazer")
        assert await bags(table) == [{"PO": 4, "corda": 1}, {"PO": 5}]
    assert [offer["value"] for offer in await ana.suggest("dar", "itens", "mapa, 2 p")] == ["mapa, 2 PO"]


async def test_a_gift_out_of_turn_can_be_left_as_an_order(sqlite_table):
    table = sqlite_table
    await party(table, "5 PO")
    await table.gather([(table.bia, FIRST), (table.ana, (1, 1))])
    await table.gm.slash("proximo")
    left = await table.ana.press(await table.ana.slash("dar", itens="2 PO", alvo="Bia"), "Deixar")
    assert "Dar · Bia · PO ×2" in left and await bags(table) == [{"PO": 5}, {}]
    assert "Dar · Bia · PO ×2" in await table.ana.press(table.live, "Mais")


async def test_a_carried_power_is_no_edit_of_the_sheet_and_outlives_one(sqlite_table):
    table = sqlite_table
    await table.admin.slash("poder criar", nome="Raio", dano=2, so_mestre=True)
    await party(table, "Raio")
    await fight(table)
    assert "Atualizar no combate" not in (await table.ana.slash("ficha editar", notas="canhota")).labels
    await table.ana.press(await table.ana.slash("ficha editar", bonus_dano=1), "Atualizar")
    assert await table.get("Ana", "powers") == [{"name": "Raio", "uses": None}]


async def test_a_sheet_shows_its_owner_the_uses_of_a_carried_power(sqlite_table):
    table = sqlite_table
    await table.admin.slash("poder criar", nome="Raio", dano=2, usos=3, so_mestre=True)
    await party(table, "Raio")
    await table.ana.slash("usar", poder="Raio")
    assert "**Raio (2/3)**" in await table.ana.slash("ficha ver")
    assert "✨" not in await table.bia.slash("ficha ver", nome="Ana")


@pytest.mark.parametrize(
    ("item", "own", "kept"),
    [("tochas", None, 0), ("tochas", "tocha", 3), ("Garrafada", None, 2), ("Garrafada", "Garrafada", 4)],
)
async def test_undoing_a_gift_returns_all_of_it_or_nothing(sqlite_table, item, own, kept):
    table, thread = sqlite_table, await sqlite_table.thread()

    async def counts():
        shown = [(await table.ana.slash("bolsa", quem=name)).text for name in ("Ana", "Bia")]
        return [int(found[1]) if (found := re.search(r"×(\d+)", text)) else 0 for text in shown]

    await party(table, f"5 {item}")
    if own:
        await table.admin.slash("dar", itens=f"2 {own}", alvo="Bia")
    await fight(table)
    await table.gm.at(thread).slash("combate iniciar", inimigos="ogro")
    await table.bia.at(thread).slash("iniciativa", FIRST)
    await table.ana.slash("dar", itens=f"3 {item}", alvo="Bia")
    spent = (5 if own else 3) - kept
    await table.bia.at(thread).slash("bolsa", itens=f"-{spent} {item}")

    await table.gm.slash("desfazer")
    returned = 3 if kept >= 3 else 0
    assert await counts() == [2 + returned, kept - returned]
    await table.gm.at(thread).slash("desfazer")
    assert await counts() == [2 + returned, kept - returned + spent]


async def test_a_gift_to_a_crowd_is_bounded(sqlite_table):
    table = sqlite_table
    await table.gm.slash("combate iniciar", inimigos="100 goblins")
    names = [f"{'pó de é ' * 5}{a}{b}k" for a in "aeiou" for b in "srezoailun"]
    assert "5 tipos" in await table.refused(table.gm.slash("dar", itens=", ".join(names), alvo="todos"))
    for first in range(0, 50, 5):
        await table.gm.slash("dar", itens=", ".join(names[first : first + 5]), alvo="todos")
    assert len(await table.get("Goblin 100", "bag")) == 50


async def test_a_secret_in_a_bag_outlives_its_removal_from_the_campaign(table):
    await table.admin.slash("arma criar", nome="Lua", grupo="leve", dano=5, so_mestre=True)
    await table.admin.slash("poder criar", nome="Raio", dano=2, so_mestre=True)
    await party(table, "Lua, raios")
    assert "**Ana**" in await table.admin.slash("arma remover", nome="Lua")
    assert "**Ana**" in await table.admin.slash("poder remover", nome="Raio")
    await table.admin.slash("arma remover", nome="Espada curta")
    assert "Poderes\n**Raio" in await table.ana.slash("ficha ver")
    await fight(table)
    await table.ana.slash("sacar", arma="Lua")
    assert await table.get("Ana", "weapon") == "Lua"
    assert "2 de dano" in await table.ana.slash("usar", poder="Raio", alvo="Alvo")


async def test_the_gm_gives_to_a_hidden_enemy_in_secret(table):
    await table.admin.slash("poder criar", nome="Raio", dano=2, so_mestre=True)
    await table.duel()
    await table.gm.slash("inimigo adicionar", nome="Lobo", oculto=True)
    seen = [(m.id, m.edited_at) for m in table.channel.history(viewer=table.ana.member)]
    for target in ("Lobo", "ocultos"):
        assert (await table.admin.slash("dar", itens="5 PO, Raio", alvo=target)).private
    assert [(m.id, m.edited_at) for m in table.channel.history(viewer=table.ana.member)] == seen
    assert "Não encontrei" in await table.refused(table.ana.slash("dar", itens="PO", alvo="Lobo"))
    assert "PO" not in await table.ana.slash("combate registro")
    await table.gm.slash("inimigo revelar", quem="Lobo")
    assert await table.get("Lobo", "bag") == {"PO": 10, "Raio": 2}
    assert await table.get("Lobo", "powers") == [{"name": "Raio", "uses": None}]

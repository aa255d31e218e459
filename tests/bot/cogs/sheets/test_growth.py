"""Players make and grow their characters alone: own weapons, Trait labels and signed lists."""

import json

import pytest

from tests.bot.cogs.sheets.steps import export, make_secrets, rename, sheet, with_dead_ana, with_own_names
from tests.bot.table import FIRST


@pytest.fixture
def at(sqlite_table):
    return sqlite_table


async def test_an_own_weapon_fights_with_its_groups_numbers_and_makes_no_entry(table):
    weapons, traits = await table.exported("arma"), await table.exported("traco")
    card = await with_own_names(table)
    assert "**Maça** **3d6** · 2 de dano · 4 m" in card and "**Faro**" in card
    await table.duel()
    await table.restart()
    await table.ana.slash("atacar", [5, 6, 1], alvo="Alvo")
    assert await table.get("Alvo") == 16 and "Traço: Faro" in await table.ana.press(table.live, "Mais")
    assert (await table.exported("arma"), await table.exported("traco")) == (weapons, traits)


async def test_a_refusal_asks_for_each_weapons_group_and_then_for_all_the_traits(at):
    asked = await at.ana.slash("ficha criar", nome="Ana", especialista="Maça, Bodoque", tracos="Faro, Sorte")
    assert asked.private and asked.labels == ["Leve", "Pesada", "À distância"] and "**Maça**" in asked
    asked = await at.ana.press(await at.ana.press(asked, "Leve"), "À distância")
    assert not json.loads(await export(at))["fichas"]
    await at.ana.press(asked, "Só anotar")
    made = await sheet(at)
    assert made["armas_proprias"] == [
        {"nome": "Maça", "grupo": "leve"},
        {"nome": "Bodoque", "grupo": "distancia"},
    ]
    assert (made["proficiente"], made["tracos_anotados"]) == (["leve", "distancia"], ["Faro", "Sorte"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"especialista": "Adaga (pesada)"}, "já existe"),
        ({"especialista": "Desarmado (leve)"}, "já existe"),
        ({"especialista": "leve"}, "é um grupo"),
        ({"especialista": "x" * 51 + " (leve)"}, "não serve como nome"),
        ({"tracos": "x" * 51}, "não serve como nome"),
        ({"tracos": "+Prosa boa, Sangue quente"}, "Falta o sinal em **Sangue quente**"),
        ({"tracos": "+Prosa boa, -Sangue quente"}, "**Sangue quente** não está nessa lista"),
        ({"tracos": ", ".join(f"Dom {n}" for n in range(41))}, "40"),
        ({"poderes": "+Voar"}, "Voar"),
        ({"especialista": ", ".join(f"Arma {n} (leve)" for n in range(21))}, "no máximo 20"),
    ],
)
async def test_a_bad_list_is_refused_with_its_cause_and_changes_nothing(at, options, cause):
    await at.ana.slash("ficha criar", nome="Ana", tracos="Pé de vento")
    before, refusal = await sheet(at), await at.ana.slash("ficha editar", pv=9, **options)
    assert refusal.private and cause in refusal and not refusal.labels and await sheet(at) == before


async def test_signs_add_to_and_remove_from_every_list(at):
    await at.admin.slash("traco criar", nome="Forte, e firme")
    await at.ana.slash(
        "ficha criar", nome="Ana", especialista="Adaga", tracos="Pé de vento, Prosa boa", poderes="Benzedura"
    )
    saved = await at.ana.slash(
        "ficha editar",
        tracos="+Forte, e firme, − pé de v, +Prosa boa",
        poderes="+Roçada,-Benzedura",
        especialista='+Arco, +"Gancho, e corda" (leve)',
        proficiente="+pesada, -leves",
    )
    grown = await sheet(at)
    assert (grown["tracos"], grown["poderes"]) == (["Prosa boa", "Forte, e firme"], ["Roçada"])
    assert (grown["especialista"], grown["arma"]) == (["Adaga", "Arco", "Gancho, e corda"], "Adaga")
    assert grown["proficiente"] == ["distancia", "pesada"] and "substitui" not in saved
    await at.ana.slash("ficha editar", especialista="-Gancho, e corda, -Adaga")
    assert (await sheet(at))["arma"] == "Arco" and "armas_proprias" not in await sheet(at)


async def test_e_separates_names_unless_it_is_in_quotes_or_in_a_known_name(at):
    await at.ana.slash("ficha criar", nome="Ana", especialista='Adaga e "Arco e flecha" (distância)')
    await at.ana.slash("ficha editar", especialista="+Besta e -Adaga", proficiente="+Arco e flecha")
    assert (await sheet(at))["especialista"] == ["Arco e flecha", "Besta"]
    assert "entre aspas" in await at.ana.slash("ficha editar", tracos="Corpo e alma")
    await at.ana.press(await at.ana.slash("ficha editar", tracos='"Corpo e alma"'), "Só anotar")
    assert (await sheet(at))["tracos_anotados"] == ["Corpo e alma"]


async def test_suggestions_follow_the_sign(at):
    await with_own_names(at)

    async def values(option, typed):
        return [choice["value"] for choice in await at.ana.suggest("ficha editar", option, typed)]

    assert await values("tracos", "+Prosa") == ["+Prosa boa"]
    assert await values("tracos", "+Prosa boa, -") == ["+Prosa boa, -Faro"]
    assert await values("arma", "Maç") == ["Maça", "Machado grande"]


async def test_an_own_weapon_changes_its_group(at):
    await with_own_names(at)
    saved = await at.ana.slash("ficha editar", especialista="Maça (leve)")
    assert "**Maça**: pesada → leve" in saved and "**3d6** · 1 de dano · 2 m" in saved


async def test_a_public_entry_takes_over_and_can_then_be_renamed(table):
    await with_own_names(table)
    await table.admin.slash("arma criar", nome="maça", grupo="pesada", dano=5)
    await table.admin.slash("traco criar", nome="Faro", pv=2)
    await rename(table, "maça", "Clava")
    card = await table.ana.slash("ficha ver")
    assert "**Clava** **3d6** · 5 de dano" in card and "8/8" in card
    assert not (await sheet(table)).keys() & {"armas_proprias", "tracos_anotados"}


async def test_a_secret_entry_of_the_same_name_changes_nothing_that_a_player_sees(at):
    async def seen():
        await at.ana.slash("ficha criar", nome="Ana")
        weapon = await at.ana.slash("ficha editar", especialista="Maça", tracos="Faro")
        texts = [weapon.text, (trait := await at.ana.press(weapon, "Pesada")).text]
        card = await at.ana.press(trait, "Só anotar")
        diary = (await at.ana.press(card, "Diário")).text.split("\n")
        removal = await at.ana.slash("ficha editar", tracos="-Faro, -Faro de cão")
        await at.ana.slash("ficha apagar", nome="Ana")
        return [*texts, card.text, *diary[2:4], removal.text]

    without = await seen()
    await make_secrets(at)
    assert await seen() == without and "Maça" in without[4] and "Faro" in without[4]


async def test_own_names_stay_apart_from_secrets_until_those_become_public(at):
    await with_own_names(at)
    before = await sheet(at)
    await make_secrets(at)
    await rename(at, "Maça", "Cetro")
    await rename(at, "Cetro", "Maça")
    await at.admin.slash("ficha editar", nome="Ana", especialista="Maça", tracos="Faro")
    assert await sheet(at) == before and "Lobisomem" not in await at.ana.slash("ficha ver")
    await at.admin.slash("traco editar", nome="Faro", so_mestre=False)
    assert "15/15" in await at.ana.slash("ficha ver")


async def test_a_label_does_not_disturb_the_secret_trait_that_its_owner_has(at):
    await make_secrets(at)
    await at.ana.slash("ficha criar", nome="Ana")
    await at.admin.slash("ficha editar", nome="Ana", tracos="Faro")
    assert "não está nessa lista" in await at.ana.slash("ficha editar", tracos="-Faro")
    await at.ana.press(await at.ana.slash("ficha editar", tracos="+Faro"), "Só anotar")
    assert (await sheet(at))["tracos"] == (await sheet(at))["tracos_anotados"] == ["Faro"]
    await at.ana.slash("ficha editar", tracos="-Faro")
    assert (await sheet(at))["tracos"] == ["Faro"] and "tracos_anotados" not in await sheet(at)


async def test_a_secret_weapon_given_by_an_admin_can_be_drawn_despite_an_own_one_of_its_name(at):
    await with_own_names(at)
    await make_secrets(at)
    await at.admin.slash("dar", itens="Maça", alvo="Ana")
    await at.duel()
    await at.ana.slash("atacar", [6], alvo="Alvo", arma="Maça")
    assert await at.get("Alvo") == 11


async def test_a_secret_weapon_on_a_sheet_keeps_its_numbers_and_its_identity(at):
    await at.admin.slash("arma criar", nome="Cetro", grupo="leve", dano=9, so_mestre=True)
    await with_own_names(at)
    await at.admin.slash("ficha editar", nome="Ana", arma="Cetro")
    assert "9 de dano" in await at.ana.slash("ficha ver")
    assert "9 de dano" not in await at.bia.slash("ficha ver", nome="Ana")
    await rename(at, "Cetro", "Maça")
    assert (await sheet(at))["arma"] == "Cetro"


async def test_own_names_survive_an_export_and_an_import(table):
    await with_own_names(table)
    await make_secrets(table)
    data, other = await export(table), table.other_server()
    await other.slash("campanha importar", arquivo=("c.json", data), nome="Cópia")
    await other.slash("campanha usar", nome="Cópia")
    copied = json.loads(await (await other.slash("campanha exportar")).file())
    assert copied["fichas"] == json.loads(data)["fichas"]
    assert "**Maça** **3d6** · 2 de dano" in await other.slash("ficha ver", nome="Ana")


async def test_the_diary_has_the_maximum_that_the_sheet_shows(at):
    await at.ana.slash("ficha criar", nome="Ana", tracos="Tronco de aroeira")
    saved = await at.ana.slash("ficha editar", pv=8)
    assert "`pv`: 9 → 11" in saved and "os 8 que você digitou, +3 dos Traços" in saved
    assert "`pv` 9 → 11" in await at.ana.press(saved, "Diário")


async def test_a_typed_initiative_says_what_it_chose_and_the_first_choice_replaces_it(at):
    await at.gather([])
    assert "escolhi **Espada longa**" in await at.ana.slash("iniciativa", FIRST)
    form = await at.ana.press(await at.ana.slash("ficha ver"), "Editar")
    saved = await at.ana.fill(form, nome="Ana", pv="6", arma=["Machado grande"])
    assert await sheet(at) == {
        "nome": "Ana", "especialista": ["Machado grande"], "proficiente": ["pesada"], "arma": "Machado grande"
    }  # fmt: skip
    await at.ana.press(saved, "Atualizar no combate")
    await at.gm.slash("proximo")
    await at.ana.slash("atacar", [5, 1, 1], alvo="Alvo")
    assert await at.get("Alvo") == 18
    assert "o ataque rola 1d6" in await at.ana.slash("ficha editar", arma="Arco")
    assert (await sheet(at))["especialista"] == ["Machado grande"]


async def test_a_weapon_named_at_the_first_initiative_is_a_real_choice(at):
    await at.gather([])
    assert "escolhi" not in await at.ana.slash("iniciativa", FIRST, arma="Adaga")
    await at.ana.slash("ficha editar", arma="Arco")
    assert (await sheet(at))["especialista"] == ["Adaga"]


async def test_the_menu_brings_a_companion_in(at):
    await at.duel()
    await at.ana.slash("ficha criar", nome="Baleia", companheiro=True)
    await at.ana.press(await at.ana.press(at.live, "Mais"), "Iniciativa: Baleia", FIRST)
    assert "Baleia" in await at.names()
    assert not any("Iniciativa" in label for label in (await at.ana.press(at.live, "Mais")).labels)


@pytest.mark.parametrize("way", ["typed", "menu", "gm"])
async def test_a_replacement_joins_beside_the_dead(at, way):
    await with_dead_ana(at)
    if way == "menu":
        await at.ana.press(await at.ana.press(at.live, "Mais"), "Iniciativa", FIRST)
    elif way == "gm":
        await at.gm.slash("iniciativa", FIRST, quem="personagens")
    else:
        await at.ana.slash("iniciativa", FIRST)
    assert {"Ana", "Rosa"} <= set(await at.names())
    await at.ana.slash("ficha criar", nome="Terceira")
    assert "Rosa" in await at.refused(at.ana.slash("iniciativa"))


async def test_signs_need_no_commas_and_a_full_stop_is_no_part_of_a_name(sqlite_table):
    table = sqlite_table
    await table.ana.slash("ficha criar", nome="Ana", tracos="Prosa boa.")
    await table.ana.slash("ficha editar", tracos="+Pé de vento -Prosa boa e +Sangue quente.")
    assert (await sheet(table))["tracos"] == ["Pé de vento", "Sangue quente"]

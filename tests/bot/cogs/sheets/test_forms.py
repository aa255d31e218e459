"""The forms under a sheet, and the card that they are opened from."""

import json

import pytest

from tests.bot.cogs.sheets.steps import export, fields_of, send, sheet
from tests.bot.table import FIRST


@pytest.fixture
def at(sqlite_table):
    return sqlite_table


async def edit(person, button, **changes):
    return await send(person, await person.press(await person.slash("ficha ver"), button), **changes)


async def test_hp_is_the_same_number_in_every_form_and_reply(at):
    assert "8/8" in await edit(at.ana, "Nova", pv="8", tracos=["Tronco de aroeira"])
    saved = await edit(at.ana, "Editar", pv="10")
    assert "Máximo de PV: 8 → 10" in saved and "10/10" in saved
    assert "Máximo de PV: 10 → 7" in await edit(at.ana, "Editar", tracos=[])
    assert "9/9" in await edit(at.bia, "Nova", tracos=["Tronco de aroeira"])


async def test_the_forms_reach_every_field(table):
    ana = table.ana
    await edit(ana, "Nova", arma=["Adaga"], poderes=["Benzedura"])
    await edit(ana, "Armas", especialista=["Adaga", "Arco"], proficiente=["pesada", "Funda"], bonus_dano="1")
    await edit(ana, "Armas", arma_propria="Arco e flecha (distância)")
    await edit(ana, "Detalhes", notas="x" * 300, traco_anotado="Pé", resistencia="2")
    assert await sheet(table) == {
        "nome": "Ana",
        "especialista": ["Adaga", "Arco", "Arco e flecha"],
        "proficiente": ["pesada", "Funda", "leve", "distancia"],
        "arma": "Arco e flecha",
        "bonus_dano": 1,
        "resistencia": 2,
        "poderes": ["Benzedura"],
        "notas": "x" * 300,
        "armas_proprias": [{"nome": "Arco e flecha", "grupo": "distancia"}],
        "tracos_anotados": ["Pé"],
    }
    await edit(ana, "Editar", tracos=["Prosa boa"])
    saved = await edit(ana, "Detalhes", notas="", companheiro=["sim"], ausente=["sim"])
    assert "companheiro · ausente" in saved and not (await sheet(table)).keys() & {"notas", "tracos_anotados"}


@pytest.mark.parametrize("button", ["Editar", "Armas", "Detalhes"])
async def test_a_form_sent_as_shown_changes_nothing(at, button):
    await at.ana.slash(
        "ficha criar", nome="Ana", especialista="Maça (leve)", proficiente="pesada", notas="a, b"
    )
    before = await sheet(at)
    assert "Nada mudou" in await edit(at.ana, button) and await sheet(at) == before


async def test_a_weapon_typed_without_its_group_is_asked_about(at):
    await at.ana.slash("ficha criar", nome="Ana")
    asked = await edit(at.ana, "Armas", arma_propria="Tacape", bonus_dano="2")
    saved = await at.ana.press(asked, "Pesada")
    assert "**Tacape** **3d6**" in saved and "Arma em punho: — → Tacape" in saved and "+2 de dano" in saved


async def test_a_refused_form_opens_again_with_its_answers(at):
    await at.ana.slash("ficha criar", nome="Ana")
    refusal = await edit(at.ana, "Detalhes", notas="Deve 3 PO", resistencia="muita")
    await send(at.ana, await at.ana.press(refusal, "Corrigir"), resistencia="1")
    assert await sheet(at) == {"nome": "Ana", "resistencia": 1, "notas": "Deve 3 PO"}


async def test_a_second_new_sheet_asks_whether_it_is_a_companion(at):
    await at.ana.slash("ficha criar", nome="Ana")
    form = await at.ana.press(await at.ana.slash("ficha ver"), "Nova")
    assert fields_of(form)["companheiro"]["required"]
    assert "Companheiro criado" in await send(at.ana, form, nome="Baleia", companheiro=["sim"])
    assert "### **Ana**" in await at.ana.slash("ficha ver")
    assert "**Ana** continua guardada" in await edit(at.ana, "Nova", nome="Rosa", companheiro=["nao"])
    assert "### **Rosa**" in await at.ana.slash("ficha ver")


async def test_long_lists_stay_selects_and_every_entry_can_be_picked(at):
    for kind, more in (("arma", {"grupo": "leve"}), ("poder", {"cura": 1}), ("traco", {})):
        rows = [{"nome": f"Z{kind} {n:03}", **more} for n in range(120 if kind == "poder" else 30)]
        await at.admin.slash(f"{kind} importar", arquivo=("a.json", json.dumps(rows).encode()))
    ana, home = at.ana, await at.ana.slash("ficha criar", nome="Ana", especialista="Adaga")
    main = fields_of(await ana.press(home, "Editar"))
    assert [len(main[name]["options"]) for name in ("arma", "tracos", "poderes")] == [25] * 3

    await send(ana, await ana.press(home, "Traços"), tracos_2=["Ztraco 029"])
    parts = await ana.press(home, "Poderes")
    await send(ana, await ana.press(parts, parts.labels[1]), poderes_2=["Zpoder 119"])
    which = await ana.press(home, "Todas as armas")
    await send(ana, await ana.press(which, "Especialista"), especialista_2=["Zarma 029"])
    await send(ana, await ana.press(which, "Arma em punho"), arma_2=["Zarma 028"])

    picked = await sheet(at)
    assert (picked["tracos"], picked["poderes"]) == (["Ztraco 029"], ["Zpoder 119"])
    assert (picked["especialista"], picked["arma"]) == (["Adaga", "Zarma 029"], "Zarma 028")


async def test_screens_name_their_campaign_only_if_the_server_has_several(at):
    await at.ana.slash("ficha criar", nome="Ana")
    name = json.loads(await export(at))["nome"]

    async def naming():
        screens = [await at.ana.slash(command) for command in ("ficha ver", "ficha listar", "arma listar")]
        screens.append(await at.admin.slash("arma editar", nome="Adaga", dano=2))
        return [name in screen for screen in screens]

    assert not any(await naming())
    await at.admin.at(at.guild.create_text_channel("outra")).slash("campanha criar", nome="Sertão")
    assert all(await naming())


async def test_a_long_card_keeps_its_descriptions_behind_a_button(at):
    short = await at.ana.slash("ficha criar", nome="Ana", tracos="Pé de vento")
    assert "já chegou" in short and "Ler tudo" not in short.labels
    await at.ana.slash(
        "ficha editar", tracos="+Prosa boa, +Couro de jacaré", poderes="Benzedura, Fecha-corpo"
    )
    long = await at.bia.slash("ficha ver", nome="Ana")
    assert "já chegou" not in long and "Vantagem na Iniciativa" in long
    assert "já chegou" in await at.bia.press(long, "Ler tudo")


async def test_the_card_shows_a_temporary_maximum(at):
    await at.duel()
    await at.gm.slash("combate editar", quem="Ana", pv=10)
    card = await at.ana.slash("ficha ver")
    assert "10/10" in card and "Depois do combate, volta a 6" in card


async def test_whoever_runs_a_character_gets_the_buttons_that_they_can_use(at):
    await at.gather([(at.ana, FIRST)])
    elsewhere = at.gm.at(at.guild.create_text_channel("outra"))
    assert (await elsewhere.slash("ficha ver", nome="Ana")).labels == [
        "Testar",
        "Usar",
        "Bolsa",
        "Diário",
        "Nova",
    ]
    await at.gm.slash("dano", alvo="Ana", pontos=2)
    await at.gm.slash("combate encerrar")
    card = await at.gm.slash("ficha ver", nome="Ana")
    assert card.labels == ["Testar", "Usar", "Bolsa", "Diário", "Descansar", "Nova"]
    assert "tema" in fields_of(await at.gm.press(card, "Testar"))
    assert "4 → 6/6" in await at.gm.press(card, "Descansar")
    assert (await at.bia.slash("ficha ver", nome="Ana")).labels == ["Diário", "Nova"]
    await at.admin.slash("campanha mestre", membro=at.bia)
    assert "não é um personagem que você conduz" in await at.gm.press(card, "Descansar")


async def test_the_weapon_forms_name_their_campaign(sqlite_table):
    admin = sqlite_table.admin
    await admin.slash("campanha criar", nome="Sertão")
    await admin.slash("campanha usar", nome="Sertão")
    weapons = await admin.slash("arma listar")
    assert "Sertão" in (await admin.press(weapons, "Nova")).result.modal["title"]
    assert "Sertão" in await admin.press(weapons, "Editar")

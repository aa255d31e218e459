import json

import pytest

from tests.bot.table import labels_of


def shown(asked):
    """By field, what a form starts with."""
    fields = [label["component"] for label in asked.result.modal["components"]]
    return {
        f["custom_id"]: [o["value"] for o in f["options"] if o.get("default")]
        if "options" in f
        else f.get("value") or ""
        for f in fields
    }


async def test_a_sheet_is_made_and_changed_in_a_form_that_keeps_what_was_refused(table):
    ana, typed = (
        table.ana,
        {"nome": "*Lia*", "pv": "muitos", "arma": ["Arco"], "tracos": ["Prosa boa", "Pé de vento"]},
    )
    refusal = await ana.fill(await ana.press(await ana.slash("ficha ver"), "Nova"), **typed)
    assert refusal.private and "Máximo de PV deve ser um número" in refusal

    await table.restart()
    again = await ana.press(refusal, "Corrigir")
    assert shown(again) == typed | {"tracos": ["Pé de vento", "Prosa boa"], "poderes": []}
    made = await ana.fill(again, **typed | {"pv": "8 PV"})
    assert "8/8 PV" in made and "**Arco** **3d6**" in made and "Prosa boa" in made

    edited = await ana.fill(await ana.press(made, "Editar"), nome="Lia", pv="8", arma=["Adaga"], tracos=[])
    assert (
        "**Adaga** **1d6**" in edited and "Especialista (3d6): Arco" in edited and "### Traços" not in edited
    )
    assert "Editar" not in (await table.bia.slash("ficha ver", nome="Lia")).labels


async def test_an_admin_makes_and_changes_a_weapon_in_a_form(table):
    admin = table.admin
    assert not (await table.ana.slash("arma listar")).labels
    asked = await admin.press(await admin.slash("arma listar"), "Nova")
    assert "leve · 1 de dano por sucesso · 1,5 m" in await admin.fill(
        asked, nome="Foice", grupo=["leve"], alcance="1,5"
    )

    asked = await admin.press(await admin.press(await admin.slash("arma listar"), "Editar"), "Foice")
    await admin.fill(asked, **shown(asked) | {"grupo": ["pesada"]})
    assert [(await table.exported("arma"))["Foice"][key] for key in ("dano", "alcance")] == [2, 1.5]


async def editing_sheet(person):
    return await person.press(await person.slash("ficha ver"), "Editar")


async def editing_weapon(admin, name):
    return await admin.press(await admin.press(await admin.slash("arma listar"), "Editar"), name)


async def submit(person, asked, **changes):
    return await person.fill(asked, **shown(asked) | changes)


async def stored_sheet(table):
    return json.loads(await (await table.admin.slash("campanha exportar")).file())["fichas"][0]["ficha"]


@pytest.mark.parametrize("more_weapons", [0, 30])
async def test_an_untouched_sheet_form_changes_nothing(table, more_weapons):
    weapons = "nome;grupo\nFoice, a velha;leve\n" + "".join(f"W{n};leve\n" for n in range(more_weapons))
    await table.admin.slash("arma importar", arquivo=("a.csv", weapons.encode()))
    await table.admin.slash("traco criar", nome="Forte", pv=2)
    await table.ana.slash(
        "ficha criar", nome="Lia", especialista="Arco, Adaga", arma="Foice", tracos="Prosa boa, Forte"
    )
    asked = await editing_sheet(table.ana)
    await table.admin.slash("ficha editar", nome="Lia", novo_nome="Léa", pv=9, arma="Arco", tracos="Forte")
    before = await stored_sheet(table)

    assert "Nada mudou" in await submit(table.ana, asked)
    assert await stored_sheet(table) == before


async def test_a_correction_saves_only_what_was_changed_and_replaces_the_error(table):
    ana, admin = table.ana, table.admin
    await admin.slash("poder criar", nome="Dom", cura=1)
    await ana.slash("ficha criar", nome="Lia")
    asked = await editing_sheet(ana)
    await admin.slash("poder dar", nome="Dom", alvo="Lia")
    refusal = await submit(ana, asked, nome="Léa", pv="muitos")
    await table.restart()

    again = await ana.speaking("en-US").press(refusal, "Corrigir")
    assert [shown(again)[field] for field in ("nome", "pv", "poderes")] == ["Léa", "muitos", ["Dom"]]
    await admin.slash("ficha editar", nome="Lia", tracos="Prosa boa")
    await submit(ana, again, pv="7")

    assert await stored_sheet(table) == {"nome": "Léa", "pv": 7, "tracos": ["Prosa boa"], "poderes": ["Dom"]}
    assert not [m for m in ana.channel.history(viewer=ana.member) if "Corrigir" in labels_of(m)]


async def test_two_open_weapon_forms_keep_each_others_changes(table):
    admin = table.admin
    first, second = await editing_weapon(admin, "Adaga"), await editing_weapon(admin, "Adaga")
    await submit(admin, first, dano="3", grupo=["leve magico"])
    refusal = await submit(admin, second, alcance="longe")
    again = await admin.press(refusal, "Corrigir")
    await admin.slash("arma editar", nome="Adaga", bonus_dano=2)
    await submit(admin, again, alcance="5")

    dagger = (await table.exported("arma"))["Adaga"]
    assert [dagger[key] for key in ("dano", "tipo", "alcance", "bonus_dano")] == [3, "magico", 5, 2]


async def test_changing_the_weapon_in_hand_keeps_mastery_and_adds_no_proficiency(table):
    await table.ana.slash("ficha criar", nome="Lia")
    await submit(table.ana, await editing_sheet(table.ana), arma=["Adaga"])
    for weapon in ("Arco", "Machado grande"):
        await submit(table.ana, await editing_sheet(table.ana), arma=[weapon])
        expected = {"nome": "Lia", "especialista": ["Adaga"], "proficiente": ["leve"], "arma": weapon}
        assert await stored_sheet(table) == expected


async def test_the_sheet_forms_hp_is_the_maximum(table):
    ana = table.ana
    await table.admin.slash("traco criar", nome="Forte", pv=2)
    await ana.slash("ficha criar", nome="Lia", tracos="Forte")
    assert shown(await editing_sheet(ana))["pv"] == "8"
    assert "de 3 a 999" in await submit(ana, await editing_sheet(ana), pv="2")
    assert "10/10 PV" in await submit(ana, await editing_sheet(ana), pv="10")
    assert "8/8 PV" in await submit(ana, await editing_sheet(ana), tracos=[])
    assert "12/12 PV" in await submit(ana, await editing_sheet(ana), pv="12", tracos=["Forte"])


async def test_a_refusal_keeps_a_list_longer_than_an_embeds_field(table):
    names = [f"{n:02}" + "_" * 48 for n in range(20)]
    await table.admin.slash("traco importar", arquivo=("t.csv", "\n".join(["nome", *names]).encode()))
    await table.ana.slash("ficha criar", nome="Lia")
    refusal = await submit(table.ana, await editing_sheet(table.ana), pv="x", tracos=names)
    assert shown(await table.ana.press(refusal, "Corrigir"))["tracos"] == names


def options(asked, field):
    fields = {
        label["component"]["custom_id"]: label["component"] for label in asked.result.modal["components"]
    }
    return {option["value"]: option.get("description") for option in fields[field]["options"]}


async def test_a_new_sheets_form_proposes_a_free_name_and_says_what_traits_do(table):
    await table.admin.slash("traco criar", nome="Forte", pv=2, descricao="*muito* " * 20)
    await table.bia.slash("ficha criar", nome="ana")
    asked = await table.ana.press(await table.ana.slash("ficha ver"), "Nova")
    assert shown(asked)["nome"] == "Ana 2"
    detail = options(asked, "tracos")["Forte"]
    assert "+2 PV" in detail and "*muito*" in detail and len(detail) <= 100


async def test_past_25_traits_every_one_is_still_picked_from_a_list(table):
    ana, names = table.ana, [f"Z{n:03}" for n in range(130)]
    await table.admin.slash("traco importar", arquivo=("t.csv", "\n".join(["nome", *names]).encode()))
    await table.admin.slash("traco criar", nome="Zumbi", so_mestre=True)
    await ana.slash("ficha criar", nome="Lia", tracos="Z050, Z051")
    await table.admin.slash("ficha editar", nome="Lia", tracos="Z050, Z051, Zumbi")
    assert shown(await editing_sheet(ana))["tracos"] == ["Z050", "Z051"]

    ranges, offered = await ana.press(await ana.slash("ficha ver"), "Traços"), set()
    for label in ranges.labels:
        asked = await ana.press(ranges, label)
        offered.update(*(options(asked, field) for field in shown(asked)))
    assert offered >= set(names) and "Zumbi" not in offered

    field = next(field for field in shown(asked) if "Z129" in options(asked, field))
    await submit(ana, asked, **{"tracos": ["Z051"], field: ["Z129"]})
    assert (await stored_sheet(table))["tracos"] == ["Z051", "Z129", "Zumbi"]


async def test_a_renamed_weapon_is_followed_by_sheets_creatures_and_encounters(table):
    admin = table.admin
    await table.ana.slash(
        "ficha criar", nome="Lia", especialista="Arco, Adaga", proficiente="leve, Adaga", arma="Adaga"
    )
    await admin.slash("bestiario criar", nome="Ladino", arma="Adaga")
    await admin.slash("combate iniciar", inimigos="1 ladino")
    await admin.slash("encontro salvar", nome="Beco")
    assert "Nome: Adaga → Punhal" in await submit(admin, await editing_weapon(admin, "Adaga"), nome="Punhal")

    exported = json.loads(await (await admin.slash("campanha exportar")).file())
    assert "Adaga" not in json.dumps(exported) and "Punhal" in json.dumps(exported["encontros"])
    assert await stored_sheet(table) == {
        "nome": "Lia", "especialista": ["Arco", "Punhal"], "proficiente": ["leve", "Punhal"], "arma": "Punhal"
    }  # fmt: skip
    assert (await table.exported("bestiario"))["Ladino"]["arma"] == "Punhal"


async def test_a_renamed_secret_weapon_still_works_from_a_bag_that_has_it_in_the_plural(sqlite_table):
    admin, ana = sqlite_table.admin, sqlite_table.ana
    await admin.slash("arma criar", nome="Lua", grupo="leve", so_mestre=True)
    await ana.slash("ficha criar", nome="Lia")
    await admin.slash("dar", itens="2 Luas", alvo="Lia")
    await submit(admin, await editing_weapon(admin, "Lua"), nome="Sol")
    assert "Sol ×2" in await ana.slash("bolsa")
    assert "chance de acertar" in await ana.slash("chances", arma="Sol")


async def test_a_weapon_is_not_renamed_to_a_name_in_use(table):
    before = await table.exported("arma")
    for name in ("arco", "Desarmado", "leve", " "):
        refusal = await submit(table.admin, await editing_weapon(table.admin, "Adaga"), nome=name)
        assert "Corrigir" in refusal.labels and await table.exported("arma") == before
    await submit(table.admin, await editing_weapon(table.admin, "Adaga"), nome="ADAGA")
    assert (await table.exported("arma")).keys() == before.keys() - {"Adaga"} | {"ADAGA"}


async def test_changing_a_weapons_group_keeps_a_type_that_was_changed_meanwhile(table):
    asked = await editing_weapon(table.admin, "Adaga")
    await table.admin.slash("arma editar", nome="Adaga", tipo="magico")
    await submit(table.admin, asked, grupo=["pesada"])
    assert shown(await editing_weapon(table.admin, "Adaga"))["grupo"] == ["pesada magico"]


def form_labels(asked):
    return [label["label"] for label in asked.result.modal["components"]]


def kept(refusal):
    return {field.name: field.value for field in refusal.message.embeds[0].fields}


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"bonus_dano": "1d6"}, "Bônus de dano deve ser um número, como 1."),
        ({"alcance": "longe"}, "Alcance em metros deve ser um número, como 1."),
        ({"dano": "1,5"}, "Dano por sucesso tem casas decimais"),
        ({"dano": "5000"}, "Dano por sucesso deve ser no máximo 999."),
        ({"nome": " "}, "Nome não pode ficar em branco."),
        ({"nome": "arco"}, "**arco** já existe. Escolha outro nome."),
    ],
)
async def test_a_weapon_forms_error_uses_its_labels_and_names_no_option(sqlite_table, typed, error):
    admin = sqlite_table.admin
    asked = await admin.press(await admin.slash("arma listar"), "Nova")
    refusal = await submit(admin, asked, **{"nome": "Foice", "grupo": ["leve"]} | typed)
    assert error in refusal and "`" not in refusal
    assert list(kept(refusal)) == form_labels(asked)


async def test_a_typed_commands_error_still_names_the_option(sqlite_table):
    admin = sqlite_table.admin
    await submit(admin, await editing_weapon(admin, "Adaga"), dano="5000")
    assert "`dano` deve ser no máximo 999" in await admin.slash("arma editar", nome="Adaga", dano=5000)


async def test_the_sheet_form_gives_no_advice_about_typing_a_command(sqlite_table):
    ana = sqlite_table.ana
    await sqlite_table.bia.slash("ficha criar", nome="Beto")
    await ana.slash("ficha criar", nome="Lia", tracos="Prosa boa")

    taken = await submit(ana, await editing_sheet(ana), nome="Beto")
    assert taken.text == "Esta campanha já tem uma ficha chamada **Beto**. Escolha outro nome."
    assert "`" not in await submit(ana, await editing_sheet(ana), pv="0")
    english = await submit(ana.speaking("en-US"), await editing_sheet(ana), pv="lots")
    assert "Maximum HP must be a number" in english and kept(english) == {"Maximum HP": "lots"}

    saved = await submit(ana, await editing_sheet(ana), tracos=[], arma=["Arco"])
    assert "Traços: Prosa boa → —" in saved and "Especialista: — → Arco" in saved
    assert "lista nova" not in saved and "`" not in saved.text.replace("`██████`", "")


async def test_a_blank_list_of_receivers_is_refused(sqlite_table):
    admin = sqlite_table.admin
    await admin.slash("combate iniciar", inimigos="26 goblins")  # Too many for a select.
    giving = await admin.press(await admin.slash("campanha ver"), "Dar")

    refusal = await submit(admin, giving, itens="1 tocha", alvo=" ")
    assert "Para quem não pode ficar em branco" in refusal and "Corrigir" in refusal.labels


async def test_the_forms_that_give_and_ask_keep_refused_answers_under_their_labels(sqlite_table):
    admin = sqlite_table.admin
    for person, name in ((sqlite_table.ana, "Lia"), (sqlite_table.bia, "Beto")):
        await person.slash("ficha criar", nome=name)
    giving, asking = [
        await admin.press(await admin.slash("campanha ver"), label) for label in ("Dar", "Pedir Teste")
    ]

    refusal = await submit(admin, giving, itens="-2 tochas", alvo=["Lia"])
    assert "/dar" not in refusal and kept(refusal).keys() == {"Itens", "Para quem"}
    assert shown(await admin.press(refusal, "Corrigir")) == {"itens": "-2 tochas", "alvo": ["Lia"]}

    await admin.slash("ficha apagar", nome="Beto")
    refusal = await submit(admin, asking, tema="nadar", alvo=["Beto"])
    assert list(kept(refusal)) == form_labels(asking)
    assert shown(await admin.press(refusal, "Corrigir"))["tema"] == "nadar"


async def test_the_form_that_adds_enemies_names_no_option(sqlite_table):
    gm = sqlite_table.gm
    await sqlite_table.duel()
    refusal = await gm.fill(await gm.tap("Pôr inimigos"), lineup="2 " + "x" * 60)
    assert "Um nome tem até 50 caracteres" in refusal

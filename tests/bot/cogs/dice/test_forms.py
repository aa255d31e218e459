import pytest

from bot.cogs.sheets.roll_form import SheetTestButton
from tests.bot.table import FIRST


@pytest.fixture
async def hero(table):
    await table.admin.slash("traco criar", nome="Atenta", efeito="vantagem", em="armadilhas")
    await table.admin.slash("traco criar", nome="Eleita", efeito="vantagem", em="venenos", so_mestre=True)
    await table.ana.slash("ficha criar", nome="Ana")
    await table.admin.slash("ficha editar", nome="Ana", tracos="Atenta, Eleita")
    return table


def offered(answer):
    """The values that each field of a form offers."""
    fields = [part["component"] for part in answer.result.modal["components"]]
    return {field["custom_id"]: [o["value"] for o in field.get("options", [])] for field in fields}


async def submit(person, form, dice, **fields):
    return await person.do(lambda: person.member.submit_modal(form.result, fields), dice)


@pytest.mark.parametrize("in_fight", [False, True])
async def test_a_sheets_button_rolls_that_sheet_for_its_owner(hero, in_fight):
    if in_fight:
        await hero.duel()
        await hero.gm.slash("condicao", alvo="Ana", nome="Sorte", efeito="vantagem", ate="proximo_teste")
    await hero.ana.slash("ficha criar", nome="Outra")
    part = {"custom_id": SheetTestButton(1).custom_id, "type": 2}

    async def opened(person):
        return await person.press_even_if_gone((await person.slash("ficha ver", nome="Ana")).message, part)

    assert "não é um personagem que você conduz" in await opened(hero.bia)
    form = await opened(hero.ana)
    assert offered(form)["traco"] == ["armadilhas"]
    typed = await hero.ana.fill(form, dice=[1] * (3 if in_fight else 2), tema="nadar", modo=["normal"])
    assert not typed.private and "**Ana**" in typed and "nadar" in typed and ("Sorte" in typed) == in_fight
    picked = await hero.ana.fill(
        await opened(hero.ana), dice=[1, 1, 5], traco=["armadilhas"], modo=["normal"]
    )
    assert "Atenta" in picked


async def test_the_ability_form_applies_a_topic_and_a_target(hero):
    await hero.duel()

    async def opened():
        return await hero.ana.press(await hero.ana.press(hero.live, "Mais"), "Teste de Habilidade")

    form = await opened()
    assert offered(form)["tema"] == ["armadilhas"]
    done = await submit(
        hero.ana, form, [1, 1, 5], text="Olho", tema=["armadilhas"], alvo=offered(form)["alvo"]
    )
    assert "Atenta" in done and "**Alvo**" in done.text.split("\n")[0]
    assert "Atenta" not in (await hero.ana.fill(await opened(), "Corro", [1, 1])).text


async def test_the_ability_forms_target_is_typed_in_a_crowd(hero):
    await hero.gather([(hero.ana, FIRST)], quantidade=26)
    await hero.gm.slash("proximo")
    form = await hero.ana.press(await hero.ana.press(hero.live, "Mais"), "Teste de Habilidade")
    assert "**Alvo 26**" in await submit(hero.ana, form, [1, 1], text="Grito", alvo="alvo 26")

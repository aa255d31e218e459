"""What release 2.0.0 was the first to store opens whole and plays on, on both databases.

Rita, who is no admin, ran the first fight, so she is the usual GM of Davi and of Caio, who is now away. She
then gave Davi items and wounded him. Ana passed a Test with stakes, which Davi has not rolled.

In the open fight, Ana has a temporary maximum and has drunk a potion. Bia, who has a weapon of her own and a
noted Trait, has left orders. The encounter Beco holds a creature that was removed from the bestiary.
"""

from dataclasses import replace

import pytest_asyncio

from bot.cogs.asking.buttons import AnswerButton
from tests.loopback.people import Channel
from tests.loopback.waiting import until
from tests.process.released_files import (
    PICTURES,
    RELEASED,
    combatants,
    database_of,
    exports,
    fight_of,
    pictures_in,
    sheets,
    table_of,
)
from tests.process.support import on_one_loop

pytestmark = on_one_loop

RELEASE = RELEASED / "2.0.0"


@pytest_asyncio.fixture(loop_scope="module")
async def table(postgres_or_none, launch, tmp_path):
    url = await database_of(RELEASE, tmp_path, postgres_or_none)
    return table_of(RELEASE, await launch(module="tests.process.ones", DATABASE_URL=url))


async def diary(person):
    return await person.choose((await person.slash("campanha ver")).messages[0], "Diário")


async def test_its_journal_usual_gm_absence_and_asked_test_play_on(table):
    gm, rita = table.gm, table.rita
    ended = RELEASE / "combate-encerrado.json"
    assert await exports(gm, "combate exportar", ended, formato="json", combate="1")
    entries = (await diary(table.bia)).text
    assert all(fact in entries for fact in ("Na estrada", "corda", "rastros")) and "jurema" not in entries

    await rita.choose((await diary(rita)).messages[0], "Desfazer 4")
    await until(lambda: "Desfeito" in str(table.caio.sees()))
    davi = (await sheets(table))["Davi"]
    assert "bolsa" not in davi and davi["pv_atual"] == 4
    await rita.choose((await diary(rita)).messages[0], "Desfazer 5")
    assert "pv_atual" not in (await sheets(table))["Davi"]

    await table.davi.press(AnswerButton(asked=1).custom_id)
    davi = (await sheets(table))["Davi"]
    assert davi["pv_atual"] == 5
    assert [(each["nome"], each["efeito"]) for each in davi["condicoes"]] == [("Perdido", "desvantagem")]

    elsewhere = replace(rita, channel=Channel(rita.channel.guild))
    await replace(gm, channel=elsewhere.channel).slash("campanha usar", nome="Sertão")
    assert (await elsewhere.slash("dar", itens="tocha", alvo="personagens")).public
    holders = [name for name, sheet in (await sheets(table)).items() if "tocha" in sheet.get("bolsa", {})]
    assert holders == ["Davi"]
    assert (await elsewhere.slash("dar", itens="tocha", alvo="Caio")).public


async def test_undo_takes_back_its_potion_and_its_temporary_maximum(table):
    async def ana():
        combatant, sheet = (await combatants(table))["Ana"], (await sheets(table))["Ana"]
        assert combatant["bag"] == sheet["bolsa"]
        return combatant["hp"], combatant["max_hp"], combatant["bag"]["Garrafada"]

    assert await ana() == (9, 10, 2)
    for _step in ("Ana's attack", "Goblin 1's condition"):
        assert (await table.gm.slash("desfazer")).public
    for expected in ((6, 10, 3), (3, 7, 3), (7, 7, 3)):
        assert (await table.gm.slash("desfazer")).public
        assert await ana() == expected
    assert await pictures_in(table.gm, "mapa ver") == PICTURES.keys()


async def test_its_orders_are_played_and_its_retired_creature_still_fights(table):
    gm = table.gm

    async def moves_of_bia():
        events = (event for step in (await fight_of(table))["log"] for event in step["events"])
        return [e for e in events if e.get("who") == "Bia" and e["kind"] in ("focused", "attacked")]

    async def orders_are_played():
        return len(await moves_of_bia()) == 2

    while (await fight_of(table))["active"] != "Bia" and not await moves_of_bia():
        assert (await gm.slash("proximo")).public
    await until(orders_are_played)
    _focus, attack = await moves_of_bia()
    assert (attack["weapon"]["name"], attack["description"]) == ("Bodoque", "mira nos chifres")
    assert "Sorte de principiante" in (await table.bia.slash("ficha ver")).text

    await gm.slash("combate encerrar")
    assert "6/7" in (await table.ana.slash("ficha ver")).text

    assert "Papa-figo" not in (await gm.slash("bestiario listar")).text
    await gm.slash("combate iniciar", encontro="Beco")
    assert (await combatants(table))["Papa-figo"]["max_hp"] == 7

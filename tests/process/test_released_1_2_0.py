"""What release 1.2.0 was the first to store opens whole and plays on, also after a backup or a copy.

In its open fight, Ana has one Action left, Caio is dying, a Salteador has surrendered and an Onça is hidden.
Bia has left orders and has not answered a `/pedir`. Davi died after the fight before.
"""

import pytest
import pytest_asyncio

from tests.loopback.people import Channel, Person
from tests.loopback.waiting import until
from tests.process.released_files import (
    PICTURES,
    POTIONS_OF_1_2,
    RELEASED,
    combatants,
    copy_database,
    exports,
    exports_campaign,
    fight_of,
    pictures_in,
    sheets,
    table_of,
)
from tests.process.support import on_one_loop

pytestmark = on_one_loop

RELEASE = RELEASED / "1.2.0"


@pytest.fixture(params=["sqlite", "backup", "postgres"])
def destination(request):
    """The command line that moves the database, and the URL of the result."""
    if request.param == "postgres":
        url = request.getfixturevalue("spare_postgres_url")
        return ("copy", url), url
    return (
        (("backup", "new.db"), "sqlite:///new.db") if request.param == "backup" else ((), "sqlite:///old.db")
    )


@pytest_asyncio.fixture(loop_scope="module")
async def table(destination, program, launch, tmp_path):
    command, url = destination
    file = copy_database(RELEASE, tmp_path)
    if command:
        old = await program(DATABASE_URL=f"sqlite:///{file}")
        assert await old.run(*command) == 0, old.log
    return table_of(RELEASE, await launch(DATABASE_URL=url))


async def test_it_opens_whole_with_its_pictures_and_its_request_is_finished(table):
    gm, roll = table.gm, table.buttons["Rolar"]
    assert await exports_campaign(gm, RELEASE / "campanha.json", POTIONS_OF_1_2)
    assert await exports(gm, "combate exportar", RELEASE / "combate.json", formato="json")
    assert await exports(
        gm, "combate exportar", RELEASE / "combate-encerrado.json", formato="json", combate="1"
    )

    assert await pictures_in(gm, "mapa ver") == PICTURES.keys()
    assert await pictures_in(table.ana, "ficha ver") == {"Ana"}

    assert (await table.ana.press(roll)).private
    finished = await table.bia.press(roll)
    assert finished.public and "✅ **Ana**" in finished.text and "Faro fino" in finished.text
    assert "✅ **Bia**" in finished.text or "❌ **Bia**" in finished.text
    assert (await table.bia.press(roll)).private

    await gm.slash("combate encerrar")
    await gm.press(table.buttons["Iniciar"])
    squares = {name: combatant["square"] for name, combatant in (await combatants(table)).items()}
    assert squares == {
        "Goblin 1": "H3",
        "Goblin 2": "H4",
        "Cabra-cabriola": "H2",
        "Salteador": "H5",
        "Onça": None,
    }
    assert await pictures_in(gm, "mapa ver") == {"map", "Cabra-cabriola"}


async def test_its_characters_keep_one_state_and_the_orders_are_played(table):
    gm, ana, bia = table.gm, table.ana, table.bia
    assert not (await table.davi.slash("iniciativa")).public
    assert (await ana.slash("usar", poder="Garrafada", alvo="Caio")).public
    fighting, stored = await combatants(table), await sheets(table)
    assert fighting["Caio"]["hp"] == stored["Caio"]["pv_atual"] == 3 and not stored["Caio"].get("morrendo")
    assert {"name": "Garrafada", "uses": 1} in fighting["Ana"]["powers"]

    async def moves_of_bia():
        events = (event for step in (await fight_of(table))["log"] for event in step["events"])
        return [e for e in events if e.get("who") == "Bia" and e["kind"] in ("focused", "attacked")]

    async def orders_are_played():
        return len(await moves_of_bia()) == 2

    await gm.slash("inimigo atacar", alvo="Faísca", quem="Goblin", vezes=1)
    while (await fight_of(table))["active"] != "Bia" and not await moves_of_bia():
        assert (await gm.slash("proximo")).public
    await until(orders_are_played)
    focus, attack = await moves_of_bia()
    assert focus["kind"] == "focused"
    assert (attack["target"], attack["description"]) == ("Cabra-cabriola", "mira nos chifres")

    # Both have a Punhal de prata, but only Ana's came from the GM.
    for person, name, works in ((ana, "Ana", True), (bia, "Bia", False)):
        offered = await person.suggest("sacar", "arma", "Punhal")
        assert bool(offered.choices) == works, name


async def test_undo_takes_back_its_steps_on_the_sheets_too(table):
    assert "Salteador" not in await combatants(table)
    await table.gm.slash("mapa apagar")
    for _step in ("the map", "Ana's attack", "Goblin 1's condition", "Caio's fall", "the surrender"):
        assert (await table.gm.slash("desfazer")).public

    fighting, stored = await combatants(table), await sheets(table)
    assert [fighting[name]["hp"] for name in ("Cabra-cabriola", "Caio", "Salteador", "Ana")] == [9, 6, 4, 7]
    assert not fighting["Goblin 1"]["conditions"] and not stored["Caio"].keys() & {"pv_atual", "morrendo"}
    assert stored["Davi"]["morreu"] and stored["Ana"]["condicoes"][0]["nome"] == "Quebranto"
    assert await pictures_in(table.gm, "mapa ver") == PICTURES.keys()


async def test_its_overdue_deadline_calls_the_player_and_passes_no_turn(launch, tmp_path):
    file = copy_database(RELEASE, tmp_path, idle_seconds=3 * 24 * 3600)
    table = table_of(RELEASE, await launch(DATABASE_URL=f"sqlite:///{file}"))

    await until(lambda: any(table.ana.id in message["content"] for message in table.ana.sees()))

    assert await exports(table.gm, "combate exportar", RELEASE / "combate.json", formato="json")


async def test_its_campaign_export_brings_the_pictures_to_another_server(launch):
    admin = Person((await launch()).discord, Channel(), "Admin", admin=True)
    await admin.slash("campanha importar", arquivo=(RELEASE / "campanha.json").read_bytes())
    await admin.slash("combate iniciar", encontro="Açude")
    await admin.slash("iniciativa", quem="Ana")
    assert await pictures_in(admin, "mapa ver") == PICTURES.keys()

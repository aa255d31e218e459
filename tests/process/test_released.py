"""What each release stored still opens, whole."""

import asyncio
import json

import pytest

from bot.cogs.combat.live.feed import DELAY_SECONDS
from tests.loopback.people import Channel, Person
from tests.loopback.waiting import until
from tests.process.released_files import (
    POTIONS_OF_1_2,
    RELEASED,
    copy_database,
    database_of,
    exports,
    exports_campaign,
    fight_of,
    table_of,
    within,
)
from tests.process.support import query

pytestmark = [
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.parametrize("release", sorted(RELEASED.iterdir()), ids=lambda folder: folder.name),
]
LISTS = {"arma": "armas", "poder": "poderes", "traco": "tracos", "bestiario": "bestiario"}
ATTACK = {"kind": "attacked", "who": "Ana", "target": "Cabra-cabriola", "weapon": {"name": "Peixeira"}}
PRESSES = {
    "1.0.0": [
        ("Cabra-cabriola · 2 m", ATTACK | {"who": "Maria Bonita"}),
        ("Próximo", {"kind": "turn_ended", "who": "Maria Bonita"}),
    ],
    "1.1.0": [("✨ Benzedura (3/3)", None), ("Cabra-cabriola 🩸", ATTACK)],
    "1.2.0": [("Cabra-cabriola 🩸", ATTACK)],
    "2.0.0": [("Cabra-cabriola", ATTACK)],
}
"""Ana's next buttons in each release's fight, and an event that each logs. None is a picker of targets."""
POTIONS_EXPORTED = {"1.0.0": {}, "1.1.0": {"Ana": {"Garrafada": 1}}, "1.2.0": POTIONS_OF_1_2, "2.0.0": {}}
POTIONS_UPGRADED = POTIONS_EXPORTED | {"1.1.0": {"Ana": {"Garrafada": 0}}}
"""Under release 1.1.0 Ana drank hers in the open fight, which had not yet reached her sheet."""
FIRST_ENEMIES = ["Goblin 1", "Goblin 2", "Cabra-cabriola"]


async def test_its_database_plays_on_by_its_old_buttons(release, postgres_or_none, launch, tmp_path):
    url = await database_of(release, tmp_path, postgres_or_none)
    table = table_of(release, await launch(DATABASE_URL=url))
    gm, ana, buttons = table.gm, table.ana, table.buttons

    async def events_of(person, label):
        steps = len((await fight_of(table))["log"])
        await person.press(buttons[label])
        return [event for step in (await fight_of(table))["log"][steps:] for event in step["events"]]

    assert await exports(gm, "combate exportar", release / "combate.json", formato="json")
    assert await exports_campaign(gm, release / "campanha.json", POTIONS_UPGRADED[release.name])

    secret_roll = await gm.press(buttons["Abrir (Mestre)"])
    assert secret_roll.private and "**Ana**" in secret_roll.text and "d6" in secret_roll.text
    assert "rewarded" in [event["kind"] for event in await events_of(gm, "+1 de dano")]
    for label, expected in PRESSES[release.name]:
        if expected is None:
            assert "Benzedura" in (await ana.press(buttons[label])).text
        else:
            assert any(within(expected, event) for event in await events_of(ana, label))
    before = await fight_of(table)
    assert (await gm.press(buttons["Desfazer"])).private and await fight_of(table) == before
    unknown = (await ana.press("peleja:no-such-verb")).text
    for custom_id in buttons.values():
        assert (await ana.press(custom_id)).text != unknown

    while "↩️" in (await gm.slash("desfazer")).text:
        pass
    names = [combatant["name"] for combatant in (await fight_of(table))["combatants"]]
    assert names == FIRST_ENEMIES + ["Salteador"] * (release.name == "1.2.0")


async def test_its_open_fight_goes_on_in_a_live_message_that_retires_its_panel(release, program, tmp_path):
    file = copy_database(release, tmp_path)
    [(panel_id,)] = query(file, "SELECT panel_id FROM fights WHERE is_open")
    bot = await program(DATABASE_URL=f"sqlite:///{file}")
    table = table_of(release, bot)
    focus = {"type": 2, "style": 2, "label": "Focar", "custom_id": table.buttons["Focar"]}
    rows = [{"type": 1, "components": [focus]}]
    panel = bot.discord.messages.create(table.ana.channel.id, {"components": rows})
    bot.discord.messages.by_id[str(panel_id)] = bot.discord.messages.by_id.pop(panel["id"])
    panel["id"] = str(panel_id)
    await bot.start()
    await asyncio.sleep(2 * DELAY_SECONDS)
    assert table.ana.sees() == [panel]

    reply = await table.ana.press(focus["custom_id"], panel)

    assert reply.public and "Rodada" in reply.text and "Cabra-cabriola" in reply.text
    await until(lambda: "Focar" not in str(panel["components"]))
    assert panel["embeds"] and table.ana.sees() == [panel, *reply.messages]


async def test_its_exports_import_unchanged(release, launch):
    bot = await launch()
    admin = Person(bot.discord, Channel(), "Admin", admin=True)
    await admin.slash("campanha importar", arquivo=(release / "campanha.json").read_bytes())
    assert await exports_campaign(admin, release / "campanha.json", POTIONS_EXPORTED[release.name])

    for form in ("csv", "json"):
        admin = Person(bot.discord, Channel(), "Admin", admin=True)
        for command, name in LISTS.items():
            if not (release / f"{name}.json").exists():
                continue
            await admin.slash(f"{command} importar", arquivo=(release / f"{name}.{form}").read_bytes())
            new = {
                e["nome"]: e for e in json.loads(await admin.download(f"{command} exportar", formato="json"))
            }
            assert within({e["nome"]: e for e in json.loads((release / f"{name}.json").read_bytes())}, new)

"""The screens used between fights, in a campaign with 500 sheets and a full diary."""

import json
from collections.abc import Awaitable, Callable
from statistics import median

from bot.storage.journal import KEPT_ENTRIES
from tests.benchmarks import load, seeding, stage
from tests.benchmarks.report import Report
from tests.loopback.exchange import Exchange
from tests.loopback.people import Person, Value
from tests.loopback.process import BotProcess
from tests.loopback.table import Table

MOST_ATTACKS = 10
"""The longest that a screen may take, in ordinary attacks."""

Screen = Callable[[Person], Awaitable[Exchange]]


def _typing(command: str, **options: Value) -> Screen:
    return lambda person: person.slash(command, **options)


def _tapping(label: str, command: str, **options: str) -> Screen:
    async def tap(person: Person) -> Exchange:
        return await person.choose((await person.slash(command, **options)).messages[0], label)

    return tap


THREE = "Heroi 7, Heroi 8, Heroi 9"
SCREENS = [
    ("`/campanha ver`", _typing("campanha ver"), "Heroi 1"),
    ("The campaign's **Diário**", _tapping("Diário", "campanha ver"), "tocha"),
    ("**Presença**", _tapping("Presença", "campanha ver"), "Heroi 1"),
    ("`/ficha ver`", _typing("ficha ver", nome="Heroi 7"), "tocha"),
    ("A sheet's **Diário**", _tapping("Diário", "ficha ver", nome="Heroi 7"), "<t:"),
    ("`/bolsa` of three", _typing("bolsa", quem=THREE), "tocha"),
    ("`/teste` for three", _typing("teste", quem=THREE), "Heroi 9"),
    ("`/pedir` of three, with damage", _typing("pedir", alvo=THREE, dano=1), "Rolar"),
]
"""Each screen's name, how to open it, and a word that shows that it was not refused."""


async def measure(quick: bool) -> Report:
    report = Report("Screens between fights", ["Screen", "Takes", "In attacks"])
    async with stage.running("bot.cli") as (bot,):
        channel = (await _with_full_campaign(bot, 20 if quick else 500)).admin.channel
        usual = median(await load.one_by_one(await load.seat(bot, 2 if quick else 20, 10) * 3))
        for name, screen, word in SCREENS:
            # A new admin each time, since one person would reach the flood limit.
            admins = [Person(bot.discord, channel, "Admin", admin=True) for _ in range(1 if quick else 15)]
            replies = [await screen(admin) for admin in admins]
            assert all(word in str(reply.messages) for reply in replies), (name, replies[0].text)
            took = 1000 * median(reply.seconds for reply in replies)
            report.add(name, f"{took:.1f} ms", f"{took / usual:.1f}")
            report.require(took <= MOST_ATTACKS * usual, f"{name} takes {took / usual:.0f} attacks")
    report.note = f"Medians. An ordinary attack took {usual:.1f} ms."
    return report


async def _with_full_campaign(bot: BotProcess, size: int) -> Table:
    table = Table.at(bot)
    sheets = [
        {"ficha": {"nome": f"Heroi {n}", "pv": 8}, "dono": str(n + 1), "pv_atual": 1 + n % 8}
        for n in range(size)
    ]
    campaign = json.dumps({"format": 2, "nome": "Cheia", "fichas": sheets}).encode()
    await table.admin.slash("campanha importar", arquivo=campaign)
    party = ", ".join(f"Heroi {n}" for n in range(5, 10))
    given = await table.admin.slash("dar", itens="3 tochas, 20 PO", alvo=party)
    assert given.public, given.text
    await bot.stop()
    seeding.repeat_journal_entry(bot.settings["DATABASE_URL"], KEPT_ENTRIES - 1)
    await bot.start()
    return table

"""Make `tests/released/VERSION/characters/` by playing `released_cases.py` on the bot of an earlier release.

    python -m tests.process.released_characters CHECKOUT FOLDER [--upgrade OLDER_FOLDER]

CHECKOUT holds the release's source, whose dependencies must be importable: 1.0.0 also needs
`pydantic-settings`. FOLDER must not exist yet. Every die shows 5. With `--upgrade`, no case is played: the
release opens the database of an older release's folder instead, as it did for a host who upgraded. The
folders `1.2.0/characters/from-VERSION/` were made so.

A folder holds:

- `peleja.db`: one server with one campaign, vacuumed. The cases share its entries, and nothing else.
- `campanha.json`: the campaign's export.
- `fights/CASE.CHANNEL.json`: an admin's export of each channel's latest fight. Not in an upgraded folder.
- `cases.json`: `release`, `guild`, the id of the `admin`, the `setup` commands, and `cases`, by name.

A case has:

- `about`: what it holds.
- `channels`: ids by label, `main` and sometimes `second`. `gms`: the name of each channel's GM.
- `people`: user ids by name. A player has the name of their character. Only `Admin` has Manage Server.
- `played`: the commands in order, as `[person, channel, command, options]`. A button is `tap LABEL`.
- `stored`: the state that the database holds.
- `undone`: by channel, the state after each successive `/desfazer` of its GM, until one changed nothing.
  Each also has `undid`, the kinds of event in the step that was undone.
- `ended`: by channel, the state after its GM ended the fight. One that had ended was first reopened.

Each channel's `undone` and `ended` start from `stored`, on a scratch copy of the database.

A state has `fights`, by channel, and `sheets`, by name. A key whose value is empty or false is left out,
except `hp`.

- A fight is read from its export: `phase`, and `combatants` by name, each with `hp`, `max_hp`, `uses` left by
  power, `bag`, the names of `conditions`, `dead` and `hidden`. An export lacks those who left the fight.
- A sheet is read from the campaign's export: `hp`, `max_hp`, `powers` as listed, `spent` as exported, `bag`,
  the items `granted` by an admin, `conditions`, `dying` and `dead`. Its `uses` are computed: each power's
  `usos`, less those spent, including the powers of its Traits. A deleted sheet is absent.

These are the values that the release showed, faults included. Before 1.2.0 a sheet changed only when its
character left the fight, or the fight ended.
"""

import argparse
import asyncio
import contextlib
import json
import os
import re
import shutil
import sqlite3
import tempfile
import tomllib
import unicodedata
from pathlib import Path

from tests.loopback.messages import snowflake
from tests.loopback.people import Channel, Person
from tests.loopback.process import BotProcess
from tests.process import released_cases

LAUNCHER = """
import bot.cli

class Fives:
    def roll(self, sides):
        return min(5, sides)

def main(arguments):
    return bot.cli.main(arguments, dice=Fives())
"""
PRIVATE_SUCCESS = re.compile(
    r"Criei:|Salvei:|Removi:|Ficha (criada|salva|apagada)|Encontro salvo|Ordens para|🙈|^-# "
)
"""Matches the private replies that are not refusals."""
ADMIN = "Admin"
PAUSE_SECONDS = 0.05
"""The wait before each command, which keeps a person under the bot's limit of 20 commands a second."""


@contextlib.asynccontextmanager
async def running(checkout, database=None, keep_as=None):
    """Run a release on a copy of `database`, or on a new one, and optionally keep the result."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "fives.py").write_text(LAUNCHER)
        if database:
            shutil.copy(database, folder / "peleja.db")
        path = os.pathsep.join(filter(None, [str(checkout), os.environ.get("PYTHONPATH")]))
        async with BotProcess(folder, "fives", DATABASE_URL="sqlite:///peleja.db", PYTHONPATH=path) as bot:
            yield await bot.start()
            assert await bot.stop() == 0 and "Traceback" not in bot.log, bot.log[-4000:]
        if keep_as:
            with contextlib.closing(sqlite3.connect(folder / "peleja.db")) as connection:
                connection.execute("VACUUM INTO ?", (str(keep_as),))


class Player:
    """A person in one channel of a case. Calling it plays a command, which must be accepted."""

    def __init__(self, case, name, channel="main"):
        self.case, self.name, self.channel = case, name, channel
        self.person = case.person(name, channel)

    @property
    def elsewhere(self):
        """The same person in the case's second channel."""
        return Player(self.case, self.name, "second")

    async def __call__(self, command, /, **options):
        reply = await self._send(command, options)
        assert is_accepted(reply), f"/{command} {options}: {reply.text}"
        return reply

    async def order(self, command, /, **options):
        """Make a move out of turn, and leave it for the character's turn."""
        await self.tap(await self._send(command, options), "Deixar para a minha vez")

    async def tap(self, reply, label):
        self.case.record["played"].append([self.name, self.channel, f"tap {label}", {}])
        answer = await press(self.person, reply, label)
        assert is_accepted(answer), f"{label}: {answer.text}"

    async def _send(self, command, options):
        self.case.record["played"].append([self.name, self.channel, command, options])
        if command == "combate iniciar":
            self.case.record["gms"][self.channel] = self.name
        reply = await slash(self.person, command, **options)
        print(f"  {self.name}: /{command} {options} -> {reply.text[:150]!r}")
        return reply


class Case:
    """One case's people and channels on a running bot, and its `record` for `cases.json`."""

    def __init__(self, bot, document, record):
        self.bot, self.document, self.record = bot, document, record

    def since(self, release):
        return self.document["release"] >= release

    def person(self, name, channel="main"):
        place = Channel(self.document["guild"], self.record["channels"].setdefault(channel, snowflake()))
        user = self.record["people"].setdefault(
            name, self.document["admin"] if name == ADMIN else snowflake()
        )
        return Person(self.bot.discord, place, name, admin=name == ADMIN, id=user)

    def member(self, name):
        return Player(self, name)

    @property
    def admin(self):
        return self.member(ADMIN)

    async def player(self, name, **sheet):
        """A new person, with a sheet of their own name."""
        player = self.member(name)
        await player("ficha criar", nome=name, **sheet)
        return player

    def gm(self, channel):
        return self.person(self.record["gms"][channel], channel)

    def observer(self, channel):
        """The admin, who reads the exports because a GM's leave out secret powers."""
        place = Channel(self.document["guild"], self.record["channels"][channel])
        return Person(self.bot.discord, place, ADMIN, admin=True, id=self.document["admin"])

    async def export(self, channel):
        await asyncio.sleep(PAUSE_SECONDS)
        return await self.observer(channel).download("combate exportar", formato="json")

    async def fight(self, channel):
        return json.loads(await self.export(channel))

    async def state(self):
        fights = {channel: fight_state(await self.fight(channel)) for channel in self.record["gms"]}
        campaign = json.loads(await self.observer("main").download("campanha exportar"))
        owners = set(self.record["people"].values())
        own = (sheet for sheet in campaign["fichas"] if sheet["dono"] in owners)
        return {"fights": fights, "sheets": {s["ficha"]["nome"]: sheet_state(s, campaign) for s in own}}

    async def undo_all(self, channel):
        states, log = [], (await self.fight(channel))["log"]
        while True:
            reply = await slash(self.gm(channel), "desfazer")
            known = {step["step"] for step in log if step["undone"]}
            log = (await self.fight(channel))["log"]
            steps = [step for step in log if step["undone"] and step["step"] not in known]
            if not steps:
                print(f"  {len(states)} undone, then {reply.text[:150]!r}")
                return states
            kinds = [event["kind"] for step in steps for event in step["events"]]
            states.append({"undid": kinds} | await self.state())

    async def end(self, channel):
        gm = self.gm(channel)
        if (await self.fight(channel))["phase"] == "ended":
            assert (await slash(gm, "desfazer")).public
        reply = await slash(gm, "combate encerrar")
        if (await self.fight(channel))["phase"] != "ended":
            await press(gm, reply, "Encerrar")  # Hidden enemies make the bot ask first.
        state = await self.state()
        assert state["fights"][channel]["phase"] == "ended"
        return state


def is_accepted(reply):
    return reply.public or PRIVATE_SUCCESS.search(reply.text)


async def slash(person, command, /, **options):
    await asyncio.sleep(PAUSE_SECONDS)
    return await person.slash(command, **options)


async def press(person, reply, label):
    for message in reply.messages:
        for row in message["components"]:
            for part in row["components"]:
                if part.get("label", "").startswith(label):
                    return await person.press(part["custom_id"], message)
    raise AssertionError(f"no button {label}: {reply.messages}")


def filled(**values):
    return {name: value for name, value in values.items() if value or name == "hp"}


def fight_state(export):
    combatants = {
        c["name"]: filled(
            hp=c["hp"],
            max_hp=c["max_hp"],
            uses={power["name"]: power["uses"] for power in c.get("powers", ())},
            bag=c.get("bag"),
            conditions=[held["name"] for held in c["conditions"]],
            dead=c.get("dead"),
            hidden=c.get("hidden"),
        )
        for c in export["combatants"]
    }
    return {"phase": export["phase"], "combatants": combatants}


def sheet_state(stored, campaign):
    def entries(kind):
        return {e["nome"]: e for e in (*campaign.get(kind, ()), *campaign.get(f"{kind}_removidos", ()))}

    def spent(power):
        key = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", power))).lower()
        return stored.get("usos_gastos", {}).get(key, 0)

    sheet, powers, traits = stored["ficha"], entries("poderes"), entries("tracos")
    own_traits = [traits[name] for name in sheet.get("tracos", ())]
    known = [name for holder in (sheet, *own_traits) for name in holder.get("poderes", ())]
    maximum = sheet.get("pv", 6) + sum(trait.get("pv", 0) for trait in own_traits)
    return filled(
        hp=stored.get("pv_atual", maximum),
        max_hp=maximum,
        powers=sheet.get("poderes"),
        uses={name: powers[name]["usos"] - spent(name) for name in known if "usos" in powers[name]},
        spent=stored.get("usos_gastos"),
        bag=stored.get("bolsa"),
        granted=stored.get("dados_pelo_mestre"),
        conditions=[held["nome"] for held in stored.get("condicoes", ())],
        dying=stored.get("morrendo"),
        dead=stored.get("morreu"),
    )


def readable(value, depth=0):
    """JSON in which whatever fits in 200 characters takes one line."""
    line, indent = json.dumps(value, ensure_ascii=False), " " * (depth + 1)
    if len(line) <= 200 or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        return "[\n" + ",\n".join(indent + readable(item, depth + 1) for item in value) + "]"
    pairs = (f"{indent}{readable(name)}: {readable(item, depth + 1)}" for name, item in value.items())
    return "{\n" + ",\n".join(pairs) + "}"


async def play(bot, release):
    """Play every case that the release can hold, and return the start of `cases.json`."""
    document = {"release": release, "guild": snowflake(), "admin": snowflake(), "setup": [], "cases": {}}
    setup = {"channels": {}, "people": {}, "played": document["setup"]}
    await released_cases.set_up(Case(bot, document, setup))
    for first, last, script in released_cases.CASES:
        if first <= release <= last:
            print(script.__name__)
            about = " ".join(script.__doc__.split())
            record = {"about": about, "channels": {}, "gms": {}, "people": {}, "played": []}
            document["cases"][script.__name__] = record
            await script(Case(bot, document, record))
    return document


async def make(checkout, release, folder, older):
    database = folder / "peleja.db"
    async with running(checkout, older and older / "peleja.db", keep_as=database) as bot:
        if older:
            document = json.loads((older / "cases.json").read_bytes())
            document = {"upgraded_from": document["release"]} | document | {"release": release}
        else:
            document = await play(bot, release)
    records = document["cases"]

    async with running(checkout, database) as bot:
        admin = Person(bot.discord, Channel(document["guild"]), ADMIN, admin=True, id=document["admin"])
        (folder / "campanha.json").write_bytes(await admin.download("campanha exportar"))
        for name, record in records.items():
            case = Case(bot, document, record)
            record |= {"stored": await case.state(), "undone": {}, "ended": {}}
            for channel in () if older else record["gms"]:
                (folder / "fights").mkdir(exist_ok=True)
                (folder / "fights" / f"{name}.{channel}.json").write_bytes(await case.export(channel))

    for key, observe in (("undone", Case.undo_all), ("ended", Case.end)):
        for channel in ("main", "second"):
            async with running(checkout, database) as bot:
                for name, record in records.items():
                    if channel in record["gms"]:
                        print(key, name, channel)
                        record[key][channel] = await observe(Case(bot, document, record), channel)
    (folder / "cases.json").write_text(readable(document) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--upgrade", type=Path, metavar="OLDER_FOLDER")
    arguments = parser.parse_args()
    checkout = arguments.checkout.resolve()
    release = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    arguments.folder.mkdir(parents=True)
    asyncio.run(make(checkout, release, arguments.folder, arguments.upgrade))


if __name__ == "__main__":
    main()

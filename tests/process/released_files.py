"""Opening the files of `tests/released/`."""

import io
import json
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

from PIL import Image
from sqlalchemy import MetaData, insert, select

from bot.storage.engine import address
from bot.storage.maintenance import schema
from tests.loopback.people import Channel, Person
from tests.process.support import query

RELEASED = Path(__file__).parents[1] / "released"
TIME_COLUMNS = {
    "fights": "updated_at",
    "receipts": "at",
    "timers": "due",
    "asked_tests": "at",
    "journal": "at",
}
PICTURES = {"map": (0, 160, 0), "Ana": (0, 0, 220), "Cabra-cabriola": (200, 0, 0)}
"""The main colour of each uploaded picture."""


def copy_database(release, folder, idle_seconds=0):
    """Copy a release's database, with its times moved so that the last move was `idle_seconds` ago.

    Requests expire and timers come due, so with the stored times a test would depend on today's date.
    """
    file = shutil.copy(release / "peleja.db", folder / "old.db")
    [(last_move,)] = query(file, "SELECT max(updated_at) FROM fights")
    shift = int(time.time()) - idle_seconds - last_move
    for (table,) in query(file, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if column := TIME_COLUMNS.get(table):
            query(file, f"UPDATE {table} SET {column} = {column} + {shift}")
    return file


async def on_postgres(file, url):
    """Copy a release's database to an empty PostgreSQL one, with the tables that the release had."""
    target, old_tables = address.parse(url), MetaData()
    async with schema.connected(address.parse(f"sqlite:///{file}")) as old:
        await old.run_sync(old_tables.reflect)
        await schema.migrate(target, await old.scalar(select(old_tables.tables[schema.VERSIONS])))
        async with schema.connected(target) as new:
            for table in old_tables.sorted_tables:
                rows = [dict(row) for row in (await old.execute(select(table))).mappings()]
                if rows and table.name != schema.VERSIONS:
                    await new.execute(insert(table), rows)
                if rows and "id" in table.c:
                    last = max(row["id"] for row in rows)
                    await new.exec_driver_sql(f"SELECT setval('{table.name}_id_seq', {last})")
    return url


async def database_of(release, folder, postgres_url):
    """The URL of a copy of a release's database: on PostgreSQL if `postgres_url` is given, else on SQLite."""
    file = copy_database(release, folder)
    return await on_postgres(file, postgres_url) if postgres_url else f"sqlite:///{file}"


def table_of(release, bot):
    """The people who played a release's fight, as `gm`, `ana` and so on, and its `buttons` by label."""
    saved = json.loads((release / "buttons.json").read_bytes())
    ids = {name: str(number) for name, number in saved["ids"].items()}
    channel = Channel(ids.pop("guild"), ids.pop("channel"))
    people = {
        name: Person(
            bot.discord, channel, name, admin=name == "gm" and saved.get("gm_is_admin", False), id=id
        )
        for name, id in ids.items()
    }
    return SimpleNamespace(buttons=saved["buttons"], **people)


def within(old, new):
    """Whether a document still says all that it said. It may have gained keys."""
    if isinstance(old, dict):
        return all(name in new and within(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


async def exports(person, command, file, **options):
    """Whether an export still says all that `file` says."""
    return within(json.loads(file.read_bytes()), json.loads(await person.download(command, **options)))


POTIONS_OF_1_2 = {"Ana": {"Garrafada": 2}, "Bia": {"Garrafada": 1, "Chá de boldo": 1}}


async def exports_campaign(person, file, potions):
    """Whether a campaign's export says all that `file` says, with these `potions` moved to the bags.

    `potions` has, by sheet name, the count of each potion that a format-1 sheet listed among its powers.
    """
    old = json.loads(file.read_bytes()) | {"format": 2}
    for sheet in old["fichas"]:
        for name, count in potions.get(sheet["ficha"]["nome"], {}).items():
            sheet["ficha"]["poderes"].remove(name)
            sheet.get("usos_gastos", {}).pop(name.lower(), None)
            if not sheet["ficha"]["poderes"]:
                del sheet["ficha"]["poderes"]
            if count:
                sheet.setdefault("bolsa", {})[name] = count
    return within(old, json.loads(await person.download("campanha exportar")))


async def fight_of(table):
    return json.loads(await table.gm.download("combate exportar", formato="json"))


async def pictures_in(person, command, **options):
    """Which of the uploaded pictures show in the image that answers a command."""
    image = Image.open(io.BytesIO(await person.download(command, **options))).convert("RGB")
    colours = image.getcolors(image.width * image.height)
    return {
        name
        for name, main in PICTURES.items()
        if sum(n for n, rgb in colours if all(abs(a - b) < 30 for a, b in zip(rgb, main, strict=True))) > 200
    }


async def combatants(table):
    return {combatant["name"]: combatant for combatant in (await fight_of(table))["combatants"]}


async def sheets(table):
    campaign = json.loads(await table.gm.download("campanha exportar"))
    return {sheet["ficha"]["nome"]: sheet for sheet in campaign["fichas"]}

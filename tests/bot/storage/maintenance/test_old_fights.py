"""Upgrading released databases that were edited to hold what their own fights lack."""

import itertools
import json
import shutil

import pytest
from sqlalchemy import func, select

from bot.storage import characters, encounters, fights, journal, sheets, tables
from bot.storage.engine import address
from bot.storage.engine.database import Database
from bot.storage.entries import EntryCache
from rules import End, RandomDice, apply
from rules.model.items import Item
from tests.process.released_files import RELEASED, on_postgres
from tests.process.support import query

AUTHOR = journal.Author(user=1, channel=1)
interactions = itertools.count(1)


class Upgraded:
    """A released database, whose open fight is played through storage as a command would play it."""

    def __init__(self, database, fight):
        self.database, self.fight = database, fight

    async def stored(self):
        async with self.database.reading() as db:
            return await fights.by_id(db, self.fight)

    async def states(self):
        async with self.database.reading() as db:
            stored = await fights.by_id(db, self.fight)
            return [sheet.state for sheet in await sheets.of_campaign(db, stored.campaign.id)]

    async def hp(self):
        return [state.hp for state in await self.states()]

    async def step(self, change):
        async with self.database.writing(1) as db:
            stored = await fights.by_id(db, self.fight)
            fight, events = apply(stored.fight, change, RandomDice(1))
            command = characters.Command(db, AUTHOR, EntryCache(db))
            after, lines = await characters.after_step(command, stored, fight, events)
            journal.add_step(db, stored.campaign.id, AUTHOR, (stored.id, stored.version + 1), lines)
            await fights.change(db, stored, after, events, next(interactions))
            await db.flush()

    async def undo(self):
        async with self.database.writing(1) as db:
            stored = await fights.by_id(db, self.fight)
            if found := await fights.undoable(db, stored):
                command = characters.Command(db, AUTHOR, EntryCache(db))
                undone = await characters.undo_step(command, stored, found.snapshot, found.step)
                await fights.undo(db, stored, found, undone.stored, next(interactions))
                await db.flush()
        return found is not None


@pytest.fixture
async def upgrade(tmp_path, database_url):
    opened = []

    async def start(release, *edits):
        file = shutil.copy(RELEASED / release / "peleja.db", tmp_path / "old.db")
        for statement in edits:
            query(file, statement)
        [(fight,)] = query(file, "SELECT id FROM fights WHERE is_open")
        is_sqlite = database_url.startswith("sqlite")
        url = f"sqlite:///{file}" if is_sqlite else await on_postgres(file, database_url)
        opened.append(Database(address.parse(url)))
        await opened[-1].open()
        return Upgraded(opened[-1], fight)

    yield start
    for database in opened:
        await database.close()


async def test_wounds_and_potions_of_1_1_count_once_and_each_old_step_undoes_its_own(upgrade):
    old = await upgrade("1.1.0")
    assert [(state.hp, state.spent, state.bag) for state in await old.states()] == [(5, (), ()), (0, (), ())]
    await old.step(End())
    await old.undo()
    seen = [await old.hp()]
    while await old.undo():
        seen.append(await old.hp())
    assert [hp for hp, _run in itertools.groupby(seen)] == [[5, 0], [5, 6], [2, 6], [6, 6]]
    assert [state.bag for state in await old.states()] == [(Item("Garrafada", 1),), ()]


async def test_an_undo_gives_back_only_what_an_already_wounded_sheet_took(upgrade):
    old = await upgrade("1.1.0", "UPDATE sheets SET hp = 4 WHERE id = 2")
    assert await old.hp() == [5, 0]
    await old.undo()
    await old.undo()
    assert await old.hp() == [5, 4]


@pytest.mark.parametrize(("is_named", "hp"), [(False, [6, 6]), (True, [5, 0])])
async def test_copies_reach_their_sheets_only_if_the_campaign_has_named_their_gm(upgrade, is_named, hp):
    edits = ["""UPDATE fights SET document = replace(document, '"origin":{', '"origin":{"vouched_by":0,')"""]
    if is_named:
        edits.append(
            "UPDATE campaigns SET masters = json_object('members', json_array((SELECT gm_id FROM fights)))"
        )
    old = await upgrade("1.1.0", *edits)

    assert await old.hp() == hp
    assert [c.hp for c in (await old.stored()).fight.combatants if c.origin] == [5, 0]


async def test_a_gift_left_as_an_order_keeps_its_secret_and_goes_on_in_mid_turn(upgrade):
    items = [{"name": "punhais de prata", "count": 1}, {"name": "PO", "count": 2}]
    give = {"action": "Give", "fields": {"actor": 5, "targets": [7], "items": items}}
    document = json.dumps({"format": 1, "orders": [give]})
    old = await upgrade("1.2.0", f"UPDATE orders SET combatant = 5, document = '{document}'")

    stored = await old.stored()
    [order] = stored.orders[5].actions
    assert "Punhal de prata" in order.secrets and "PO" not in order.secrets
    assert stored.order_due.name == "Ana"


async def test_a_replaced_encounter_gets_bags_too(upgrade):
    member = {"nome": "Goblin", "poderes": ["Garrafada"], "usos": {"Garrafada": 4}}
    document = json.dumps({"nome": "A", "grupos": [{"criatura": {"nome": "Goblin"}, "membros": [member]}]})
    old = await upgrade(
        "1.2.0", f"INSERT INTO entries VALUES (2, 'replaced-encounter', 'a', '{document}', 1)"
    )

    async with old.database.writing(1) as db:
        [member] = (await encounters.take_replaced(db, 2, "A")).squads[0].members
    assert (member.bag, member.powers, member.uses) == ({"Garrafada": 4}, (), {})


async def test_the_tokens_of_old_gifts_go_and_receipts_stay(upgrade):
    old = await upgrade("1.2.0", "INSERT INTO receipts VALUES (-7, 1), (7, 1)")

    async with old.database.reading() as db:
        assert await db.scalar(select(func.min(tables.receipts.c.interaction_id))) == 7

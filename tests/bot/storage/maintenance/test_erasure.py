import re

import pytest
from sqlalchemy import select

from bot.storage import documents, fights, log, tables
from bot.storage.engine.writer import Writer
from bot.storage.maintenance import erasure
from rules import Attack, Distract, Edit, Enlist, Fight, Join, Move, UseAbility
from rules.events import HandedOver
from rules.model.fight import Origin
from tests.rules.builders import FIRST, foe, hero, step

PERSON, OTHER = 10**18 + 1, 10**18 + 2


@pytest.fixture(autouse=True, params=[2500, log.SPAN_CHARACTERS], ids=["in steps", "at once"])
def span_size(request, monkeypatch):
    monkeypatch.setattr(log, "SPAN_CHARACTERS", request.param)


async def erase(database):
    async with database.reading() as db:
        ids = [each.fight for each in await erasure.fights_involving(db, 1, PERSON)]
    assert [done async for done in erasure.erase_from_fights(Writer(database), 1, PERSON, ids)] == [1]


async def test_a_person_who_is_left_only_in_a_log_is_erased_from_it(database, campaign):
    """They once ran the fight, and their joining was undone; someone else then joined under their name."""
    async with database.writing(1) as db:
        stored = await fights.create(
            db, campaign, 1, OTHER, Fight(), [HandedOver("Zuleica", player=PERSON)], 1
        )
        fight, events = step(Fight(), Join(hero("Zuzu"), PERSON), *FIRST)
        stored = await fights.change(db, stored, stored.but(fight=fight), events, 2)
        stored = await fights.undo(
            db, stored, await fights.undoable(db, stored), stored.but(fight=Fight()), 3
        )
        fight, events = step(Fight(), Join(hero("Zuzu"), OTHER), *FIRST)
        await fights.change(db, stored, stored.but(fight=fight), events, 4)

    await erase(database)

    async with database.reading() as db:
        entries = list(await db.scalars(select(tables.log.c.document).order_by(tables.log.c.version)))
    assert ["Zu" in entry for entry in entries] == [False, False, False, True]
    assert str(PERSON) not in "".join(entries)


@pytest.mark.parametrize("with_ids", [True, False], ids=["by id", "as release 1.0.0 logged it"])
async def test_no_event_keeps_the_name_or_the_words_of_someone_erased(database, campaign, with_ids):
    fight, script = Fight(), [
        (Join(hero("Zuzu"), PERSON, Origin(1, PERSON)), FIRST),
        (Enlist(foe()), []),
        (Edit(1, "Zuleica"), []),
        (Attack(1, 2, description="Zum!", free=True), [1, 1, 1]),
        (Attack(2, 1, description="Grr", free=True), [1, 1]),
        (Distract(2, 1, free=True), [1]),
        (UseAbility(2, "Encara", 1, free=True), [1, 1]),
        (Move(1, "Zarpa", free=True), []),
    ]  # fmt: skip
    async with database.writing(1) as db:
        stored = await fights.create(db, campaign, 1, OTHER, fight, [], 1)
        for number, (change, faces) in enumerate(script, 2):
            fight, events = step(fight, change, *faces)
            if not with_ids:
                events = documents.load_events(
                    re.sub(r',"(\w+_id|ids)":\[?\w+\]?', "", documents.dump_events(events))
                )
            stored = await fights.change(db, stored, stored.but(fight=fight), events, number)

    await erase(database)

    async with database.reading() as db:
        logged = "".join(await db.scalars(select(tables.log.c.document)))
    assert "Z" not in logged and "Grr" in logged and "Encara" in logged

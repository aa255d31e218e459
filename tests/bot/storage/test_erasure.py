from sqlalchemy import select

from bot.storage import erasure, fights, tables
from rules import Fight, Join
from rules.events import HandedOver
from tests.rules.builders import FIRST, hero, step

PERSON, OTHER = 10**18 + 1, 10**18 + 2


async def test_a_person_who_is_left_only_in_a_log_is_erased_from_it(database, campaign):
    """They once ran the fight, and their joining was undone; someone else then joined under their name."""
    async with database.writing(1) as db:
        stored = await fights.create(db, campaign, 1, OTHER, Fight(), [HandedOver("Zuleica", PERSON)], 1)
        stored = await fights.change(db, stored, *step(Fight(), Join(hero("Zuzu"), PERSON), *FIRST), 2)
        stored, _ = await fights.undo(db, stored, 3)
        await fights.change(db, stored, *step(Fight(), Join(hero("Zuzu"), OTHER), *FIRST), 4)

        await erasure.erase_person(db, 1, PERSON)

        entries = list(await db.scalars(select(tables.log.c.document).order_by(tables.log.c.version)))
    assert ["Zu" in entry for entry in entries] == [False, False, False, True]
    assert str(PERSON) not in "".join(entries)

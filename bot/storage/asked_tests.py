"""Storage of the Tests asked with `/pedir`. Each is one row with an `AskedTest` as JSON."""

import time

from pydantic import TypeAdapter
from sqlalchemy import Select, delete, insert, select, update

from bot.models.asked_tests import AskedTest
from bot.models.records import Campaign
from bot.storage import campaigns, tables
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import asked_tests

KEPT_DAYS = 30
KEPT_IN_A_CHANNEL = 50

_DOCUMENT = TypeAdapter(AskedTest)


async def create(db: Transaction, campaign: int, channel: int, asked: AskedTest) -> int:
    """Store a new asked Test and return its id.

    It also deletes those older than `KEPT_DAYS`, and the channel's oldest beyond `KEPT_IN_A_CHANNEL`.
    """
    here = asked_tests.c.channel_id == channel
    newest = select(asked_tests.c.id).where(here).order_by(asked_tests.c.id.desc())
    surplus = here & asked_tests.c.id.not_in(newest.limit(KEPT_IN_A_CHANNEL - 1))
    await db.execute(delete(asked_tests).where(surplus | (asked_tests.c.at < _oldest_kept())))
    row = {"campaign_id": campaign, "channel_id": channel, "at": int(time.time()), "document": _dump(asked)}
    db.count_row(str(row["document"]))
    key: int = await db.scalar(insert(asked_tests).values(row).returning(asked_tests.c.id))
    return key


async def find(db: Transaction, channel: int, key: int) -> tuple[AskedTest, Campaign] | None:
    """Read one of a channel's asked Tests, with its campaign. None if it expired or the campaign is gone."""
    query = (
        select(asked_tests.c.document, *campaigns.COLUMNS)
        .join_from(asked_tests, tables.campaigns)
        .where(asked_tests.c.id == key, asked_tests.c.channel_id == channel)
        .where(asked_tests.c.at >= _oldest_kept(), tables.campaigns.c.guild_id != tables.DELETED)
    )
    row = (await db.execute(query)).first()
    return None if row is None else (_DOCUMENT.validate_json(row.document), campaigns.from_row(row))


async def save(db: Transaction, key: int, asked: AskedTest) -> None:
    await db.execute(update(asked_tests).where(asked_tests.c.id == key).values(document=_dump(asked)))


async def erase_person(db: Transaction, campaign_ids: Select[int], person: int) -> None:
    """Erase a person from these campaigns' asked Tests. The others who were asked can still roll."""
    query = select(asked_tests.c.id, asked_tests.c.document).where(
        asked_tests.c.campaign_id.in_(campaign_ids), asked_tests.c.document.contains(str(person))
    )
    for key, document in (await db.execute(query)).all():
        await save(db, key, _DOCUMENT.validate_json(document).without_person(person))


def _dump(asked: AskedTest) -> str:
    return _DOCUMENT.dump_json(asked).decode()


def _oldest_kept() -> int:
    return int(time.time()) - KEPT_DAYS * 24 * 3600

"""Erasing one person from a server, in steps that each hold the writer briefly.

Their id is the last thing to leave a fight, so an erasure that was cut short is finished by asking again.
"""

import operator
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sqlalchemy import ColumnElement, Select, bindparam, delete, exists, select, update

from bot.storage import campaigns, documents, log, tables
from bot.storage.tables import fights, secrets, sheets, snapshots
from bot.storage.transaction import Transaction
from bot.storage.writer import Writer
from rules.anonymity import Trail, without_person
from rules.events import Event

NOBODY = 0
CHARACTERS_AT_A_TIME = 250_000


async def erase_belongings(db: Transaction, guild: int, person: int) -> None:
    """Their sheets, their secret rolls and their place among the GMs."""
    for campaign in await campaigns.of_guild(db, guild):
        if person in campaign.masters.members:
            masters = campaign.masters.model_copy(update={"members": campaign.masters.members - {person}})
            await campaigns.save(db, replace(campaign, masters=masters))
    await db.execute(
        delete(sheets).where(sheets.c.campaign_id.in_(_campaigns(guild)), sheets.c.owner_id == person)
    )
    here = select(fights.c.id).where(fights.c.campaign_id.in_(_campaigns(guild)))
    await db.execute(delete(secrets).where(secrets.c.roller_id == person, secrets.c.fight_id.in_(here)))


async def erase_from_fights(writer: Writer, guild: int, person: int) -> list[int]:
    """Take them out of open fights, and their names out of every fight. Gives the open ones."""
    logged = exists().where(tables.log.c.fight_id == fights.c.id, tables.log.c.document.contains(str(person)))
    involved = (fights.c.gm_id == person) | fights.c.document.contains(str(person)) | logged
    query = select(fights.c.id, fights.c.is_open).where(fights.c.campaign_id.in_(_campaigns(guild)), involved)
    async with writer.database.reading() as db:
        found = (await db.execute(query.order_by(fights.c.id.desc()))).all()
    for fight, _is_open in found:
        # The queue is no channel's, so no move waits behind these.
        run = partial(writer.run, guild, person)
        while await run(partial(_erase_from_states, fight=fight, person=person)):
            pass
        async with writer.database.reading() as db:
            spans = await log.spans(db, fight)
        trail = Trail(person)
        for span in spans:
            trail = await run(partial(_erase_from_log, fight=fight, span=span, trail=trail))
        await run(partial(_erase_id_from_log, fight=fight, trail=trail))
    return [fight for fight, is_open in found if is_open]


def _campaigns(guild: int) -> Select[int]:
    return select(tables.campaigns.c.id).where(tables.campaigns.c.guild_id == guild)


async def _erase_from_states(db: Transaction, fight: int, person: int) -> bool:
    """From the fight and some of its snapshots. True if more remain."""

    def erased(document: str) -> str:
        return documents.dump_fight(without_person(documents.load_fight(document), person))

    row = (await db.execute(select(fights.c.document, fights.c.gm_id).where(fights.c.id == fight))).first()
    if row is None:
        return False
    values = {"document": erased(row.document), "gm_id": NOBODY if row.gm_id == person else row.gm_id}
    await db.execute(update(fights).where(fights.c.id == fight).values(values))
    theirs = update(snapshots).where(snapshots.c.fight_id == fight, snapshots.c.undoable_by == person)
    await db.execute(theirs.values(undoable_by=None))
    room = CHARACTERS_AT_A_TIME
    for kept in await db.execute(select(snapshots).where(snapshots.c.fight_id == fight)):
        document = documents.decompress(kept.compressed)
        if str(person) in document and (new := erased(document)) != document:
            slot = update(snapshots).where(snapshots.c.fight_id == fight, snapshots.c.slot == kept.slot)
            await db.execute(slot.values(compressed=documents.compress(new)))
            if (room := room - len(document)) < 0:
                return True
    return False


async def _erase_from_log(db: Transaction, fight: int, span: tuple[int, int], trail: Trail) -> Trail:
    trail = trail.copy()
    await _rewrite(db, fight, tables.log.c.version.between(*span), trail.follow)
    return trail


async def _erase_id_from_log(db: Transaction, fight: int, trail: Trail) -> None:
    await _rewrite(db, fight, tables.log.c.version.in_(trail.starts), trail.without_id)


async def _rewrite(
    db: Transaction, fight: int, which: ColumnElement[bool], change: Callable[[Event, int], Event]
) -> None:
    table, changed = tables.log, []
    query = select(table.c.version, table.c.document).where(table.c.fight_id == fight, which)
    for version, document in await db.execute(query.order_by(table.c.version)):
        events = documents.load_events(document)
        new = [change(event, version) for event in events]
        if any(map(operator.is_not, new, events)):
            changed.append({"step": version, "document": documents.dump_events(new)})
    if changed:
        await db.execute(
            update(table).where(table.c.fight_id == fight, table.c.version == bindparam("step")), changed
        )

"""Erasing one person's data from a server, in short transactions so that play is not held up.

The person's id is removed from a fight last. So if an erasure is interrupted, asking again still finds the
fight and finishes the work.
"""

import operator
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, delete, exists, select, update

from bot.models.pictures import names_in
from bot.storage import asked_tests, campaigns, characters, documents, journal, log, pictures, players, tables
from bot.storage.engine.transaction import Transaction
from bot.storage.engine.writer import Writer
from bot.storage.entries import EntryCache
from bot.storage.fights import by_id, rewrite
from bot.storage.tables import fights, secrets, sheets, snapshots
from rules.changes.erasure import Trail, without_person
from rules.events import Event

NOBODY = 0
CHARACTERS_AT_A_TIME = 250_000
"""About how much of a fight's snapshots one transaction rewrites, in characters of JSON."""
SECONDS_AT_A_TIME = 0.02
"""How long one transaction may work before it stops taking further fights."""


class Involved(NamedTuple):
    fight: int
    is_open: bool


async def erase_belongings(db: Transaction, guild: int, person: int) -> None:
    """Erase all of a person's data that is outside fights' documents, snapshots and logs."""
    for campaign in await campaigns.of_guild(db, guild):
        if person in campaign.masters.members:
            masters = campaign.masters.model_copy(update={"members": campaign.masters.members - {person}})
            await campaigns.save(db, replace(campaign, masters=masters))
    theirs = delete(sheets).where(sheets.c.campaign_id.in_(_campaigns(guild)), sheets.c.owner_id == person)
    portraits = defaultdict[int, set[str]](set)
    for campaign_id, document in await db.execute(theirs.returning(sheets.c.campaign_id, sheets.c.document)):
        portraits[campaign_id] |= names_in(document)
    for campaign_id, names in portraits.items():
        await pictures.erase(db, campaign_id, names)
    for table in (asked_tests, journal, players):
        await table.erase_person(db, _campaigns(guild), person)
    here = select(fights.c.id).where(fights.c.campaign_id.in_(_campaigns(guild)))
    await db.execute(delete(secrets).where(secrets.c.roller_id == person, secrets.c.fight_id.in_(here)))
    orders = tables.orders
    await db.execute(delete(orders).where(orders.c.owner_id == person, orders.c.fight_id.in_(here)))


async def fights_involving(db: Transaction, guild: int, person: int) -> list[Involved]:
    """List the server's fights that hold the person's id: open ones first, then the most recently played."""
    logged = exists().where(tables.log.c.fight_id == fights.c.id, tables.log.c.document.contains(str(person)))
    involved = (fights.c.gm_id == person) | fights.c.document.contains(str(person)) | logged
    query = select(fights.c.id, fights.c.is_open).where(fights.c.campaign_id.in_(_campaigns(guild)), involved)
    rows = await db.execute(query.order_by(fights.c.is_open.desc(), fights.c.updated_at.desc()))
    return [Involved(*row) for row in rows]


async def leave_fight(db: Transaction, fight: int, person: int) -> None:
    """Erase the person from a fight's present state, but not from its snapshots or log.

    If that gives the turn to someone else, the reminder and deadline restart, and a ping for them is
    scheduled.
    """
    stored = await by_id(db, fight)
    if stored is None:
        return
    after = without_person(stored.fight, person)
    if stored.is_open:
        # Passing the turn may skip a stunned character, whose conditions then count down on their sheet.
        command = characters.Command(db, journal.Author(NOBODY, stored.channel), EntryCache(db))
        after = (await characters.after_step(command, stored, after, ()))[0].fight
    characters.call_next(db, stored.fight, rewrite(db, stored, after))
    if stored.gm == person:
        await db.execute(update(fights).where(fights.c.id == fight).values(gm_id=NOBODY))


async def erase_from_fights(
    writer: Writer, guild: int, person: int, ids: Sequence[int]
) -> AsyncIterator[int]:
    """Erase the person from these fights, with their snapshots and logs. Yields the count done so far."""
    done = 0
    while done < len(ids):
        # These writes queue under the person's id, not a channel's, so that no move waits behind them.
        small = await writer.run(guild, person, partial(_erase_from_small, ids=ids[done:], person=person))
        if not small:
            await _erase_from_large(writer, guild, ids[done], person)
        done += small or 1
        yield done


async def _erase_from_small(db: Transaction, ids: Sequence[int], person: int) -> int:
    """Erase the person from the first few fights in one transaction, and return how many are finished.

    It stops after `SECONDS_AT_A_TIME`, or at a fight that is too large for one transaction.
    """
    until = time.monotonic() + SECONDS_AT_A_TIME
    for done, fight in enumerate(ids):
        if done and time.monotonic() > until:
            return done
        spans = await log.spans(db, fight)
        if len(spans) > 1 or await _erase_from_states(db, fight, person):
            return done
        for span in spans:
            await _erase_id_from_log(db, fight, await _erase_from_log(db, fight, span, Trail(person)))
    return len(ids)


async def _erase_from_large(writer: Writer, guild: int, fight: int, person: int) -> None:
    """Erase the person from one fight in several transactions: its snapshots first, then its log."""
    run = partial(writer.run, guild, person)
    while await run(partial(_erase_from_states, fight=fight, person=person)):
        pass
    async with writer.database.reading() as db:
        spans = await log.spans(db, fight)
    trail = Trail(person)
    for span in spans:
        trail = await run(partial(_erase_from_log, fight=fight, span=span, trail=trail))
    await run(partial(_erase_id_from_log, fight=fight, trail=trail))


def _campaigns(guild: int) -> Select[int]:
    return select(tables.campaigns.c.id).where(tables.campaigns.c.guild_id == guild)


async def _erase_from_states(db: Transaction, fight: int, person: int) -> bool:
    """Erase the person from a fight and from some of its snapshots. Returns whether more snapshots remain."""

    def erased(document: str) -> str:
        return documents.dump_fight(without_person(documents.load_fight(document), person))

    await leave_fight(db, fight, person)
    room, changed = CHARACTERS_AT_A_TIME, []
    for kept in await db.execute(select(snapshots).where(snapshots.c.fight_id == fight)):
        document = documents.decompress(kept.compressed)
        new = erased(document) if str(person) in document else document
        if new != document:
            room -= len(document)
        if new != document or kept.undoable_by == person:
            undoable_by = None if kept.undoable_by == person else kept.undoable_by
            changed.append(
                {"place": kept.slot, "compressed": documents.compress(new), "undoable_by": undoable_by}
            )
        if room < 0:
            break
    if changed:
        slot = update(snapshots).where(snapshots.c.fight_id == fight, snapshots.c.slot == bindparam("place"))
        await db.execute(slot, changed)
    return room < 0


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

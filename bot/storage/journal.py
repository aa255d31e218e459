"""The journal, which has a row for each sheet that a command concerned.

A row belongs either to a fight's step or to an *entry*: a command between fights, or a fight's end. Undo
reverses rows, and the diary shows the entries. Rows outlive their sheet, so that an undo knows when one of
its characters was deleted.
"""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Row, Select, bindparam, delete, exists, func, insert, select, update

from bot.models.journal import NO_CHANGE, FightVersion, Heading, JournalEntry, Record
from bot.storage.engine.prepared import Prepared
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import journal, snapshots
from rules.model.items import Item
from rules.model.state_changes import StateChange, Swap

KEPT_ENTRIES = 2000
_ERASED_ITEM = (Swap(None, Item("?", 1)),)


class Author(NamedTuple):
    """Who used a command, and where."""

    user: int
    channel: int


class Line(NamedTuple):
    """One sheet's part of a step or an entry, ready to be stored."""

    sheet: int
    owner: int
    record: Record = Record()


@dataclass(frozen=True, kw_only=True)
class _Document(Record):
    format: Literal[2]
    heading: Heading | None = None


_DOCUMENT = TypeAdapter(_Document)
_APPEND = Prepared(insert(journal).inline(), [c.name for c in journal.c if c is not journal.c.id])
_LAST_ENTRY = Prepared(
    select(func.max(journal.c.entry).label("entry")).where(journal.c.campaign_id == bindparam("campaign"))
)


def add_step(
    db: Transaction, campaign: int, author: Author, step: FightVersion, lines: Sequence[Line]
) -> None:
    _append(db, campaign, author, lines, None, fight_id=step[0], step=step[1], entry=None)


async def add_entry(
    db: Transaction,
    campaign: int,
    author: Author,
    heading: Heading,
    lines: Sequence[Line],
    fight: int | None = None,
) -> int:
    """Record an entry, and return its number. `fight` is the one whose end it tells, if any."""
    number: int = ((await db.first(_LAST_ENTRY, {"campaign": campaign})).entry or 0) + 1
    if number > KEPT_ENTRIES:
        await _trim(db, campaign, number - KEPT_ENTRIES)
    _append(db, campaign, author, lines or [Line(0, 0)], heading, fight_id=fight, step=None, entry=number)
    return number


def _append(
    db: Transaction,
    campaign: int,
    author: Author,
    lines: Sequence[Line],
    heading: Heading | None,
    **part_of: int | None,
) -> None:
    shared = {"campaign_id": campaign, "user_id": author.user, "channel_id": author.channel, **part_of}
    for sheet, owner, record in lines:
        db.count_row(document := _dump(_Document(format=2, heading=heading, **vars(record))))
        row = {"sheet_id": sheet, "owner_id": owner, "at": int(time.time()), "document": document}
        db.queue(_APPEND, {**shared, **row, "undone": None if record.change.is_empty else False})


def _dump(document: _Document) -> str:
    return _DOCUMENT.dump_json(document, exclude_defaults=True).decode()


async def _trim(db: Transaction, campaign: int, entry: int) -> None:
    """Delete an entry and the rows before it, except those of a step that can still be undone."""
    its = journal.c.campaign_id == campaign
    last = (
        select(func.max(journal.c.id)).where(its, journal.c.entry <= entry).correlate(None).scalar_subquery()
    )
    undoable = exists().where(
        snapshots.c.fight_id == journal.c.fight_id, snapshots.c.version == journal.c.step
    )
    await db.execute(delete(journal).where(its, journal.c.entry.is_(None), journal.c.id < last, ~undoable))
    await db.execute(delete(journal).where(its, journal.c.entry <= entry))


async def close_fight(db: Transaction, fight: int) -> None:
    """Delete the rows of a fight's steps, except each sheet's last, which `are_latest` needs."""
    its = (journal.c.fight_id == fight, journal.c.step.is_not(None))
    last = select(func.max(journal.c.id)).where(*its).group_by(journal.c.sheet_id).correlate(None)
    await db.execute(delete(journal).where(*its, journal.c.id.not_in(last)))


async def take_step(db: Transaction, step: FightVersion) -> dict[int, StateChange]:
    """Delete the rows of a step that is being undone, and return its changes by sheet id.

    The entry that told of the fight's end goes too, since any undo leaves the fight open.
    """
    its = (journal.c.fight_id == step[0], (journal.c.step == step[1]) | journal.c.step.is_(None))
    found = await db.execute(delete(journal).where(*its).returning(journal))
    return {row.sheet_id: _DOCUMENT.validate_json(row.document).change for row in found if row.step}


async def entry(db: Transaction, campaign: int, number: int) -> JournalEntry | None:
    query = select(journal).where(*_is_entry(campaign, number)).order_by(journal.c.id)
    rows = (await db.execute(query)).all()
    return _entry_of(rows) if rows else None


async def newest_by(db: Transaction, campaign: int, author: Author) -> JournalEntry | None:
    """A person's newest entry in a channel that changed a state and has not been undone."""
    theirs = (journal.c.user_id == author.user, journal.c.channel_id == author.channel, ~journal.c.undone)
    number = await db.scalar(
        select(func.max(journal.c.entry)).where(journal.c.campaign_id == campaign, *theirs)
    )
    return None if number is None else await entry(db, campaign, number)


async def page(
    db: Transaction, campaign: int, sheet: int | None, *, before: int | None, entries: int, sheets: int
) -> list[JournalEntry]:
    """Read the newest entries below the number `before`, of a campaign or of one sheet.

    It reads at most `entries` of them, each with at most `sheets` records.
    """
    its = [journal.c.campaign_id == campaign, journal.c.entry < before if before else journal.c.entry > 0]
    its += [journal.c.sheet_id == sheet] if sheet else []
    newest = select(journal.c.entry).where(*its).distinct().order_by(journal.c.entry.desc()).limit(entries)
    counted = select(journal.c.entry, func.count(), func.min(journal.c.id))
    counted = counted.where(*its, journal.c.entry.in_(newest.correlate(None))).group_by(journal.c.entry)
    sizes = {number: (count, first) for number, count, first in await db.execute(counted)}
    # An entry's rows are inserted in one batch, so its first few have ids just above the lowest.
    near = [first + step for _count, first in sizes.values() for step in range(sheets)]
    query = select(journal).where(journal.c.id.in_(near), journal.c.entry.in_(sizes), *its)
    rows = await db.execute(query.order_by(journal.c.entry.desc(), journal.c.id))
    found = (_entry_of(list(group)) for _number, group in groupby(rows, lambda row: row.entry))
    return [replace(each, left_out=sizes[each.number][0] - len(each.records)) for each in found]


def _entry_of(rows: Sequence[Row[*tuple[Any, ...]]]) -> JournalEntry:
    first, records = rows[0], {row.sheet_id: _DOCUMENT.validate_json(row.document) for row in rows}
    heading, is_undone = records[first.sheet_id].heading or Heading(), any(row.undone for row in rows)
    return JournalEntry(first.entry, first.user_id, first.at, is_undone, heading, records)


async def are_latest(db: Transaction, number: int, sheets: Collection[int]) -> bool:
    """Whether an entry is the latest change, not counting undone ones, of each of these sheets."""
    standing = (journal.c.sheet_id.in_(list(sheets)), ~journal.c.undone)
    latest = select(func.max(journal.c.id)).where(*standing).group_by(journal.c.sheet_id).correlate(None)
    return set(await db.scalars(select(journal.c.entry).where(journal.c.id.in_(latest)))) == {number}


async def mark_undone(db: Transaction, campaign: int, number: int) -> None:
    await db.execute(update(journal).where(*_is_entry(campaign, number)).values(undone=True))


def _is_entry(campaign: int, number: int) -> tuple[ColumnElement[bool], ...]:
    return journal.c.campaign_id == campaign, journal.c.entry == number


async def erase_person(db: Transaction, campaigns: Select[int], person: int) -> None:
    """Empty the records of a person's characters, and remove their id and topics from the commands they used.

    A record of a change to a bag keeps a nameless item, because items go back all or not at all.
    """
    has_topic = (journal.c.user_id == person) & journal.c.document.contains('"topic":')
    here, changed = journal.c.campaign_id.in_(campaigns), []
    for row in await db.execute(select(journal).where(here, (journal.c.owner_id == person) | has_topic)):
        document = _DOCUMENT.validate_json(row.document)
        if row.owner_id == person:
            change = replace(NO_CHANGE, bag=_ERASED_ITEM if document.change.bag else ())
            document = _Document(change, format=2, heading=document.heading)
        if row.user_id == person and document.heading:
            document = replace(document, heading=replace(document.heading, topic=""))
        changed.append({"row": row.id, "document": _dump(document)})
    if changed:
        await db.execute(update(journal).where(journal.c.id == bindparam("row")), changed)
    for column in (journal.c.owner_id, journal.c.user_id):
        await db.execute(update(journal).where(here, column == person).values({column: 0}))

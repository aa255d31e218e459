"""The journal, which has a row for each sheet that a command changed.

A row belongs either to a fight's step or to an *entry*, which is one command between fights. Rows outlive
their sheet, so that an undo knows when one of its characters was deleted.
"""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Row, Select, bindparam, delete, exists, func, insert, select, update

from bot.models.journal import Deed, FightVersion, JournalEntry
from bot.storage.engine.prepared import Prepared
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import journal, snapshots
from rules.model.character import CharacterState
from rules.model.state_changes import StateChange

KEPT_ENTRIES = 2000


class Author(NamedTuple):
    """Who used a command, and where."""

    user: int
    channel: int


class Line(NamedTuple):
    """One sheet's change, ready to be recorded."""

    sheet: int
    owner: int
    change: StateChange


@dataclass(frozen=True)
class _Document:
    format: Literal[2]
    change: StateChange
    deed: Deed | None = None


_DOCUMENT = TypeAdapter(_Document)
_APPEND = Prepared(insert(journal).inline(), [c.name for c in journal.c if c is not journal.c.id])
_LAST_ENTRY = Prepared(
    select(func.max(journal.c.entry).label("entry")).where(journal.c.campaign_id == bindparam("campaign"))
)
_NO_CHANGE = StateChange.between(CharacterState(1, 1), CharacterState(1, 1))


def add_step(
    db: Transaction, campaign: int, author: Author, step: FightVersion, lines: Sequence[Line]
) -> None:
    _append(db, campaign, author, lines, None, fight_id=step[0], step=step[1], entry=None)


async def add_entry(db: Transaction, campaign: int, author: Author, deed: Deed, lines: Sequence[Line]) -> int:
    """Record a command between fights, and return its entry's number. The oldest entry may be trimmed."""
    number: int = ((await db.first(_LAST_ENTRY, {"campaign": campaign})).entry or 0) + 1
    if number > KEPT_ENTRIES:
        await _trim(db, campaign, number - KEPT_ENTRIES)
    _append(db, campaign, author, lines, deed, fight_id=None, step=None, entry=number)
    return number


def _append(
    db: Transaction,
    campaign: int,
    author: Author,
    lines: Sequence[Line],
    deed: Deed | None,
    **part_of: int | None,
) -> None:
    shared = {"campaign_id": campaign, "user_id": author.user, "channel_id": author.channel, **part_of}
    shared |= {"at": int(time.time()), "undone": False}
    for sheet, owner, change in lines:
        db.count_row(document := _dump(change, deed))
        db.put_off(_APPEND, {**shared, "sheet_id": sheet, "owner_id": owner, "document": document})


def _dump(change: StateChange, deed: Deed | None) -> str:
    return _DOCUMENT.dump_json(_Document(2, change, deed), exclude_defaults=True).decode()


async def _trim(db: Transaction, campaign: int, entry: int) -> None:
    """Delete an entry and the rows before it, except those of a step that can still be undone."""
    its = journal.c.campaign_id == campaign
    last = select(func.max(journal.c.id)).where(its, journal.c.entry == entry).correlate(None)
    undoable = exists().where(
        snapshots.c.fight_id == journal.c.fight_id, snapshots.c.version == journal.c.step
    )
    await db.execute(delete(journal).where(its, journal.c.id <= last.scalar_subquery(), ~undoable))


async def close_fight(db: Transaction, fight: int) -> None:
    """Delete the rows of a fight that can no longer be undone, except each sheet's last, for `are_latest`."""
    its = journal.c.fight_id == fight
    last = select(func.max(journal.c.id)).where(its).group_by(journal.c.sheet_id).correlate(None)
    await db.execute(delete(journal).where(its, journal.c.id.not_in(last)))


async def take_step(db: Transaction, step: FightVersion) -> dict[int, StateChange]:
    """Delete the rows of a step that is being undone, and return its changes by sheet id."""
    rows = delete(journal).where(journal.c.fight_id == step[0], journal.c.step == step[1])
    found = await db.execute(rows.returning(journal.c.sheet_id, journal.c.document))
    return {sheet: _DOCUMENT.validate_json(document).change for sheet, document in found}


async def entry(db: Transaction, campaign: int, number: int) -> JournalEntry | None:
    return _entry_of((await db.execute(select(journal).where(*_is_entry(campaign, number)))).all())


async def newest_by(db: Transaction, campaign: int, author: Author) -> JournalEntry | None:
    """A person's newest entry in a channel that has not been undone."""
    theirs = (journal.c.user_id == author.user, journal.c.channel_id == author.channel, ~journal.c.undone)
    number = await db.scalar(
        select(func.max(journal.c.entry)).where(journal.c.campaign_id == campaign, *theirs)
    )
    return None if number is None else await entry(db, campaign, number)


def _entry_of(rows: Sequence[Row[*tuple[Any, ...]]]) -> JournalEntry | None:
    if not rows:
        return None
    documents = {
        row.sheet_id: _DOCUMENT.validate_json(row.document) for row in sorted(rows, key=lambda r: r.id)
    }
    first, changes = rows[0], {sheet: document.change for sheet, document in documents.items()}
    deed = next((document.deed for document in documents.values() if document.deed), Deed())
    return JournalEntry(first.entry, first.user_id, first.at, bool(first.undone), deed, changes)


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
    """Empty the rows of a person's characters, and remove their id from the commands that they used."""
    here = update(journal).where(journal.c.campaign_id.in_(campaigns))
    emptied: Mapping[str, object] = {"owner_id": 0, "document": _dump(_NO_CHANGE, None)}
    await db.execute(here.where(journal.c.owner_id == person).values(emptied))
    await db.execute(here.where(journal.c.user_id == person).values(user_id=0))

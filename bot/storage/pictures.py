"""Storage of uploaded maps and portraits.

Documents refer to a picture by its name, and no count of references is kept. Instead `sweep` searches the
campaign's documents, and deletes the pictures that none of them names.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    ScalarSelect,
    Select,
    delete,
    exists,
    func,
    select,
    text,
    union_all,
)

from bot.models.encounters import EncounterEntry
from bot.models.pictures import PREFIX, name_of, names_in
from bot.models.records import StoredFight
from bot.storage.engine.prepared import Prepared
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import entries, fights, pictures, sheets, snapshot_pictures, snapshots

_EXPORT_OVERHEAD = 60
"""The most bytes that an export adds to a picture's base64: its name, punctuation and indentation."""
_STORED_SIZE = func.length(pictures.c.data, type_=pictures.c.campaign_id.type)
_EXPORTED_SIZE = (_STORED_SIZE + 2) // 3 * 4 + _EXPORT_OVERHEAD

# Raw SQL, because both databases accept these upserts, whereas SQLAlchemy needs a statement for each.
_KEEP = Prepared(
    text(
        "INSERT INTO snapshot_pictures (fight_id, name, depth) VALUES (:fight, :name, :depth) "
        "ON CONFLICT (fight_id, name) DO UPDATE SET depth = excluded.depth"
    ),
    key=["fight", "name"],
)
_PUT = Prepared(
    text(
        "INSERT INTO pictures (campaign_id, name, data) VALUES (:campaign, :name, :data) "
        "ON CONFLICT (name, campaign_id) DO NOTHING"
    ),
    key=["campaign", "name"],
)


async def put(db: Transaction, campaign: int, data: bytes) -> str:
    """Store a picture that was already reduced, unless the campaign has it, and return its name.

    The caller must next write the document that names the picture, and only then check the campaign's size,
    because that check may delete the pictures that no document names.
    """
    name = name_of(data)
    db.queue(_PUT, {"campaign": campaign, "name": name, "data": data})
    return name


async def named(db: Transaction, names: Collection[str]) -> dict[str, bytes]:
    """Read pictures by name, leaving out any that do not exist.

    It takes no campaign: a name is a hash of the bytes, so every campaign's copy is the same.
    """
    other = pictures.alias()
    first = select(func.min(other.c.campaign_id)).where(other.c.name == pictures.c.name).scalar_subquery()
    return await _read(db, pictures.c.name.in_(names), pictures.c.campaign_id == first)


async def for_export(db: Transaction, campaign: int) -> dict[str, bytes]:
    """Read the pictures of a campaign's sheets and live entries. Fights are not exported, nor are theirs."""
    names = await _names_in(db, *_saved_documents(campaign, ~entries.c.retired))
    return await _read(db, pictures.c.campaign_id == campaign, pictures.c.name.in_(names))


def exported_size(campaign: int | BindParameter[int]) -> ScalarSelect[int]:
    """A subquery for the bytes that a campaign's pictures take in an export. It is NULL if there are none."""
    return select(func.sum(_EXPORTED_SIZE)).where(pictures.c.campaign_id == campaign).scalar_subquery()


class Usage(NamedTuple):
    """The bytes that a campaign's pictures take in an export, by what keeps them. Each counts once."""

    encounters: int
    """The maps and portraits of saved encounters."""
    portraits: int
    """Those of sheets and creatures."""
    open_fights: int
    """Pictures that only open fights have."""
    channels: list[int]
    """The channels of those fights, starting with the one that has been idle longest."""


async def usage(db: Transaction, campaign: int) -> Usage:
    rows = await db.execute(select(pictures.c.name, _EXPORTED_SIZE).where(pictures.c.campaign_id == campaign))
    uncounted = dict(rows.all())

    def count(names: set[str]) -> int:
        return sum(uncounted.pop(name, 0) for name in names)

    of_entries, of_sheets = _saved_documents(campaign, ~entries.c.retired)
    is_encounter = entries.c.kind == EncounterEntry.kind.code
    portraits = count(await _names_in(db, of_entries.where(~is_encounter), of_sheets))
    encounters = count(await _names_in(db, of_entries.where(is_encounter)))
    open_fights = await db.execute(
        select(fights.c.channel_id, fights.c.document)
        .where(fights.c.campaign_id == campaign, fights.c.is_open, fights.c.document.contains(PREFIX))
        .order_by(fights.c.updated_at, fights.c.id)
    )
    held = {channel: names_in(document) & uncounted.keys() for channel, document in open_fights}
    channels = [channel for channel, names in held.items() if names]
    return Usage(encounters, portraits, sum(map(count, held.values())), channels)


def keep_for_undo(db: Transaction, before: StoredFight, after: StoredFight) -> None:
    """Record the pictures that a step took out of a fight, since the step's snapshot still names them."""
    if PREFIX in before.document:
        for name in names_in(before.document) - names_in(after.document):
            db.queue(_KEEP, {"fight": before.id, "name": name, "depth": after.depth})


async def sweep(db: Transaction, campaign: int, *, for_room: bool = False) -> None:
    """Delete the campaign's pictures that nothing refers to.

    A fight keeps its pictures while it is open or its end can be undone. `for_room` also deletes those that
    only a retired entry names or only an undo could bring back, since nobody could otherwise free their room.
    """
    stored = set(await db.scalars(select(pictures.c.name).where(pictures.c.campaign_id == campaign)))
    if not stored:
        return
    ours, has_snapshots = (
        fights.c.campaign_id == campaign,
        exists().where(snapshots.c.fight_id == fights.c.id),
    )
    played = select(fights.c.document).where(ours, fights.c.document.contains(PREFIX))
    if for_room:
        holders = [*_saved_documents(campaign, ~entries.c.retired), played.where(fights.c.is_open)]
    else:
        undoable = select(snapshot_pictures.c.name).join_from(snapshot_pictures, fights)
        holders = [
            *_saved_documents(campaign),
            played.where(fights.c.is_open | has_snapshots),
            undoable.where(ours, has_snapshots.where(snapshots.c.depth <= snapshot_pictures.c.depth)),
        ]
    await _delete(db, campaign, stored - await _names_in(db, *holders))


async def erase(db: Transaction, campaign: int, names: Collection[str]) -> None:
    """Delete the portraits of erased sheets, even if fights name them, unless a sheet or an entry does."""
    await _delete(db, campaign, set(names) - await _names_in(db, *_saved_documents(campaign)))


def _saved_documents(campaign: int, *which_entries: ColumnElement[bool]) -> list[Select[str]]:
    """Queries for the entries and the sheets that name a picture."""
    of_entries, of_sheets = (
        select(table.c.document).where(table.c.campaign_id == campaign, table.c.document.contains(PREFIX))
        for table in (entries, sheets)
    )
    return [of_entries.where(*which_entries), of_sheets]


async def _names_in(db: Transaction, *documents: Select[str]) -> set[str]:
    return set[str]().union(*map(names_in, await db.scalars(union_all(*documents))))


async def _read(db: Transaction, *which: ColumnElement[bool]) -> dict[str, bytes]:
    rows = await db.execute(select(pictures.c.name, pictures.c.data).where(*which).order_by(pictures.c.name))
    return {row.name: row.data for row in rows}


async def _delete(db: Transaction, campaign: int, names: Collection[str]) -> None:
    if names:
        await db.execute(
            delete(pictures).where(pictures.c.campaign_id == campaign, pictures.c.name.in_(names))
        )

"""Storage of players' sheets.

Change a sheet's state through `characters.write`, which also shows it in the open fights that hold it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, select, update

from bot.models.compendium import Compendium, Shelf
from bot.models.powers import PowerEntry
from bot.models.records import StoredSheet
from bot.models.sheets import SheetEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import WeaponEntry
from bot.storage import entries, players, states
from bot.storage.engine.prepared import Prepared
from bot.storage.engine.transaction import Transaction
from bot.storage.size import require_room
from bot.storage.tables import sheets
from rules.model.character import CharacterState
from rules.model.items import Bag
from rules.model.names import key

_SELECT = select(sheets, states.FIGHTS_OF_SHEET, players.USUAL_GM).order_by(sheets.c.id)
_OF_CAMPAIGN = _SELECT.where(sheets.c.campaign_id == bindparam("campaign"))
_OF_OWNER = _OF_CAMPAIGN.where(sheets.c.owner_id == bindparam("owner"))
_BY_IDS = _SELECT.where(sheets.c.id.in_(bindparam("sheets", expanding=True)))
_SET_STATE = Prepared(update(sheets).where(sheets.c.id == bindparam("sheet")), ["state"], key=["sheet"])


def _from_row(row: Row[*tuple[Any, ...]]) -> StoredSheet:
    return StoredSheet(
        row.id,
        row.owner_id,
        entries.parse(SheetEntry, row.document),
        states.load(row.state),
        row.is_current,
        row.companion,
        states.open_fights(row.fights),
        row.usual_gm,
        row.away,
    )


async def of_campaign(db: Transaction, campaign: int) -> list[StoredSheet]:
    return list(map(_from_row, await db.execute(_OF_CAMPAIGN, {"campaign": campaign})))


async def of_owner(db: Transaction, campaign: int, owner: int) -> list[StoredSheet]:
    return list(map(_from_row, await db.execute(_OF_OWNER, {"campaign": campaign, "owner": owner})))


async def listed(db: Transaction, ids: Sequence[int]) -> list[StoredSheet]:
    """Read sheets by id in one query, leaving out any that were deleted."""
    return list(map(_from_row, await db.execute(_BY_IDS, {"sheets": ids}))) if ids else []


async def by_ids(db: Transaction, ids: Sequence[int]) -> dict[int, StoredSheet]:
    return {sheet.id: sheet for sheet in await listed(db, ids)}


async def by_id(db: Transaction, sheet: int) -> StoredSheet | None:
    return (await by_ids(db, [sheet])).get(sheet)


async def maximums(db: Transaction, campaign: int, batch: Sequence[SheetEntry]) -> list[int]:
    """Compute the maximum HP of each sheet in `batch`, with the campaign's current Traits."""
    compendium = Compendium()
    if any(entry.traits for entry in batch):
        traits = await entries.shelves(db, campaign, [TraitEntry])
        compendium = Compendium({WeaponEntry: Shelf(), PowerEntry: Shelf(), **traits})
    return list(map(compendium.max_hp, batch))


def _values(entry: SheetEntry) -> dict[str, object]:
    return {"key": key(entry.name), "document": entry.model_dump_json()}


async def create(
    db: Transaction, campaign: int, owner: int, entry: SheetEntry, *, companion: bool = False, bag: Bag = ()
) -> StoredSheet:
    """Store a new sheet at full HP. It becomes its owner's current sheet, unless it is a companion."""
    (maximum,) = await maximums(db, campaign, [entry])
    state = CharacterState(maximum, maximum, bag=bag)
    values = _values(entry) | {"campaign_id": campaign, "owner_id": owner, "state": states.dump(state)}
    values |= {"is_current": not companion, "companion": companion}
    db.count_row(str(values["document"]))
    others = sheets.alias()
    has_others = select(others.c.id).where(
        others.c.campaign_id == campaign, others.c.owner_id == owner, others.c.key != values["key"]
    )
    statement = insert(sheets).values(values).returning(sheets.c.id, has_others.exists().label("has_others"))
    row = (await db.execute(statement)).one()
    created = StoredSheet(row.id, owner, entry, state, not companion, companion)
    if row.has_others and not companion:
        await make_current(db, campaign, created)
    await require_room(db, campaign)
    return created


async def add_all(db: Transaction, campaign: int, batch: Sequence[StoredSheet]) -> None:
    """Store imported sheets under new ids. Each one's maximum HP is recomputed, and its HP capped at that."""
    rows = [
        _values(s.entry)
        | {"state": states.dump(s.state.but(hp=min(s.state.hp, maximum), own_max_hp=maximum))}
        | {"campaign_id": campaign, "owner_id": s.owner}
        | {"is_current": s.is_current, "companion": s.is_companion, "away": s.is_away}
        for s, maximum in zip(batch, await maximums(db, campaign, [s.entry for s in batch]), strict=True)
    ]
    if rows:
        await db.execute(insert(sheets), rows)
        await require_room(db, campaign)


async def set_companion(db: Transaction, sheet: int, companion: bool) -> None:
    """Mark or unmark a sheet as a companion. A marked sheet stops being its owner's current one."""
    values = {"companion": companion} | ({"is_current": False} if companion else {})
    await db.execute(update(sheets).where(sheets.c.id == sheet).values(values))


async def set_away(db: Transaction, ids: Sequence[int], is_away: bool) -> None:
    if ids:
        await db.execute(update(sheets).where(sheets.c.id.in_(ids)).values(away=is_away))


async def make_current(db: Transaction, campaign: int, sheet: StoredSheet) -> None:
    owned = update(sheets).where(sheets.c.campaign_id == campaign, sheets.c.owner_id == sheet.owner)
    await db.execute(owned.values(is_current=sheets.c.id == sheet.id))


async def rewrite(db: Transaction, campaign: int, sheet: int, entry: SheetEntry) -> None:
    await db.execute(update(sheets).where(sheets.c.id == sheet).values(_values(entry)))
    await require_room(db, campaign)


async def rewrite_all(db: Transaction, batch: Mapping[int, SheetEntry]) -> None:
    """Replace the entries of several sheets, given by sheet id. The caller checks the campaign's size."""
    if batch:
        rows = [_values(entry) | {"sheet": sheet} for sheet, entry in batch.items()]
        await db.execute(update(sheets).where(sheets.c.id == bindparam("sheet")), rows)


def put_state(db: Transaction, sheet: int, state: CharacterState) -> None:
    """Queue the write of a sheet's state, to be sent with the step's. Only `characters.write` may call it."""
    db.queue(_SET_STATE, {"state": states.dump(state), "sheet": sheet})
    db.drop_prefetched(sheet)


async def remove(db: Transaction, sheet: int) -> None:
    await db.execute(delete(sheets).where(sheets.c.id == sheet))

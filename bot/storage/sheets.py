"""Players' sheets."""

from collections.abc import Sequence

from sqlalchemy import delete, insert, select, update

from bot.models.records import StoredSheet
from bot.models.sheets import SheetEntry
from bot.storage.tables import sheets
from bot.storage.transaction import Transaction
from rules.names import key


async def of_campaign(db: Transaction, campaign: int) -> list[StoredSheet]:
    rows = await db.execute(select(sheets).where(sheets.c.campaign_id == campaign).order_by(sheets.c.id))
    return [
        StoredSheet(
            row.id, row.owner_id, SheetEntry.model_validate_json(row.document), row.hp, row.is_current
        )
        for row in rows
    ]


def _values(entry: SheetEntry) -> dict[str, object]:
    return {"key": key(entry.name), "document": entry.model_dump_json()}


async def create(db: Transaction, campaign: int, owner: int, entry: SheetEntry) -> StoredSheet:
    """The new sheet becomes its owner's current one."""
    values = _values(entry) | {"campaign_id": campaign, "owner_id": owner, "is_current": True}
    created = StoredSheet(
        (await db.execute(insert(sheets).values(values).returning(sheets.c.id))).scalar_one(),
        owner,
        entry,
        None,
        True,
    )
    await make_current(db, campaign, created)
    return created


async def add_all(db: Transaction, campaign: int, batch: Sequence[StoredSheet]) -> None:
    """Store sheets as they are, under new ids."""
    rows = [
        _values(s.entry)
        | {"campaign_id": campaign, "owner_id": s.owner, "hp": s.hp, "is_current": s.is_current}
        for s in batch
    ]
    if rows:
        await db.execute(insert(sheets), rows)


async def make_current(db: Transaction, campaign: int, sheet: StoredSheet) -> None:
    owned = update(sheets).where(sheets.c.campaign_id == campaign, sheets.c.owner_id == sheet.owner)
    await db.execute(owned.values(is_current=sheets.c.id == sheet.id))


async def rewrite(db: Transaction, sheet: int, entry: SheetEntry) -> None:
    await db.execute(update(sheets).where(sheets.c.id == sheet).values(_values(entry)))


def _stored(hp: int, maximum: int) -> int | None:
    return None if hp >= maximum else hp


async def set_hp(db: Transaction, sheet: int, hp: int, maximum: int, *, only_from: int | None = None) -> None:
    statement = update(sheets).where(sheets.c.id == sheet).values(hp=_stored(hp, maximum))
    if only_from is not None:
        statement = statement.where(sheets.c.hp == _stored(only_from, maximum))
    await db.execute(statement)


async def remove(db: Transaction, sheet: int) -> None:
    await db.execute(delete(sheets).where(sheets.c.id == sheet))

"""A campaign's entries, of every kind."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, insert, select

from bot.models.compendium import Compendium
from bot.models.entries import Entry
from bot.models.kinds import BY_CODE
from bot.storage import documents
from bot.storage.size import require_room
from bot.storage.tables import entries
from bot.storage.transaction import Transaction
from rules.names import key


async def compendium(db: Transaction, campaign: int) -> Compendium:
    found = Compendium()
    for row in await db.execute(select(entries).where(entries.c.campaign_id == campaign)):
        shelf = found.shelf(BY_CODE[row.kind])
        (shelf.retired if row.retired else shelf.live)[row.key] = documents.load_entry(
            BY_CODE[row.kind], row.document
        )
    return found


async def put(db: Transaction, campaign: int, batch: Sequence[Entry], *, retired: bool = False) -> None:
    """Add entries of one kind, in place of any with the same names."""
    if not batch:
        return
    await remove(db, campaign, batch)
    shared = {"campaign_id": campaign, "kind": batch[0].kind.code, "retired": retired}
    await db.execute(
        insert(entries), [shared | {"key": key(e.name), "document": e.model_dump_json()} for e in batch]
    )
    await require_room(db, campaign)


async def remove(db: Transaction, campaign: int, batch: Sequence[Entry]) -> None:
    """Delete entries of one kind."""
    if batch:
        named: ColumnElement[bool] = entries.c.key.in_([key(entry.name) for entry in batch])
        await db.execute(
            delete(entries).where(
                entries.c.campaign_id == campaign, entries.c.kind == batch[0].kind.code, named
            )
        )

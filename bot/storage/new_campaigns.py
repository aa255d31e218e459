"""Making a campaign: from the starter set, or from an export."""

import json
from functools import cache
from pathlib import Path

from sqlalchemy import insert

from bot.models.archive import LIVE, RETIRED, Archive
from bot.models.pictures import imported
from bot.models.records import Campaign, StoredSheet
from bot.storage import campaigns, pictures, sheets, tables
from bot.storage.engine.transaction import Transaction
from bot.storage.size import require_room
from rules.model.names import key, unused

DEFAULT_NAME = "Padrão"


@cache
def starter() -> Archive:
    """Load the starter set, the entries with which a new campaign begins."""
    data = json.loads(Path(__file__).parents[1].joinpath("models", "starter.json").read_bytes())
    return Archive.model_validate(data | {"nome": DEFAULT_NAME})


async def found(
    db: Transaction, guild: int, name: str, archive: Archive, *, is_default: bool = False
) -> Campaign:
    """Create a campaign with an archive's preferences, entries, sheets and pictures."""
    campaign = await campaigns.create(db, guild, name, archive.preferences, is_default=is_default)
    # All kinds of entry go in a single insert, since a server's first command waits for this.
    rows = {
        (entry.kind.code, key(entry.name)): {
            "document": entry.document(),
            "retired": listed in RETIRED,
        }
        for listed in LIVE | RETIRED
        for entry in archive.entries(listed)
    }
    if rows:
        await db.execute(
            insert(tables.entries),
            [
                row | {"campaign_id": campaign.id, "kind": kind, "key": name}
                for (kind, name), row in rows.items()
            ],
        )
    await sheets.add_all(db, campaign.id, _sheets_of(archive))
    # Pictures come last, since one that no document names yet may be deleted to make room.
    for picture in imported(archive.pictures):
        await pictures.put(db, campaign.id, picture)
    if archive.pictures:
        await pictures.sweep(db, campaign.id)
    await require_room(db, campaign.id)
    return campaign


def _sheets_of(archive: Archive) -> list[StoredSheet]:
    """Build the sheets to store from an export's.

    A companion cannot be current. If the export marks none of a player's other sheets so, their last one is.
    """
    own = [s for s in archive.sheets if not s.companion]
    current = {s.owner: s for s in own} | {s.owner: s for s in own if s.current}
    return [
        StoredSheet(0, s.owner, s.entry, s.state(), current.get(s.owner) is s, s.companion, is_away=s.away)
        for s in archive.sheets
    ]


async def ensure_default(db: Transaction, guild: int) -> None:
    existing = await campaigns.of_guild(db, guild)
    if not any(campaign.is_default for campaign in existing):
        await found(db, guild, unused(DEFAULT_NAME, existing), starter(), is_default=True)

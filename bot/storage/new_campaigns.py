"""Making a campaign: from the starter set, or from an export."""

import json
from functools import cache
from pathlib import Path

from bot.models.archive import LIVE, RETIRED, Archive
from bot.models.records import Campaign, StoredSheet
from bot.storage import campaigns, entries, sheets
from bot.storage.transaction import Transaction
from rules.names import key, unused
from rules.powers import added

DEFAULT_NAME = "Padrão"


@cache
def starter() -> Archive:
    data = json.loads(Path(__file__).parents[1].joinpath("models", "starter.json").read_bytes())
    return Archive.model_validate(data | {"nome": DEFAULT_NAME})


async def found(
    db: Transaction, guild: int, name: str, archive: Archive, *, is_default: bool = False
) -> Campaign:
    campaign = await campaigns.create(db, guild, name, archive.preferences, is_default=is_default)
    for listed in LIVE | RETIRED:
        await entries.put(db, campaign.id, archive.entries(listed), retired=listed in RETIRED)
    await sheets.add_all(
        db,
        campaign.id,
        [
            StoredSheet(
                0,
                s.owner,
                s.entry,
                s.hp,
                s.current,
                added((), {key(name): count for name, count in s.spent.items()}),
                s.dead,
            )
            for s in archive.sheets
        ],
    )
    return campaign


async def ensure_default(db: Transaction, guild: int) -> None:
    existing = await campaigns.of_guild(db, guild)
    if not any(campaign.is_default for campaign in existing):
        await found(db, guild, unused(DEFAULT_NAME, existing), starter(), is_default=True)

"""Proof that an interaction was applied, for the changes that no fight's log records."""

import time

from sqlalchemy import delete, insert, select

from bot.storage.tables import receipts
from bot.storage.transaction import Transaction

KEPT_SECONDS = 24 * 3600


async def issue(db: Transaction, interaction: int) -> bool:
    """False if it has one already."""
    if await db.scalar(select(receipts.c.at).where(receipts.c.interaction_id == interaction)) is not None:
        return False
    now = int(time.time())
    await db.execute(delete(receipts).where(receipts.c.at < now - KEPT_SECONDS))
    await db.execute(insert(receipts).values(interaction_id=interaction, at=now))
    return True

"""Receipts of applied interactions, so that a redelivery cannot repeat a change that no log records."""

import time

from sqlalchemy import bindparam, delete, insert, select

from bot.storage.engine.prepared import Prepared
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import receipts

KEPT_SECONDS = 24 * 3600

_FIND = Prepared(select(receipts.c.at).where(receipts.c.interaction_id == bindparam("interaction")))
_EXPIRE = Prepared(delete(receipts).where(receipts.c.at < bindparam("before")))
_ADD = Prepared(insert(receipts), receipts.c.keys())


async def issue(db: Transaction, interaction: int) -> bool:
    """Record that an interaction was applied. Returns False if it was already recorded."""
    if await db.first(_FIND, {"interaction": interaction}) is not None:
        return False
    now = int(time.time())
    db.queue(_EXPIRE, {"before": now - KEPT_SECONDS})
    db.queue(_ADD, {"interaction_id": interaction, "at": now})
    return True

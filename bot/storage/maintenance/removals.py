"""The record of servers where the bot user was seen, and of when each removed it.

Only a server in this record can be erased for having removed the bot.
"""

import time
from collections.abc import Callable, Collection

from sqlalchemy import bindparam, delete, exists, insert, select

from bot.storage.engine.transaction import Transaction
from bot.storage.maintenance import deletion
from bot.storage.tables import campaigns, memberships


async def record_present(db: Transaction, application: int, guilds: Collection[int]) -> None:
    await _replace(db, application, guilds, left_at=None)


async def record_left(db: Transaction, application: int, guilds: Collection[int]) -> None:
    """Record that these servers just removed the bot. One with no campaign is dropped from the record."""
    if guilds:
        await _replace(db, application, guilds, left_at=int(time.time()))
        has_data = exists().where(campaigns.c.guild_id == memberships.c.guild_id)
        await db.execute(delete(memberships).where(memberships.c.left_at.is_not(None), ~has_data))


async def forget(db: Transaction, guild: int) -> None:
    await db.execute(delete(memberships).where(memberships.c.guild_id == guild))


async def reconcile(
    db: Transaction, application: int, in_shard: Callable[[int], bool], present: set[int]
) -> set[int]:
    """Update the record from the full list of a shard's servers.

    Returns the shard's recorded servers that are not in the list, including those of other applications.
    """
    rows = [row for row in await db.execute(select(memberships)) if in_shard(row.guild_id)]
    were_present = {row.guild_id for row in rows if row.application_id == application and row.left_at is None}
    await record_present(db, application, present - were_present)
    await record_left(db, application, were_present - present)
    return {row.guild_id for row in rows} - present


async def left_by(db: Transaction, application: int, moment: float) -> list[int]:
    """List the servers that had removed this application's bot by `moment`."""
    ours = select(memberships.c.guild_id).where(memberships.c.application_id == application)
    return list(await db.scalars(ours.where(memberships.c.left_at <= int(moment))))


async def erase(db: Transaction, application: int, guild: int, moment: float) -> bool:
    """Mark a server's campaigns for deletion, if the record still says that it removed the bot by `moment`.

    Returns whether they were marked.
    """
    still_gone = delete(memberships).where(
        memberships.c.guild_id == guild,
        memberships.c.application_id == application,
        memberships.c.left_at <= int(moment),
    )
    if not (await db.execute(still_gone)).rowcount:
        return False
    await deletion.mark_guild(db, guild)
    return True


async def _replace(db: Transaction, application: int, guilds: Collection[int], left_at: int | None) -> None:
    if guilds:
        old = delete(memberships).where(memberships.c.guild_id == bindparam("guild"))
        await db.execute(old, [{"guild": guild} for guild in guilds])
        rows = [{"guild_id": guild, "application_id": application, "left_at": left_at} for guild in guilds]
        await db.execute(insert(memberships), rows)

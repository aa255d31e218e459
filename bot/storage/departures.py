"""The servers that have removed the bot, and since when."""

import time
from collections.abc import Callable, Collection

from sqlalchemy import delete, insert, select

from bot.storage import deletion
from bot.storage.tables import DELETED, campaigns, departures
from bot.storage.transaction import Transaction


async def record(db: Transaction, guilds: Collection[int]) -> None:
    """One that is already recorded keeps its date."""
    known = set(await db.scalars(select(departures.c.guild_id)))
    if rows := [{"guild_id": guild, "at": int(time.time())} for guild in guilds if guild not in known]:
        await db.execute(insert(departures), rows)


async def forget(db: Transaction, guild: int) -> None:
    await db.execute(delete(departures).where(departures.c.guild_id == guild))


async def reconcile(db: Transaction, is_ours: Callable[[int], bool], present: Collection[int]) -> set[int]:
    """Against the servers that a shard has. Gives those of the shard that have left."""
    for guild in await db.scalars(select(departures.c.guild_id)):
        if guild in present:
            await forget(db, guild)
    stored = await db.scalars(select(campaigns.c.guild_id).distinct().where(campaigns.c.guild_id != DELETED))
    gone = {guild for guild in stored if is_ours(guild) and guild not in present}
    await record(db, gone)
    return gone


async def since(db: Transaction, moment: float) -> list[int]:
    return list(await db.scalars(select(departures.c.guild_id).where(departures.c.at <= int(moment))))


async def erase(db: Transaction, guild: int, moment: float) -> None:
    """Unless the bot has come back meanwhile."""
    still_gone = delete(departures).where(departures.c.guild_id == guild, departures.c.at <= int(moment))
    if (await db.execute(still_gone)).rowcount:
        await deletion.mark_guild(db, guild)

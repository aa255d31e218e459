"""Reminders and deadlines.

A row is for one version of its fight, and is written in that step's transaction.
"""

import time
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, literal, select, true

from bot.models.preferences import Preferences
from bot.models.records import Campaign
from bot.storage.tables import DELETED, campaigns, fights, timers
from bot.storage.transaction import Transaction


class Alarm(StrEnum):
    REMINDER = "reminder"
    DEADLINE = "deadline"
    CALL = "call"
    """For whoever is up after a deadline, until that step has been posted."""


class Timer(NamedTuple):
    fight: int
    alarm: Alarm
    version: int
    due: float
    guild: int
    channel: int


async def restart(db: Transaction, pace: Preferences, which: ColumnElement[bool]) -> None:
    """Start both clocks of these fights, if they are open."""
    await db.execute(delete(timers).where(timers.c.fight_id.in_(select(fights.c.id).where(which))))
    for alarm, seconds in ((Alarm.REMINDER, pace.reminder), (Alarm.DEADLINE, pace.deadline)):
        if seconds:
            await start(db, alarm, seconds, which)


async def restart_campaign(db: Transaction, campaign: Campaign) -> None:
    await restart(db, campaign.preferences, fights.c.campaign_id == campaign.id)


async def start(db: Transaction, alarm: Alarm, seconds: float, which: ColumnElement[bool]) -> None:
    rows = select(fights.c.id, literal(alarm.value), fights.c.version, literal(time.time() + seconds))
    await db.execute(insert(timers).from_select(timers.c.keys(), rows.where(which, fights.c.is_open)))


async def again(db: Transaction, fight: int, alarm: Alarm, seconds: float) -> None:
    await start(db, alarm, seconds, fights.c.id == fight)


async def take(db: Transaction, fight: int, alarm: Alarm, version: int, due_by: float = float("inf")) -> bool:
    """Remove one. Of several processes that try, only one is told that it did."""
    row = (timers.c.fight_id == fight, timers.c.kind == alarm.value, timers.c.version == version)
    return bool((await db.execute(delete(timers).where(*row, timers.c.due <= due_by))).rowcount)


async def deadline_of(db: Transaction, fight: int) -> float | None:
    query = select(timers.c.due).where(timers.c.fight_id == fight, timers.c.kind == Alarm.DEADLINE.value)
    due: float | None = await db.scalar(query)
    return due


async def soonest(db: Transaction, most: int, shards: Sequence[int] | None, shard_count: int) -> list[Timer]:
    """Of the servers of these shards, or of all."""
    guild = campaigns.c.guild_id
    ours = true() if shards is None else ((guild // (1 << 22)) % shard_count).in_(shards)
    query = select(timers, guild, fights.c.channel_id).select_from(timers.join(fights).join(campaigns))
    rows = await db.execute(query.where(ours, guild != DELETED).order_by(timers.c.due).limit(most))
    return [Timer(fight, Alarm(kind), *rest) for fight, kind, *rest in rows]

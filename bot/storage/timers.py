"""A fight's timers: reminders, deadlines, and those that post a ping or play an order.

A row belongs to one version of its fight, and is written in that step's transaction.
"""

import time
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, literal, select, text, true, update

from bot.models.records import Campaign, StoredFight
from bot.storage.engine.prepared import Prepared
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import DELETED, campaigns, fights, timers

ORDER_SECONDS = 0.2
"""How long an order waits after a step, so that the step's message comes first."""


class Alarm(StrEnum):
    REMINDER = "reminder"
    DEADLINE = "deadline"
    CALL = "call"
    """Pings the next player after a change that had no reply in the channel. It is kept until posted."""
    ORDER = "order"
    """Plays an order of the combatant whose turn it is."""


class Timer(NamedTuple):
    fight: int
    alarm: Alarm
    version: int
    due: float
    guild: int
    channel: int


_SET = Prepared(
    text(
        "INSERT INTO timers (fight_id, kind, version, due) VALUES (:fight, :alarm, :version, :due) "
        "ON CONFLICT (fight_id, kind) DO UPDATE SET version = excluded.version, due = excluded.due"
    ),
    key=["fight", "alarm"],
)
_REMOVE = Prepared(
    delete(timers).where(
        timers.c.fight_id == bindparam("fight"),
        timers.c.kind == bindparam("alarm"),
        timers.c.version <= bindparam("up_to"),
    ),
    key=["fight", "alarm"],
)


_CARRY = Prepared(
    update(timers).where(timers.c.fight_id == bindparam("fight"), timers.c.kind == bindparam("alarm")),
    ["version"],
    key=["fight", "alarm"],
)


def _waits(campaign: Campaign) -> dict[Alarm, int]:
    """The wait in seconds of each alarm that the campaign has turned on."""
    pace = campaign.preferences
    waits = {Alarm.REMINDER: pace.reminder, Alarm.DEADLINE: pace.deadline}
    return {alarm: seconds for alarm, seconds in waits.items() if seconds}


def restart(db: Transaction, stored: StoredFight) -> None:
    """Start a fight's reminder and deadline from now, and remove its other timers.

    An ended fight gets none.
    """
    waits = _waits(stored.campaign) if stored.is_open else {}
    for alarm in Alarm:
        if alarm in waits:
            start(db, stored, alarm, waits[alarm])
        else:
            remove(db, stored.id, alarm, stored.version)


def carry(db: Transaction, stored: StoredFight) -> None:
    """Keep a fight's timers, with their due times, across a step that must not restart them."""
    for alarm in Alarm:
        db.queue(_CARRY, {"fight": stored.id, "alarm": alarm.value, "version": stored.version})


async def restart_campaign(db: Transaction, campaign: Campaign) -> None:
    """Restart the timers of all of a campaign's fights, as `restart` does for one."""
    its = fights.c.campaign_id == campaign.id
    await db.execute(delete(timers).where(timers.c.fight_id.in_(select(fights.c.id).where(its))))
    for alarm, seconds in _waits(campaign).items():
        rows = select(fights.c.id, literal(alarm.value), fights.c.version, literal(time.time() + seconds))
        await db.execute(insert(timers).from_select(timers.c.keys(), rows.where(its, fights.c.is_open)))


def start(db: Transaction, stored: StoredFight, alarm: Alarm, seconds: float) -> None:
    """Set one of a fight's timers, in place of any of the same kind."""
    due = time.time() + seconds
    db.queue(_SET, {"fight": stored.id, "alarm": alarm.value, "version": stored.version, "due": due})


def remove(db: Transaction, fight: int, alarm: Alarm, version: int) -> None:
    """Remove one of a fight's timers, unless a step after `version` has set it again."""
    db.queue(_REMOVE, {"fight": fight, "alarm": alarm.value, "up_to": version})


async def due_times(db: Transaction, fight: int, version: int) -> dict[Alarm, float]:
    """Read when each timer of this version of a fight is due, in Unix seconds."""
    query = select(timers).where(timers.c.fight_id == fight, timers.c.version == version)
    return {Alarm(row.kind): row.due for row in await db.execute(query)}


async def next_up(db: Transaction, most: int, shards: Sequence[int] | None, shard_count: int) -> list[Timer]:
    """Read the next `most` timers to fire in these shards' servers, or in all. Some may not be due yet.

    When more than `most` are due, half are those of the fights played last, so that a table in play does not
    wait behind a backlog. The rest are the longest overdue, so that the backlog always shrinks.
    """
    guild, now = campaigns.c.guild_id, time.time()
    ours = true() if shards is None else ((guild // (1 << 22)) % shard_count).in_(shards)
    query = select(timers, guild, fights.c.channel_id).select_from(timers.join(fights).join(campaigns))
    query = query.where(ours, guild != DELETED)
    rows = list(await db.execute(query.order_by(timers.c.due).limit(most)))
    if len(rows) == most and rows[-1].due <= now:
        live = query.where(timers.c.due <= now).order_by(fights.c.updated_at.desc(), timers.c.due.desc())
        rows = list(dict.fromkeys([*await db.execute(live.limit(most // 2)), *rows]))[:most]
    return [Timer(fight, Alarm(kind), *rest) for fight, kind, *rest in rows]

"""What a due timer does inside its transaction: remind a player, pass their turn, or play their order."""

import time

from bot.cogs.combat.core import steps
from bot.cogs.combat.views import live, moves, status
from bot.cogs.pace import playing_orders
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.models.records import StoredFight
from bot.storage import fights, log, timers
from bot.storage.timers import Alarm, Timer
from bot.ui.reply import Reply
from rules import Phase
from rules.changes.gm import NextTurn
from rules.changes.saves import Survive
from rules.engine import Change
from rules.events.table import TimedOut
from rules.mechanics import turns

RETRY_SECONDS = 60
"""How long after firing a timer fires again, if its message has not been delivered."""
LATE_SECONDS = 300
"""A deadline noticed more than this late is taken to have passed in an outage, and is restarted."""
ABANDONED = 20
"""After this many missed deadlines in a row, or one for each combatant if that is more, deadlines stop.

That happens only in a fight where no turn is the GM's, since the GM's turns have no deadline.
"""


async def ring(
    ctx: Context, timer: Timer, started: float, *, was_refused: bool
) -> tuple[Reply, Alarm] | None:
    """Act on a due timer. Return the message to post, and the alarm to remove once it has been posted.

    Returns None if there is nothing to post, as when play has moved on. `started` is the time when this
    process started, which identifies a deadline that passed while the bot was down. `was_refused` says that
    an earlier attempt raised `OrderRefused`.
    """
    stored, now = ctx.latest, time.time()
    due = await timers.due_times(ctx.db, timer.fight, timer.version)
    if timer.alarm not in due or due[timer.alarm] > now:
        return None
    timers.remove(ctx.db, timer.fight, timer.alarm, timer.version)
    if stored is None or (stored.id, stored.version) != (timer.fight, timer.version):
        return None
    reply: Reply | None
    pending = Alarm.REMINDER if timer.alarm is Alarm.REMINDER else Alarm.CALL
    if stored.order_due:
        reply, pending = await playing_orders.play_next(ctx, was_refused=was_refused), Alarm.CALL
    elif timer.alarm is Alarm.ORDER:
        return None
    elif stored.fight.phase is Phase.INITIATIVE:
        reply = await _call_to_initiative(ctx, stored) if timer.alarm is Alarm.REMINDER else None
    else:
        reply = await _remind_or_pass(ctx, stored, timer.alarm, due.get(Alarm.DEADLINE), started)
    if reply and ctx.last_fight().is_open:
        timers.start(ctx.db, ctx.last_fight(), pending, RETRY_SECONDS)
    return (reply, pending) if reply else None


async def _remind_or_pass(
    ctx: Context, stored: StoredFight, alarm: Alarm, deadline: float | None, started: float
) -> Reply | None:
    person, now = status.whose_move(stored.fight, stored.gm), time.time()
    if person in (None, stored.gm) or await _is_abandoned(ctx, stored):
        deadline = None
    if alarm is Alarm.DEADLINE:
        if deadline is None:
            return None
        if deadline >= max(started, now - LATE_SECONDS):
            return await _pass_turn(ctx, stored)
        # Restart the deadline: the player could not have moved while the bot or its database was down.
        timers.restart(ctx.db, stored)
        deadline = now + stored.campaign.preferences.deadline
    elif person is None or (deadline and deadline <= now):
        return None
    with publicly(stored.campaign):
        reply = live.with_pings(live.board_alone(stored), stored, person, due=deadline)
    reply.text = f"⏰ {reply.text}"
    return reply


async def _call_to_initiative(ctx: Context, stored: StoredFight) -> Reply | None:
    """Remind the GM, and the players of the channel's previous fight who have not joined this one."""
    previous = await fights.previous(ctx.db, stored)
    veterans = (*previous.fight.combatants, *previous.fight.departed) if previous else ()
    missing = [c.player for c in veterans if c.player and not moves.has_joined(stored.fight, c.player)]
    people = list(dict.fromkeys(filter(None, [stored.gm, *missing])))[: live.MOST_PINGS]
    if not people:
        return None
    with publicly(stored.campaign):
        reply = live.board_alone(stored)
        names = ", ".join(f"<@{person}>" for person in people)
        reply.text, reply.pings = "⏰ " + _("{who}, the fight is waiting for initiative", who=names), people
    return reply


async def _is_abandoned(ctx: Context, stored: StoredFight) -> bool:
    most = max(ABANDONED, len(stored.fight.combatants))
    if stored.version <= most:
        return False
    latest = await log.steps(ctx.db, stored.id, stored.version - most + 1, stored.version)
    return all(isinstance(taken.events[0], TimedOut) for taken in latest)


async def _pass_turn(ctx: Context, before: StoredFight) -> Reply:
    up = turns.ready(before.fight)[0]
    change: Change = Survive(up.id) if up.dying else NextTurn(past_spent=True)
    events = await steps.commit(ctx, change, lambda events: (TimedOut(), *events))
    reply, after = steps.narrated(ctx, before.fight, change, events), ctx.last_fight()
    with publicly(after.campaign):
        is_called = reply.pings or after.order_due
        return reply if is_called else live.with_pings(reply, after, status.whose_move(after.fight, after.gm))

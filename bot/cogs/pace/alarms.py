"""What a timer does when it is due, inside its transaction."""

import time

from bot.cogs.combat import steps
from bot.cogs.combat.views import status, step
from bot.interactions.context import Context, publicly
from bot.models.records import StoredFight
from bot.storage import timers
from bot.storage.timers import Alarm, Timer
from bot.ui.reply import Reply
from rules import turns
from rules.defence import Survive
from rules.engine import Change
from rules.events.table import TimedOut
from rules.management import NextTurn

RETRY_SECONDS = 60
"""A message's row stays this much longer, in case it is not delivered."""


async def ring(ctx: Context, timer: Timer) -> tuple[Reply, Alarm] | None:
    """What to post, and the row to remove once it is posted. Nothing if play has moved on."""
    stored, now = ctx.latest, time.time()
    if not await timers.take(ctx.db, timer.fight, timer.alarm, timer.version, now):
        return None
    if stored is None or (stored.id, stored.version) != (timer.fight, timer.version):
        return None
    person = status.whose_move(stored.fight, stored.gm)
    deadline = await timers.deadline_of(ctx.db, stored.id) if _may_pass(stored) else None
    if timer.alarm is Alarm.DEADLINE:
        reply = await _pass_turn(ctx, stored) if _may_pass(stored) else None
    elif person is None or (deadline and deadline <= now):
        return None
    else:
        with publicly(stored.campaign):
            call = step.call(stored)
            line, reply = call.text, step.calling(call, stored, person, deadline)
            reply.text = f"⏰ {reply.text}\n{line}"
    pending = Alarm.CALL if timer.alarm is Alarm.DEADLINE else timer.alarm
    if reply:
        await timers.again(ctx.db, stored.id, pending, RETRY_SECONDS)
    return (reply, pending) if reply else None


def _may_pass(stored: StoredFight) -> bool:
    """A player's turn, in a fight that will come to the GM's, so that an abandoned one stops."""
    fight = stored.fight
    stops = any((c.player or stored.gm) == stored.gm and turns.will_ever_act(c) for c in fight.combatants)
    is_dying = any(c.dying for c in turns.ready(fight)[:1])
    return status.whose_move(fight, stored.gm) not in (None, stored.gm) and (stops or is_dying)


async def _pass_turn(ctx: Context, before: StoredFight) -> Reply:
    up = turns.ready(before.fight)[0]
    change: Change = Survive(up.id) if up.dying else NextTurn(past_spent=True)
    events = await steps.commit(ctx, change, lambda events: (TimedOut(), *events))
    reply, after = steps.narrated(ctx, before.fight, change, events), ctx.last_fight()
    with publicly(after.campaign):
        return step.calling(reply, after, status.whose_move(after.fight, after.gm))

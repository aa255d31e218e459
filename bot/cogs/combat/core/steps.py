"""Applying a change to the channel's fight as a stored step."""

from collections.abc import Callable, Sequence

from bot.cogs.combat.core import diary_entry
from bot.cogs.combat.views import live
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.models.records import StoredFight, StoredSheet, is_secret
from bot.problem import Problem
from bot.storage import characters, fights, journal, orders, players, sheets, timers
from bot.ui.reply import Reply
from rules.changes.gm import NextTurn
from rules.engine import Action, Change, apply, check
from rules.events import Event, Rolled, is_harmless
from rules.mechanics import turns
from rules.model.fight import Fight


class Rehearsed(Exception):
    """Raised instead of storing a step when a command is run only to leave an order. It holds the Action."""

    def __init__(self, action: Action) -> None:
        super().__init__()
        self.action = action


async def take(ctx: Context, change: Change, notes: Sequence[str] = ()) -> Reply:
    """Apply a change that the caller has the right to make, store it and narrate it."""
    before = ctx.open_fight().fight
    return narrated(ctx, before, change, await commit(ctx, change), notes)


async def commit(
    ctx: Context,
    change: Change,
    told: Callable[[Sequence[Event]], Sequence[Event]] = tuple,
    arriving: Sequence[StoredSheet] = (),
) -> Sequence[Event]:
    """Apply a change, store the step and its effects on sheets, and return the events that were logged.

    `told` turns the change's events into those to log, and `arriving` are the sheets that it brings into the
    fight. In a rehearsal nothing is stored, and it raises `Rehearsed`.
    """
    before, user = ctx.open_fight(), ctx.caller.user
    if ctx.is_rehearsal:
        check(before.fight, change)
        if not isinstance(change, Action) or change.free:
            raise Problem(_("Only an Action can be left for your turn. Use that command again."))
        raise Rehearsed(change)
    fight, events = apply(before.fight, change, ctx.dice)
    after, lines = await characters.after_step(ctx.command, before, fight, events, arriving)
    author = journal.Author(user, before.channel)
    journal.add_step(ctx.db, before.campaign.id, author, (before.id, before.version + 1), lines)
    if any(sheet.owner == user for sheet in arriving) or _is_own_move(before.fight, change, user):
        players.note_play(ctx.db, before, user)
        away = before.away.union(sheet.id for sheet in arriving if sheet.is_away)
        own = (c.origin.sheet for c in fight.combatants if c.origin and c.origin.owner == user)
        await sheets.set_away(ctx.db, [sheet for sheet in own if sheet in away] if away else [], False)
    player = user if is_harmless(events) and not ctx.count_faces else None
    keeps_timers = _is_test_by_another(before.fight, after.fight, change, events)
    events = tuple(told(events))
    stored = await fights.change(
        ctx.db, before, after, events, ctx.caller.interaction, player or None, keeps_timers=keeps_timers
    )
    if not stored.is_open:
        await diary_entry.record(ctx, stored)
        # Ending a fight is never refused for what it stores.
        ctx.db.added = 0
    ctx.record(await follow_orders(ctx, stored) if stored.orders and not is_secret(events) else stored)
    return events


def _is_own_move(fight: Fight, change: Change, user: int) -> bool:
    """Whether a change is an Action or a pass by a combatant that this person plays."""
    if isinstance(change, Action):
        return fight[change.actor].player == user
    return isinstance(change, NextTurn) and any(c.player == user for c in fight.combatants)


def _is_test_by_another(before: Fight, after: Fight, change: Change, events: Sequence[Event]) -> bool:
    """Whether a step is only Tests rolled out of turn, which give the waiting player no more time."""
    if isinstance(change, Action) and not change.free:
        return False
    rollers = {event.who_id for event in events if isinstance(event, Rolled)}
    return bool(rollers) and turns.upcoming(after).active == turns.upcoming(before).active not in rollers


async def follow_orders(ctx: Context, stored: StoredFight) -> StoredFight:
    """Drop the orders of combatants who are out of the fight, and start the timer if an order is due."""
    if gone := [who for who in stored.orders if who not in stored.fight or not stored.is_open]:
        await orders.remove(ctx.db, stored.id, gone)
        stored = stored.without_orders(gone)
    if stored.order_due:
        timers.start(ctx.db, stored, timers.Alarm.ORDER, timers.ORDER_SECONDS)
    return stored


def narrated(
    ctx: Context, before: Fight, change: Change | None, events: Sequence[Event], notes: Sequence[str] = ()
) -> Reply:
    """Build the reply to a step that was just stored, in the campaign's language."""
    stored = ctx.last_fight()
    with publicly(stored.campaign):
        return live.after_step(before, stored, change, events, notes)

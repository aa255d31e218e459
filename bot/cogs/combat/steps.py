"""Applying a change to the channel's fight, and taking one back."""

from collections.abc import Sequence

from bot.cogs.combat.views import step
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.problem import Problem
from bot.storage import fights, log, sheets
from bot.ui.reply import Reply
from rules.engine import Change, apply
from rules.events import Event
from rules.state import Combatant, Fight, Phase


async def take(ctx: Context, change: Change) -> Reply:
    """Apply a change that the caller has the right to make, store it and narrate it."""
    before = ctx.open_fight().fight
    return narrated(ctx, before, change, await commit(ctx, change))


async def commit(ctx: Context, change: Change) -> Sequence[Event]:
    before = ctx.open_fight()
    after, events = apply(before.fight, change, ctx.dice)
    ctx.record(await fights.change(ctx.db, before, after, events, ctx.caller.interaction))
    for sheet, left in _only_in(before.fight, after).items():
        await sheets.set_hp(ctx.db, sheet, left.hp, left.sheet.total_hp)
    return events


def narrated(
    ctx: Context, before: Fight, change: Change, events: Sequence[Event], notes: Sequence[str] = ()
) -> Reply:
    stored = ctx.last_fight()
    with publicly(stored.campaign):
        return step.changed(before, stored, change, events, notes)


async def undo(ctx: Context, version: int | None = None) -> Reply:
    """`version` is the one that the pressed button was drawn for."""
    before = ctx.last_fight()
    ctx.require_gm()
    if version is not None and version != before.version:
        raise Problem(
            _(
                "The fight has changed since that button was drawn, so nothing was undone. "
                "Look at the panel again, or use `/undo`."
            )
        )
    result = await fights.undo(ctx.db, before, ctx.caller.interaction)
    if result is None:
        raise Problem(
            _(
                "There is nothing left to undo: it goes back at most {most} steps. Use `/fight edit`, "
                "`/damage` or `/heal`.",
                most=fights.UNDO_DEPTH,
            )
        )
    stored, undone = result
    ctx.record(stored)
    for sheet, back in _only_in(stored.fight, before.fight).items():
        assert back.origin is not None
        await sheets.set_hp(ctx.db, sheet, back.origin.hp, back.sheet.total_hp, only_from=back.hp)
    taken_back = await log.step(ctx.db, stored.id, undone)
    assert taken_back is not None
    with publicly(stored.campaign):
        return step.undone(stored, taken_back)


def _only_in(fight: Fight, other: Fight) -> dict[int, Combatant]:
    """By sheet, the characters who are fighting in one state and not in the other."""
    theirs = _characters(other)
    return {sheet: c for sheet, c in _characters(fight).items() if sheet not in theirs}


def _characters(fight: Fight) -> dict[int, Combatant]:
    return {c.origin.sheet: c for c in fight.combatants if c.origin and fight.phase is not Phase.ENDED}

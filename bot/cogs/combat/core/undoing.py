"""`/desfazer` and a fight's **Undo** button."""

import time
from collections.abc import Sequence

from bot.cogs.combat.core import opening_limit
from bot.cogs.combat.core.buttons import UndoButton
from bot.cogs.combat.views import live
from bot.cogs.combat.views import orders as order_views
from bot.cogs.sheets import open_fights, undoing
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.models.records import StoredFight
from bot.problem import Problem
from bot.storage import characters, fights, journal, log, orders
from bot.ui.components import button
from bot.ui.pickers import question
from bot.ui.reply import Reply
from rules.events import Event, Ordered

REOPEN_UNASKED_SECONDS = 3600


async def undo_latest(ctx: Context) -> Reply:
    """Undo the open fight's last step or, with none, the caller's newest command since the last fight ended.

    If there is no such command either, it undoes that fight's end.
    """
    if ctx.in_fight:
        return await undo_step(ctx)
    campaign, ended = await ctx.campaign(), ctx.latest
    entry = await journal.newest_by(ctx.db, campaign.id, ctx.command.author)
    if entry and (ended is None or entry.heading.after == (ended.id, ended.version)):
        return await undoing.undo(ctx, campaign, entry)
    if ended is None or not ctx.is_gm:
        raise Problem(
            _(
                "You have nothing to undo in this channel. For an older command, tap **Undo** under its "
                "reply. Only its GM or an admin reopens a fight."
            )
        )
    if time.time() - ended.updated_at <= REOPEN_UNASKED_SECONDS:
        return await undo_step(ctx)
    ctx.caller.require_opener(ended.campaign)
    prompt = _("This channel's last fight ended {when}. Reopen it?", when=f"<t:{ended.updated_at}:R>")
    return question(prompt, [[button(_("Reopen the fight"), UndoButton(ended.id, ended.version), lit=True)]])


async def undo_step(ctx: Context, version: int | None = None) -> Reply:
    """Undo the fight's last step. A player may undo only their own, if it had no roll and hurt nobody.

    A button passes the `version` that it was drawn for, and is refused if the fight has changed since.
    """
    before = ctx.last_fight()
    if not before.is_open:
        ctx.require_gm()
        ctx.caller.require_opener(before.campaign)
    if version is not None and await _has_moved_on(ctx, before, version):
        raise Problem(
            _(
                "The fight has moved on since that message, so nothing was undone. Use `/undo` to undo the "
                "latest move."
            )
        )
    if not before.is_open:
        await opening_limit.require_room_to_reopen(ctx, before)
    found = await fights.undoable(ctx.db, before, None if ctx.is_gm else ctx.caller.user)
    if found is None:
        raise _nothing_to_undo(ctx)
    after, kept_bags, returning = await characters.undo_step(ctx.command, before, found.snapshot, found.step)
    open_fights.require_room(ctx, before.campaign, returning)
    stored = await fights.undo(ctx.db, before, found, after, ctx.caller.interaction)
    ctx.record(stored)
    taken_back = await log.step(ctx.db, stored.id, found.step)
    assert taken_back is not None
    with publicly(stored.campaign):
        note = "🎒 " + _("Some of those items cannot go back, so every bag was left as it is.")
        reply = live.after_undo(before.fight, stored, taken_back, ctx.caller.user, [note] * kept_bags)
        return await _cancelling_orders(ctx, reply, taken_back.events)


async def _cancelling_orders(ctx: Context, reply: Reply, undone: Sequence[Event]) -> Reply:
    """If the undone step was an order, drop those that would follow it, and call their player."""
    order = next((event for event in undone if isinstance(event, Ordered)), None)
    if order is None or order.who_id is None:
        return reply
    stored = ctx.open_fight()
    c, left = stored.fight[order.who_id], stored.orders.get(order.who_id)
    rest = left.actions if left and left.under_way else ()
    if rest:
        await orders.remove(ctx.db, stored.id, [c.id])
    secrets = order_views.secrets_in(c, rest, await ctx.compendium(stored.campaign))
    names = [order_views.played_in(orders.ACTIONS[order.action], undone)]
    names += order_views.in_public(stored.fight, rest, secrets)
    reply.text = ""
    live.with_pings(reply, stored, *reply.pings, c.player)
    reply.text = f"{reply.text}\n{order_views.dropped(c.name, names, _('The move was undone.'))}".strip()
    return reply


def _nothing_to_undo(ctx: Context) -> Problem:
    if not ctx.is_gm:
        return Problem(
            _(
                "Only the GM can undo that. A player can undo only their own move, if it was the last one, "
                "had no roll and hurt nobody."
            )
        )
    return Problem(
        _(
            "There is nothing left to undo: it goes back at most {most} steps. Use `/fight edit`, "
            "`/damage` or `/heal`.",
            most=fights.UNDO_DEPTH,
        )
    )


async def _has_moved_on(ctx: Context, stored: StoredFight, version: int) -> bool:
    """Whether the caller can see a step after `version`. Secret steps count only for the GM."""
    if ctx.is_gm or not 0 < stored.version - version <= fights.UNDO_DEPTH:
        return version != stored.version
    return not all(
        later.is_secret for later in await log.steps(ctx.db, stored.id, version + 1, stored.version)
    )

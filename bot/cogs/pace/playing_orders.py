"""Playing the orders that are due, one step at a time."""

from dataclasses import replace

from bot.cogs.combat.core import actors, steps
from bot.cogs.combat.views import live, status
from bot.cogs.combat.views import orders as views
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.markup import bold
from bot.models.orders import Orders
from bot.problem import Problem
from bot.storage import orders
from bot.ui import refusals
from bot.ui.reply import Reply
from rules import Attack, Combatant, Draw, check
from rules.engine import Action
from rules.events import Ordered
from rules.model.refusals import Refused


class OrderRefused(Exception):
    """An order was refused while its step was being stored, as when a gift does not fit in a full campaign.

    The transaction must be rolled back, and the timer fired again to drop the order.
    """


async def play_next(ctx: Context, *, was_refused: bool) -> Reply:
    """Play the order that is due, as its owner's step. It may raise `OrderRefused`.

    If that order is illegal or `was_refused`, drop all of that combatant's orders and ping the player.
    """
    stored = ctx.open_fight()
    up = stored.order_due
    assert up is not None
    held = stored.orders[up.id]
    order, *rest = held.actions
    ctx.caller = replace(ctx.caller, user=held.owner)
    await orders.remove(ctx.db, stored.id, [up.id])
    ctx.latest = stored.without_orders([up.id])
    with publicly(stored.campaign):
        reason = _("It could not be saved.") if was_refused else await _obstacle(ctx, up, held)
        if reason:
            return await _dropped(ctx, up, held, reason)
    marker = Ordered(up.name, orders.NAMES[type(order)], who_id=up.id)
    try:
        events = await steps.commit(ctx, order, lambda events: (*events, marker))
    except (Problem, Refused) as error:
        raise OrderRefused from error
    after = ctx.last_fight()
    if rest and up.id in after.fight:
        left = replace(held, actions=tuple(rest), under_way=(after.fight.turn, after.fight.actions_left))
        await orders.put(ctx.db, after.id, up.id, left)
        ctx.latest = after = await steps.follow_orders(ctx, after.but(orders={**after.orders, up.id: left}))
    reply = steps.narrated(ctx, stored.fight, order, events)
    if not (reply.pings or after.order_due):
        with publicly(after.campaign):
            live.with_pings(reply, after, status.whose_move(after.fight, after.gm))
    return reply


async def _obstacle(ctx: Context, c: Combatant, held: Orders) -> str:
    """Why a combatant's next order cannot be played, or an empty text if it can. It names no secret."""
    fight, order = ctx.open_fight().fight, held.actions[0]
    if held.owner != c.player:
        return _("Someone else plays {who} now.", who=bold(c.name))
    weapon = order.weapon if isinstance(order, Attack | Draw) else None
    if weapon and not any(map(weapon.is_same, await actors.weapons_of(ctx, c))):
        return _("{who} no longer has that weapon.", who=bold(c.name))
    try:
        check(fight, order)
    except Refused as refused:
        secrets = await _secrets_of(ctx, c, held.actions)
        return (
            _("It is no longer possible.")
            if secrets & set(refused.facts.values())
            else refusals.explain(refused)
        )
    return ""


async def _dropped(ctx: Context, c: Combatant, held: Orders, reason: str) -> Reply:
    """The call that tells a player which orders were dropped, and calls whoever is up."""
    ctx.latest = stored = await steps.follow_orders(ctx, ctx.open_fight())
    reply = live.with_pings(
        live.board_alone(stored), stored, c.player, status.whose_move(stored.fight, stored.gm)
    )
    names = views.in_public(stored.fight, held.actions, await _secrets_of(ctx, c, held.actions))
    reply.text = f"{reply.text}\n{views.dropped(c.name, names, reason)}".strip()
    return reply


async def _secrets_of(ctx: Context, c: Combatant, actions: tuple[Action, ...]) -> set[str]:
    compendium = await ctx.compendium(ctx.open_fight().campaign)
    return views.secrets_in(c, actions, compendium)

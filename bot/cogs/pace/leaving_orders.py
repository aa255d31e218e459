"""Leaving an order: storing a move that was made out of turn, to be played when the turn comes.

A button under the refusal, or under **More…**, runs the command as a rehearsal: in a copy of the fight
where its character is up and has played any earlier orders. The Action that the command asks for there is
stored instead of being played.
"""

from collections.abc import MutableMapping
from dataclasses import replace
from typing import Any

import discord
from cachetools import TTLCache

from bot.cogs.combat.core.buttons import CancelOrdersButton, OrderMenuButton
from bot.cogs.combat.core.steps import Rehearsed
from bot.cogs.combat.views import menu
from bot.cogs.combat.views import orders as views
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.dispatcher import Follower
from bot.interactions.registry import Registry
from bot.interactions.request import Handler, Request
from bot.markup import bold
from bot.models.orders import Orders
from bot.models.records import StoredFight
from bot.problem import Problem
from bot.storage import orders, timers
from bot.ui import components
from bot.ui.components import MOST_ROWS, PREFIX, Button, FightButton, button
from bot.ui.reply import Pressed, Reply
from rules import Combatant, Reason
from rules.analysis import rehearsal
from rules.engine import Action
from rules.mechanics import turns
from rules.model.fight import RANK

_NOT_NOW = (Reason.OUT_OF_TURN, Reason.TURN_OVER, Reason.NO_ACTIONS)

_refused: MutableMapping[int, Handler] = TTLCache(1000, 15 * 60)
"""The handlers of commands refused out of turn, by interaction id.

Their options do not fit in a button's id.
"""


class LeaveOrderButton(FightButton, verb="leave-order"):
    """Leaves a refused move as an order for `actor`. `refused` is the id of that move's interaction."""

    actor: int
    refused: int


class OrderPickButton(FightButton, verb="order-pick"):
    """A choice in a picker that was shown during a rehearsal. `inner` is that choice's own payload."""

    actor: int
    inner: tuple[str, ...] = ()


class OrderOffers(Follower):
    async def complete(self, request: Request, reply: Reply, *, refused: bool) -> None:
        """If a player's move was refused for being out of turn, add the button that leaves it as an order."""
        stored = request.context and request.context.latest
        if not (request.refusal and stored) or request.refusal[0].reason not in _NOT_NOW:
            return
        error, handler = request.refusal
        c = next((c for c in stored.fight.combatants if c.name == error.facts["who"]), None)
        if c and c.player == request.caller.user and len(reply.rows) < MOST_ROWS:
            _refused[request.interaction.id] = handler
            payload = LeaveOrderButton(stored.id, c.id, request.interaction.id)
            reply.rows = [[button(_("Leave it for my turn"), payload, lit=True)], *reply.rows]


async def leave(request: Request, press: LeaveOrderButton) -> Reply | discord.ui.Modal:
    if (handler := _refused.get(press.refused)) is None:
        raise Problem(_("That button has expired. Make the move again to get a new one."))
    reply = await _rehearse(request, press, handler)
    _refused.pop(press.refused, None)
    return reply


async def offer_moves(request: Request, press: OrderMenuButton) -> Reply | discord.ui.Modal:
    async def moves(ctx: Context) -> Reply:
        stored = ctx.open_fight()
        return menu.all_moves(stored, ctx.viewer(), await ctx.compendium(stored.campaign))

    return await _rehearse(request, press, lambda again: again.read(moves))


async def pick(
    registry: Registry, request: Request, press: OrderPickButton, **answers: str | list[str]
) -> Reply | discord.ui.Modal:
    """Rehearse a button, or a form with its `answers`, that was shown during a rehearsal."""
    inner = components.parse(":".join([PREFIX, *press.inner]))
    handler = registry.handler(request.interaction.type, type(inner))
    if handler is None:
        raise Problem(_("That button has expired. Make the move again to get a new one."))
    return await _rehearse(request, press, lambda again: handler(again, inner, **answers))


async def cancel(request: Request, press: CancelOrdersButton) -> Reply:
    async def work(ctx: Context) -> Reply:
        stored = ctx.open_fight()
        await orders.remove(
            ctx.db, stored.id, [c.id for c in stored.fight.combatants if c.player == ctx.caller.user]
        )
        return Reply(_("Your orders are cancelled."), private=True, pressed=Pressed.REPLACED)

    return await request.write(work)


async def _rehearse(
    request: Request, press: LeaveOrderButton | OrderPickButton | OrderMenuButton, handler: Handler
) -> Reply | discord.ui.Modal:
    request.rehearsal, earlier = await request.read(_as_if_up, press.actor)
    try:
        picker = await handler(request)
    except Rehearsed as rehearsed:
        action = rehearsed.action
    else:
        return _for_an_order(picker, OrderPickButton(press.fight, press.actor))
    finally:
        request.rehearsal = request.context = None
    request.wake_in = timers.ORDER_SECONDS
    return await request.write(_store, action, earlier)


async def _as_if_up(ctx: Context, actor: int) -> tuple[StoredFight, tuple[Action, ...]]:
    """Return the fight as the combatant's next order would find it, and the orders that they already have."""
    stored = ctx.open_fight()
    c = _own(ctx, actor)
    earlier = _orders_of(ctx, c)
    fight = rehearsal.after_orders(stored.fight, actor, earlier)
    if fight is None:
        raise Problem(
            _(
                "{who}'s orders already take the whole turn. To change them, cancel them under **More…**",
                who=bold(c.name),
            )
        )
    return stored.but(fight=fight), earlier


async def _store(ctx: Context, action: Action, earlier: tuple[Action, ...]) -> Reply:
    stored, c = ctx.open_fight(), _own(ctx, action.actor)
    if _orders_of(ctx, c) != earlier:
        raise Problem(_("Your orders changed meanwhile. Tap again."))
    left = (*earlier, action)
    is_whole = rehearsal.after_orders(stored.fight, c.id, left) is None
    ahead = turns.upcoming(stored.fight)
    has_played = ahead[c.id].finished == ahead.round or RANK[c.band] < RANK[ahead.band]
    held = Orders(ctx.caller.user, left, ahead.round + has_played, is_whole)
    await orders.put(ctx.db, stored.id, c.id, held)
    if stored.but(orders={**stored.orders, c.id: held}).order_due:
        timers.start(ctx.db, stored, timers.Alarm.ORDER, timers.ORDER_SECONDS)
    text = (
        views.order_list(stored.fight, c, left)
        + "\n-# "
        + _("Only you see this. I play it when the turn comes.")
    )
    more = [] if is_whole else [views.leave(stored.id, c)]
    return Reply(text, rows=[[*more, views.cancel(stored.id)]], private=True, pressed=Pressed.REPLACED)


def _own(ctx: Context, actor: int) -> Combatant:
    c = ctx.open_fight().fight[actor]
    if c.player != ctx.caller.user:
        raise Problem(
            _("You do not play {who}. Act with your own character, or ask the GM.", who=bold(c.name))
        )
    return c


def _orders_of(ctx: Context, c: Combatant) -> tuple[Action, ...]:
    held = ctx.open_fight().orders.get(c.id)
    return held.actions if held and held.owner == ctx.caller.user else ()


def _for_an_order(picker: Reply | discord.ui.Modal, wrapper: OrderPickButton) -> Reply | discord.ui.Modal:
    """Make a form, or each choice of a picker, leave an order, by putting its id inside the wrapper's."""
    if isinstance(picker, discord.ui.Modal):
        picker.custom_id = wrapper.custom_id + picker.custom_id.removeprefix(PREFIX)
        return picker

    def wrapped(part: object) -> Button | discord.ui.Select[Any]:
        assert isinstance(part, Button | discord.ui.Select)
        custom_id = wrapper.custom_id + part.custom_id.removeprefix(PREFIX)
        if isinstance(part, Button):
            return replace(part, custom_id=custom_id)
        part.custom_id = custom_id
        return part

    picker.rows = [[wrapped(part) for part in row] for row in picker.rows]
    return picker

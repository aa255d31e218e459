"""Showing a secret roll to the fight's GM."""

from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.interactions.request import Request
from bot.markup import bold
from bot.problem import Problem
from bot.storage import secrets
from bot.ui.components import FightButton, Payload, button
from bot.ui.reply import Reply


class ConfideButton(Payload, verb="confide"):
    """Shows a secret roll to the GM. The roll is the text of the message that has this button."""


class PeekButton(FightButton, verb="peek"):
    """Opens a stored secret roll for the GM. `message` is the id of the roll's message."""

    message: int


async def confide(request: Request, press: ConfideButton) -> Reply:
    roll = request.interaction.message
    assert roll is not None
    return await request.write(_confide, roll.id, roll.content)


async def peek(request: Request, press: PeekButton) -> Reply:
    return await request.read(_peek, press.message)


async def _confide(ctx: Context, message: int, text: str) -> Reply:
    """Store a secret roll and announce it publicly, with a button that opens it for the GM alone."""
    stored = ctx.open_fight()
    shown_in = await secrets.fight_of(ctx.db, message)
    if shown_in == stored.id:
        raise Problem(_("The GM can already open that roll, with the button in the channel."))
    if shown_in is not None:
        raise Problem(_("That roll was shown in an earlier fight. Roll again for this one."))
    await secrets.keep(ctx.db, stored.id, message, ctx.caller.user, text)
    with publicly(stored.campaign):
        notice = "🤫 " + _("{who} made a secret roll for the GM.", who=bold(ctx.caller.name))
        rows = [[button(_("Open (GM)"), PeekButton(stored.id, message))]]
    own_roll = Reply(rows=[[button(_("Show the GM"), ConfideButton())]])
    return Reply(notice, rows=rows, receipt=text, aside=own_roll, wants_moves=True)


async def _peek(ctx: Context, message: int) -> Reply:
    stored = ctx.last_fight()
    ctx.require_gm()
    text = await secrets.text_of(ctx.db, stored.id, message)
    return Reply(text or _("That roll was erased by its owner."), private=True)

"""Rolls that change nothing: Tests and dice notation, open or secret."""

from collections.abc import Callable

from bot.cogs.combat.views.narration import quote
from bot.cogs.dice import notation
from bot.i18n import _, language, speaking
from bot.interactions.caller import name_of
from bot.interactions.context import Context, publicly
from bot.interactions.request import Request
from bot.problem import Problem
from bot.storage import secrets
from bot.ui import rolls
from bot.ui.components import Verb, button
from bot.ui.markup import bold
from bot.ui.reply import Reply
from rules.dice import Mode, pool, roll_test
from rules.events import Cause, Factor


async def test(request: Request, mode: Mode, description: str, secret: bool) -> Reply:
    show = await _audience(request, secret)
    roll = roll_test(request.dice, pool(mode))

    def reply() -> Reply:
        heading = _("{who} makes a Test", who=bold(name_of(request.interaction.user)))
        why = rolls.reasons([] if mode is Mode.NORMAL else [Factor(Cause.CHOSEN, mode)])
        return Reply(f"{heading}{quote(description)}\n{rolls.judged(roll)}\n-# {why}")

    return show(reply)


async def roll(request: Request, expression: str, secret: bool) -> Reply:
    show = await _audience(request, secret)
    result = notation.evaluate(expression, request.dice)
    return show(lambda: notation.show(name_of(request.interaction.user), result))


async def _audience(request: Request, secret: bool) -> Callable[[Callable[[], Reply]], Reply]:
    """Find out who will read a roll before it is rolled, so that a failure wastes no dice."""
    in_server = request.interaction.guild_id is not None
    spoken = await request.table_language() if in_server and not secret else language.get()
    has_gm = in_server and secret and await request.read(_in_fight)

    def show(build: Callable[[], Reply]) -> Reply:
        with speaking(spoken):
            reply = build()
        reply.private = secret
        reply.rows = [[button(_("Show the GM"), Verb.CONFIDE)]] if has_gm else []
        return reply

    return show


async def _in_fight(ctx: Context) -> bool:
    return ctx.in_fight


async def confide(ctx: Context, message: int, text: str) -> Reply:
    """Tell the table of a secret roll, with a button that opens it for the GM alone."""
    stored = ctx.open_fight()
    if await secrets.text_of(ctx.db, stored.id, message) is not None:
        raise Problem(_("The GM can already open that roll, with the button in the channel."))
    await secrets.keep(ctx.db, stored.id, message, ctx.caller.user, text)
    with publicly(stored.campaign):
        notice = "🤫 " + _("{who} made a secret roll for the GM.", who=bold(ctx.caller.name))
        return Reply(notice, rows=[[button(_("Open (GM)"), Verb.PEEK, stored.id, message)]])


async def peek(ctx: Context, message: int) -> Reply:
    stored = ctx.last_fight()
    ctx.require_gm()
    text = await secrets.text_of(ctx.db, stored.id, message)
    return Reply(text or _("That roll was erased by its owner."), private=True)

"""Rolling dice notation, and showing any roll openly or in secret."""

from collections.abc import Callable

from bot.cogs.dice.secrets import ConfideButton
from bot.i18n import _, language, speaking
from bot.interactions.caller import is_at_a_table, name_of
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.ui.components import button
from bot.ui.reply import Reply

Show = Callable[[Callable[[], Reply]], Reply]


async def roll(request: Request, expression: str, secret: bool) -> Reply:
    from bot.cogs.dice import notation

    show = await reply_builder(request, secret)
    result = notation.evaluate(expression, request.dice)
    return show(lambda: notation.show(name_of(request.interaction.user), result))


async def reply_builder(request: Request, secret: bool) -> Show:
    """Return a function that builds a roll's reply with the right language, privacy and buttons.

    Call this before rolling: it may read the database, and a failure there should not discard a roll.
    """
    in_server = is_at_a_table(request.interaction)
    spoken = await request.table_language() if in_server and not secret else language.get()
    has_gm = in_server and secret and await request.read(_in_fight)

    def show(build: Callable[[], Reply]) -> Reply:
        with speaking(spoken):
            reply = build()
        reply.private, reply.wants_moves = secret, True
        reply.rows = [[button(_("Show the GM"), ConfideButton())]] if has_gm else []
        return reply

    return show


async def _in_fight(ctx: Context) -> bool:
    return ctx.in_fight

"""The `/pedir` command, its autocomplete, and the handlers of its message's buttons."""

from typing import Annotated

from discord.ext import commands

from bot.cogs.asking import answering, choosing, posting, views
from bot.cogs.asking.buttons import AnswerButton, UndoAnswerButton
from bot.cogs.combat.commands.autocomplete import topics_of
from bot.cogs.combat.commands.options import (
    TOPIC,
    ConditionEffect,
    Rounds,
    StakeCondition,
    StakeDamage,
    stake_condition,
)
from bot.i18n import N_, _
from bot.interactions.autocomplete import Offers, Options, names
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Option, Rolled
from bot.interactions.request import Request
from bot.problem import Problem
from bot.ui.reply import Reply
from rules import Mode


async def _topics(ctx: Context, options: Options) -> Offers:
    await choosing.require_asker(ctx)
    return topics_of(await choosing.sheets_of(ctx, await choosing.chosen(ctx, options.get("alvo"))))


async def _targets(ctx: Context, options: Options) -> Offers:
    await choosing.require_asker(ctx)
    groups = [_("characters"), *[_("enemies")] * (ctx.in_fight and ctx.is_gm)]
    return names(await choosing.nameable(ctx)) + [(word, word) for word in groups]


class Asking(commands.Cog):
    @command("pedir", N_("Ask the players for a Test; each rolls with one tap"))
    async def ask(
        self,
        request: Request,
        tema: Annotated[str, Option(TOPIC, _topics)] = "",
        alvo: Annotated[
            str | None,
            Option(N_("Who rolls, separated by commas; if blank, the whole party"), _targets, many=True),
        ] = None,
        modo: Rolled = Mode.NORMAL,
        defesa: Annotated[bool, Option(N_("Make it a Save Test"))] = False,
        dano: StakeDamage = None,
        condicao: StakeCondition = None,
        efeito: ConditionEffect = None,
        rodadas: Rounds = None,
    ) -> Reply:
        condition = stake_condition(condicao, efeito, rodadas)
        return await request.write(posting.ask, tema, alvo, modo, defesa, dano, condition)


async def roll(request: Request, press: AnswerButton) -> Reply:
    message, refusal = await request.write(answering.answer, press.asked, press.for_the_rest)
    if not refusal:
        return message
    # Repair the message if it is out of date: a crash or an outage may have lost an earlier roll's edit.
    if (shown := request.interaction.message) and views.is_behind(shown, message):
        await request.responder.repair(message)
    raise Problem(refusal)


async def undo(request: Request, press: UndoAnswerButton) -> Reply:
    reply, message = await request.write(answering.undo, press)
    if message:
        await request.responder.repair(message)
    return reply

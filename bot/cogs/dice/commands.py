"""`/teste` and `/rolar`."""

from typing import Annotated

from discord.ext import commands

from bot.cogs.combat.commands.autocomplete import rollers
from bot.cogs.combat.commands.options import TOPIC
from bot.cogs.dice import rolling, testing
from bot.i18n import N_
from bot.interactions.commands import command
from bot.interactions.options import LONG_LIST, Description, Faces, Option, Rolled
from bot.interactions.request import Request
from bot.ui.reply import Reply
from rules import Mode, Test

Secret = Annotated[bool, Option(N_("Show the roll only to you"))]


class Rolls(commands.Cog):
    @command("teste", N_("Roll a Test at any time; it costs nothing"), anywhere=True)
    async def test(
        self,
        request: Request,
        modo: Rolled = Mode.NORMAL,
        descricao: Description = "",
        secreto: Secret = False,
        quem: Annotated[
            str | None,
            Option(N_("Who rolls, if not you; a GM may name several, or a creature"), rollers, many=True),
        ] = None,
        tema: Annotated[str, Option(TOPIC, testing.topics)] = "",
        resultado: Faces = None,
    ) -> Reply:
        return await testing.test(request, Test(0, modo, tema, descricao), quem, resultado, secreto)

    @command("rolar", N_("Roll any dice"), anywhere=True)
    async def roll(
        self,
        request: Request,
        expressao: Annotated[str, Option(N_("Such as: 2d6+1, 4d6kh3, 3d6>>5, 6#4d6"), most=LONG_LIST)],
        secreto: Secret = False,
    ) -> Reply:
        return await rolling.roll(request, expressao, secreto)

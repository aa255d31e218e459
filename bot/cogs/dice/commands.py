"""Rolls, odds and simulations."""

from typing import Annotated

from discord.ext import commands

from bot.cogs.combat import attacks
from bot.cogs.combat.commands.options import Description, Lineup, Rolled, Secret, Target, Who, Wielded
from bot.cogs.dice import rolling
from bot.cogs.simulation import commands as simulating
from bot.cogs.simulation.simulator import DEFAULT_FIGHTS
from bot.i18n import N_
from bot.interactions.commands import LONG_LIST, Option, command, services
from bot.interactions.request import Request
from bot.ui.components import Manner
from bot.ui.reply import Reply
from rules import Mode


class Rolls(commands.Cog):
    @command("teste", N_("Roll a Test at any time; it costs nothing"), anywhere=True)
    async def test(
        self,
        request: Request,
        modo: Rolled = Mode.NORMAL,
        descricao: Description = "",
        secreto: Secret = False,
    ) -> Reply:
        return await rolling.test(request, modo, descricao, secreto)

    @command("rolar", N_("Roll any dice"), anywhere=True)
    async def roll(
        self,
        request: Request,
        expressao: Annotated[str, Option(N_("Such as: 2d6+1, 4d6kh3, 3d6>>5, 6#4d6"), most=LONG_LIST)],
        secreto: Secret = False,
    ) -> Reply:
        return await rolling.roll(request, expressao, secreto)

    @command("chances", N_("The exact odds of an attack, and whether to focus first"))
    async def odds(
        self,
        request: Request,
        alvo: Target = None,
        arma: Wielded = None,
        modo: Rolled = Mode.NORMAL,
        quem: Who = None,
    ) -> Reply:
        return await request.read(attacks.chances, attacks.Order(quem, alvo, arma, Manner(modo)))

    @command("simular", N_("GM: how deadly is this fight?"))
    async def simulate(
        self,
        request: Request,
        inimigos: Lineup = None,
        lutas: Annotated[int, Option(N_("How many fights to play"))] = DEFAULT_FIGHTS,
    ) -> Reply:
        return await simulating.simulate(request, services(request.interaction).simulator, inimigos, lutas)

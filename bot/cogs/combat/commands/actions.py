"""Joining a fight, and the Actions."""

from typing import Annotated

from discord.ext import commands

from bot.cogs.combat import actions, attacks, autocomplete
from bot.cogs.combat import initiative as joining
from bot.cogs.combat.commands.options import Description, Free, Rolled, Target, Who, Wielded
from bot.i18n import N_
from bot.interactions.commands import Option, command
from bot.interactions.request import Request
from bot.ui.components import Manner
from bot.ui.reply import Reply
from rules import Dodge, Focus, Mode, Sheathe, TakeCover, limits


class Actions(commands.Cog):
    @command("iniciativa", N_("Join the fight and roll initiative"))
    async def initiative(
        self,
        request: Request,
        arma: Annotated[
            str | None, Option(N_("The weapon in hand; a new sheet masters it"), autocomplete.weapons)
        ] = None,
        modo: Rolled = Mode.NORMAL,
        quem: Annotated[
            str | None, Option(N_("The sheet, if not your current one"), autocomplete.joinable_sheet)
        ] = None,
    ) -> Reply:
        return await request.write(joining.join, arma, modo, quem)

    @command("atacar", N_("Attack someone"))
    async def attack(
        self,
        request: Request,
        alvo: Target = None,
        arma: Wielded = None,
        modo: Rolled = Mode.NORMAL,
        sem_cobertura: Annotated[bool, Option(N_("The target's cover is not in the way"))] = False,
        descricao: Description = "",
        extra: Annotated[int, Option(N_("GM: extra damage on a hit"))] = 0,
        quem: Who = None,
        livre: Free = False,
    ) -> Reply:
        manner = Manner(modo, livre, sem_cobertura, named=quem is not None)
        return await request.write(attacks.attack, attacks.Order(quem, alvo, arma, manner, extra, descricao))

    @command("focar", N_("Your next attack succeeds on 4, 5 or 6"))
    async def focus(self, request: Request, quem: Who = None, livre: Free = False) -> Reply:
        return await request.write(actions.simple, Focus, quem, livre)

    @command("desviar", N_("Until your next turn, roll 1d6 to escape each hit"))
    async def dodge(self, request: Request, quem: Who = None, livre: Free = False) -> Reply:
        return await request.write(actions.simple, Dodge, quem, livre)

    @command("cobertura", N_("Until your next turn, shots at you have Disadvantage"))
    async def cover(self, request: Request, quem: Who = None, livre: Free = False) -> Reply:
        return await request.write(actions.simple, TakeCover, quem, livre)

    @command("distrair", N_("Distract an opponent, so that an ally hits on 4, 5 or 6"))
    async def distract(
        self,
        request: Request,
        alvo: Annotated[str, Option(N_("The target"), autocomplete.opponents)],
        quem: Who = None,
        livre: Free = False,
    ) -> Reply:
        return await request.write(actions.distract, alvo, quem, livre)

    @command("mover", N_("Move up to 10 m"))
    async def move(
        self,
        request: Request,
        destino: Annotated[
            str | None,
            Option(
                N_("Where to; on a map, a square (C4) or someone to approach"),
                autocomplete.destinations,
                limits.DESCRIPTION,
            ),
        ] = None,
        quem: Who = None,
        livre: Free = False,
    ) -> Reply:
        return await request.write(actions.move, destino, quem, Manner(free=livre, named=quem is not None))

    @command("habilidade", N_("Spend an Action on an ability Test"))
    async def ability(
        self,
        request: Request,
        descricao: Description,
        alvo: Target = None,
        modo: Rolled = Mode.NORMAL,
        quem: Who = None,
        livre: Free = False,
    ) -> Reply:
        return await request.write(actions.ability, descricao, alvo, modo, quem, livre)

    @command("sacar", N_("Draw a weapon"))
    async def draw(
        self,
        request: Request,
        arma: Annotated[str, Option(N_("The weapon"), autocomplete.drawable)],
        quem: Who = None,
        livre: Free = False,
    ) -> Reply:
        return await request.write(actions.draw, arma, quem, livre)

    @command("guardar", N_("Put away the weapon in hand"))
    async def sheathe(self, request: Request, quem: Who = None, livre: Free = False) -> Reply:
        return await request.write(actions.simple, Sheathe, quem, livre)

    @command("acao", N_("Any other Action: an item, a manoeuvre"))
    async def improvise(
        self, request: Request, descricao: Description, quem: Who = None, livre: Free = False
    ) -> Reply:
        return await request.write(actions.improvise, descricao, quem, livre)

"""`/defesa` and `/estabilizar`."""

from typing import Annotated

from discord.ext import commands

from bot.cogs.combat.commands import autocomplete
from bot.cogs.combat.commands.options import (
    TOPIC,
    ConditionEffect,
    Free,
    Rounds,
    StakeCondition,
    StakeDamage,
    Who,
    stake_condition,
)
from bot.cogs.combat.core import buttons
from bot.cogs.combat.play import saves
from bot.cogs.sheets.screen import SheetSaveButton
from bot.i18n import N_
from bot.interactions.commands import command
from bot.interactions.options import Faces, Option, Rolled
from bot.interactions.request import Request
from bot.ui.reply import Reply
from rules import Mode


class Saves(commands.Cog):
    @command("defesa", N_("Roll a Save Test; the GM may ask it of several"))
    async def defend(
        self,
        request: Request,
        alvo: Annotated[
            str | None,
            Option(
                N_("GM: who rolls (names separated by commas, or a group)"), autocomplete.groups, many=True
            ),
        ] = None,
        modo: Rolled = Mode.NORMAL,
        tema: Annotated[str, Option(TOPIC, autocomplete.save_topics)] = "",
        dano: StakeDamage = None,
        condicao: StakeCondition = None,
        efeito: ConditionEffect = None,
        rodadas: Rounds = None,
        resultado: Faces = None,
    ) -> Reply:
        condition = stake_condition(condicao, efeito, rodadas)
        return await request.write(saves.defend, alvo, saves.Save(modo, tema, resultado, dano, condition))

    @command("estabilizar", N_("Spend an Action to give a dying ally 1 HP"))
    async def stabilise(
        self,
        request: Request,
        alvo: Annotated[str, Option(N_("The target"), autocomplete.dying)],
        quem: Who = None,
        livre: Free = False,
    ) -> Reply:
        return await request.write(saves.stabilise, alvo, quem, livre)


async def defend(request: Request, press: buttons.DefendButton) -> Reply:
    return await request.write(saves.defend_pressed, press.actor)


async def against_death(request: Request, press: buttons.SurviveButton) -> Reply:
    return await request.write(saves.against_death, press.actor)


async def stabilise(request: Request, press: buttons.StabiliseButton) -> Reply:
    return await request.write(saves.stabilise, press.target, press.actor)


async def survive(request: Request, press: SheetSaveButton) -> Reply:
    return await request.write(saves.survive_from_screen, press.sheet)

"""The commands and buttons that run a fight: `/combate`, passing the turn, HP, conditions and undo."""

from enum import StrEnum
from typing import Annotated

import discord
from discord.ext import commands

from bot.cogs.combat.commands import autocomplete, history
from bot.cogs.combat.commands.options import (
    ActionCount,
    AttackDice,
    ConditionEffect,
    HitPoints,
    Lineup,
    PastFight,
    Rounds,
    Targets,
)
from bot.cogs.combat.core import buttons, undoing
from bot.cogs.combat.gm import encounters, opening, overruling
from bot.cogs.combat.play import passing
from bot.cogs.combat.views import live
from bot.cogs.compendium.autocomplete import editable
from bot.i18n import N_
from bot.interactions.caller import person
from bot.interactions.commands import command
from bot.interactions.context import publicly
from bot.interactions.localisation import described
from bot.interactions.options import Option
from bot.interactions.request import Request
from bot.models.encounters import EncounterEntry
from bot.ui.reply import Reply
from rules import Band, Condition, Damage, Departure, Edit, Ending, Heal, Side, Until


class BandChoice(StrEnum):
    BEFORE = "antes"
    ENEMIES = "inimigos"
    AFTER = "depois"


class LogFormat(StrEnum):
    JSON = "json"
    MARKDOWN = "md"


Points = Annotated[int, Option(N_("How many HP"))]


class Turns(commands.Cog):
    @command("proximo", N_("End the turn; the GM also uses it to start round 1"))
    async def next_turn(self, request: Request) -> Reply:
        return await request.write(passing.next_turn)

    @command("dano", N_("GM: deal exact damage, ignoring resistance and Dodge"))
    async def damage(self, request: Request, alvo: Targets, pontos: Points) -> Reply:
        return await request.write(overruling.adjust, Damage, alvo, pontos)

    @command("curar", N_("GM: heal someone"))
    async def heal(self, request: Request, alvo: Targets, pontos: Points) -> Reply:
        return await request.write(overruling.adjust, Heal, alvo, pontos)

    @command("condicao", N_("GM: give or remove a condition"))
    async def condition(
        self,
        request: Request,
        alvo: Targets,
        nome: Annotated[str, Option(N_("The condition's name"), autocomplete.conditions)],
        rodadas: Rounds = None,
        efeito: ConditionEffect = None,
        remover: Annotated[bool, Option(N_("Remove it instead"))] = False,
        dano_por_turno: Annotated[
            int, Option(N_("Damage that the target takes at the end of each of their turns"))
        ] = 0,
        ate: Annotated[
            Until | None, Option(N_("When the condition ends, apart from running out of turns"))
        ] = None,
    ) -> Reply:
        given = Condition(nome, rodadas, efeito, damage=dano_por_turno, until=ate)
        return await request.write(overruling.condition, alvo, given, remover)

    @command("desfazer", N_("Undo the last move; a player can only undo their own, if it had no roll"))
    async def undo(self, request: Request) -> Reply:
        return await request.write(undoing.undo_latest)


class Fights(
    commands.GroupCog, group_name="combate", group_description=described(N_("Run this channel's fight"))
):
    @command("iniciar", N_("Open a fight, as its GM"))
    async def start(
        self,
        request: Request,
        inimigos: Lineup = None,
        titulo: Annotated[str, Option(N_("A title for the fight"))] = "",
        encontro: Annotated[
            str | None, Option(N_("Admin: a prepared encounter"), editable(EncounterEntry))
        ] = None,
    ) -> Reply:
        return await opening.start(
            request, inimigos, titulo, encounters.named(encontro) if encontro else None
        )

    @command("painel", N_("Show everyone in the fight, and the buttons to play"))
    async def panel(self, request: Request) -> Reply:
        stored = await request.read(overruling.open_fight)
        with publicly(stored.campaign):
            return live.board_alone(stored, whole=True)

    @command("registro", N_("Read what has happened"))
    async def log(self, request: Request, combate: PastFight = None) -> Reply:
        return await request.read(history.log_page, fight=combate)

    @command("remover", N_("Take someone out of the fight; players may take out their own character"))
    async def remove(
        self,
        request: Request,
        quem: Targets,
        motivo: Annotated[Departure | None, Option(N_("Whether they flee or surrender"))] = None,
    ) -> Reply:
        return await request.write(overruling.remove, quem, motivo)

    @command("editar", N_("GM: edit combatants"))
    async def edit(
        self,
        request: Request,
        quem: Targets,
        nome: Annotated[str | None, Option(N_("A new name"))] = None,
        pv: HitPoints = None,
        dados: AttackDice = None,
        acoes: ActionCount = None,
        ordem: Annotated[
            BandChoice | None, Option(N_("When they act: before, with or after the enemies"))
        ] = None,
        aliado: Annotated[bool | None, Option(N_("Add them as allies of the characters"))] = None,
        jogador: Annotated[discord.Member | None, Option(N_("Who plays them from now on"))] = None,
        arma: Annotated[
            str | None, Option(N_("The weapon in hand; type - for none"), autocomplete.enemy_weapons)
        ] = None,
        resistencia: Annotated[int | None, Option(N_("How much less damage each physical hit deals"))] = None,
    ) -> Reply:
        band = Band[ordem.name] if ordem else None
        side = None if aliado is None else Side.PARTY if aliado else Side.ENEMY
        changes = Edit(
            0, nome, pv, dados, acoes, band, side, person(jogador).id if jogador else None, None, resistencia
        )
        return await request.write(overruling.edit, quem, changes, arma)

    @command("mestre", N_("Hand the fight to another GM, or claim an abandoned one"))
    async def hand_over(
        self,
        request: Request,
        membro: Annotated[discord.Member | None, Option(N_("The new GM, if not you"))] = None,
    ) -> Reply:
        heir = request.caller.as_member(membro) if membro else request.caller
        return await request.write(overruling.hand_over, heir)

    @command("encerrar", N_("GM: end the fight"))
    async def end(
        self, request: Request, motivo: Annotated[Ending | None, Option(N_("How the fight ends"))] = None
    ) -> Reply:
        return await request.write(overruling.end, motivo)

    @command("exportar", N_("GM: download the open fight, or the last one"))
    async def export(
        self,
        request: Request,
        formato: Annotated[LogFormat, Option(N_("json for programs, md to read"))],
        combate: PastFight = None,
    ) -> Reply:
        return await history.export_fight(request, formato, combate)


async def start(request: Request, press: buttons.OpenButton) -> Reply:
    return await opening.start(request)


async def next_turn(request: Request, press: buttons.NextButton) -> Reply:
    return await request.write(passing.next_turn, press.turn, press.whose)


async def pass_turn(request: Request, press: buttons.PassButton) -> Reply:
    return await request.write(passing.pass_turn, press.turn, press.whose)


async def finish(request: Request, press: buttons.FinishButton) -> Reply:
    return await request.write(overruling.finish)


async def undo(request: Request, press: buttons.UndoButton) -> Reply:
    return await request.write(undoing.undo_step, press.version)


async def end(request: Request, press: buttons.EndButton) -> Reply:
    if press.ending is None:
        return await request.read(overruling.ask_ending)
    return await request.write(overruling.end, press.ending)


async def screen(request: Request, press: buttons.ScreenButton) -> Reply:
    return await request.read(overruling.screen, press.page)


async def log(request: Request, press: buttons.LogButton) -> Reply:
    return await request.read(history.log_page, press.page, press.fight)

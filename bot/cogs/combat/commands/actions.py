"""The commands and button handlers for joining a fight and taking Actions."""

from typing import Annotated

from discord.ext import commands

from bot.cogs.combat.commands import autocomplete
from bot.cogs.combat.commands.options import Free, Target, Topic, Who, Wielded
from bot.cogs.combat.core import buttons
from bot.cogs.combat.core.buttons import Manner
from bot.cogs.combat.play import actions, attacks, initiative, movement
from bot.cogs.combat.views import pickers
from bot.cogs.sheets.autocomplete import playable_sheet
from bot.i18n import N_, _
from bot.interactions.autocomplete import Offers, Options
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Description, Faces, Option, Rolled
from bot.interactions.request import Request
from bot.ui.reply import Reply
from rules import Dodge, Focus, Mode, Sheathe, TakeCover
from rules.model import limits


async def _joinable(ctx: Context, options: Options) -> Offers:
    """Suggest the sheets that the caller may bring in and, to the GM, the word for all the characters."""
    group = [(_("characters"),) * 2] if ctx.in_fight and ctx.is_gm else []
    return [*group, *await playable_sheet(ctx, options)]


class Actions(commands.Cog):
    @command("iniciativa", N_("Join the fight and roll initiative"))
    async def join(
        self,
        request: Request,
        arma: Annotated[
            str | None,
            Option(N_("The weapon in hand; a new character also masters it"), autocomplete.weapons),
        ] = None,
        modo: Rolled = Mode.NORMAL,
        quem: Annotated[
            str | None,
            Option(
                N_('The sheet, if not your current one; the GM types "characters" to roll for everyone'),
                _joinable,
            ),
        ] = None,
        resultado: Faces = None,
    ) -> Reply:
        return await request.write(initiative.join, arma, modo, quem, resultado)

    @command("atacar", N_("Attack someone"))
    async def attack(
        self,
        request: Request,
        alvo: Target = None,
        arma: Wielded = None,
        modo: Rolled = Mode.NORMAL,
        sem_cobertura: Annotated[
            bool, Option(N_("Ignore the target's Cover, if it does not block this shot"))
        ] = False,
        descricao: Description = "",
        extra: Annotated[int, Option(N_("GM: extra damage on a hit"))] = 0,
        quem: Who = None,
        livre: Free = False,
        resultado: Faces = None,
        dados: Annotated[int | None, Option(N_("GM: roll this many dice, from 1 to 3"))] = None,
    ) -> Reply:
        manner = Manner(modo, livre, sem_cobertura, named=quem is not None)
        options = attacks.AttackOptions(quem, alvo, arma, manner, extra, descricao, resultado, dados)
        return await request.write(attacks.attack, options)

    @command("focar", N_("Your next attack succeeds on 4, 5 or 6"))
    async def focus(self, request: Request, quem: Who = None, livre: Free = False) -> Reply:
        return await request.write(actions.simple, Focus, quem, livre)

    @command("desviar", N_("Until your next turn, roll 1d6 to dodge each hit"))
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
        return await movement.move(request, destino, quem, Manner(free=livre, named=quem is not None))

    @command("habilidade", N_("Spend an Action on an ability Test"))
    async def ability(
        self,
        request: Request,
        descricao: Description,
        alvo: Annotated[str | None, Option(N_("The target"), autocomplete.ability_targets)] = None,
        modo: Rolled = Mode.NORMAL,
        quem: Who = None,
        livre: Free = False,
        tema: Topic = "",
        resultado: Faces = None,
    ) -> Reply:
        return await request.write(actions.ability, descricao, alvo, modo, quem, livre, tema, resultado)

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

    @command("chances", N_("The exact odds of an attack, and whether to focus first"))
    async def odds(
        self,
        request: Request,
        alvo: Target = None,
        arma: Wielded = None,
        modo: Rolled = Mode.NORMAL,
        quem: Who = None,
    ) -> Reply:
        return await request.read(attacks.chances, attacks.AttackOptions(quem, alvo, arma, Manner(modo)))


async def join(request: Request, press: buttons.JoinButton) -> Reply:
    return await request.write(initiative.join, press.weapon, ask=True)


async def attack(request: Request, press: buttons.AttackButton) -> Reply:
    return await request.write(attacks.attack, attacks.AttackOptions(press.actor))


async def hit(request: Request, press: buttons.HitButton) -> Reply:
    return await request.write(attacks.hit, press.target)


async def strike(request: Request, press: buttons.StrikeButton) -> Reply:
    description = pickers.stored_description(request.interaction.message)
    options = attacks.AttackOptions(
        press.actor,
        press.target,
        press.weapon,
        press.manner,
        press.extra,
        description,
        press.faces,
        press.dice,
    )
    return await request.write(attacks.attack, options)


async def reward(request: Request, press: buttons.RewardButton) -> Reply:
    return await request.write(attacks.reward, press.version, press.hit)


async def act(request: Request, press: buttons.PlainActionButton) -> Reply:
    return await request.write(actions.simple, press.action, press.actor)


async def distract(request: Request, press: buttons.DistractButton) -> Reply:
    return await request.write(actions.distract, press.target, press.actor)


async def move(request: Request, press: buttons.MoveButton) -> Reply:
    return await movement.move(request, None, press.actor, Manner())


async def column(request: Request, press: buttons.ColumnButton) -> Reply:
    return await movement.move(request, None, press.actor, press.manner, press.column)


async def walk(request: Request, press: buttons.WalkButton) -> Reply:
    return await movement.move(request, press.square, press.actor, press.manner)


async def approach(request: Request, press: buttons.ApproachButton) -> Reply:
    return await movement.move(request, press.target, press.actor, press.manner)


async def draw(request: Request, press: buttons.DrawButton) -> Reply:
    return await request.write(actions.draw, press.weapon, press.actor)

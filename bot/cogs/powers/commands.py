"""The `/usar` command, and `/poder`, which adds `dar` to the subcommands of every kind of entry."""

from typing import Annotated, Any

from discord.ext import commands

from bot.cogs.combat.commands import autocomplete as in_fight
from bot.cogs.combat.commands.options import Free, Someone, Who
from bot.cogs.combat.core import actors
from bot.cogs.combat.core.buttons import EVERY_TARGET, AllTargetsButton, Manner, PowerButton
from bot.cogs.compendium.commands import commands_for
from bot.cogs.powers import giving, on_sheets, using
from bot.cogs.sheets import outside_fight
from bot.i18n import N_
from bot.interactions.autocomplete import Offers, Options, names
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.localisation import described
from bot.interactions.options import Option
from bot.interactions.request import Request
from bot.models.powers import PowerEntry
from bot.ui import words
from bot.ui.reply import Reply
from rules import Power, Recharge
from rules.changes import powers


async def usable(ctx: Context, options: Options) -> Offers:
    who = options.get("quem") or None
    c = (
        ctx.viewer().combatant(actors.actor(ctx, who))
        if ctx.in_fight
        else await on_sheets.as_seen(ctx, await outside_fight.own(ctx, who))
    )
    return [(_label(power, power.uses_left(c)), power.name) for power in powers.usable(c)]


def _label(power: Power, left: int | None) -> str:
    if left is None:
        return power.name
    return (
        words.item(power.name, left)
        if power.recharge is Recharge.NEVER
        else f"{power.name} · {words.uses(left)}"
    )


async def givable(ctx: Context, options: Options) -> Offers:
    return names(await giving.choices(ctx))


class Using(commands.Cog):
    @command("usar", N_("Use a power: a spell, a potion, a breath"))
    async def use(
        self,
        request: Request,
        poder: Annotated[str, Option(N_("The power"), usable)],
        alvo: Annotated[
            str | None,
            Option(
                N_("The target; for several, names separated by commas, or a group"),
                in_fight.groups,
                many=True,
            ),
        ] = None,
        quem: Who = None,
        livre: Free = False,
    ) -> Reply:
        return await request.write(using.use, poder, alvo, quem, Manner(free=livre, named=quem is not None))


_SixSubcommands: Any = commands_for(PowerEntry)


class Powers(_SixSubcommands, name="poder", group_description=described(PowerEntry.kind.description)):  # type: ignore[misc,call-arg]
    @command("dar", N_("GM: give someone a power, or more uses of it"))
    async def give(
        self,
        request: Request,
        nome: Annotated[str, Option(N_("The power"), givable)],
        alvo: Someone,
        usos: Annotated[int | None, Option(N_("How many uses"))] = None,
    ) -> Reply:
        return await request.write(giving.give, nome, alvo, usos)


async def use(request: Request, press: PowerButton) -> Reply:
    return await request.write(using.use, press.power, press.targets or None, press.actor, press.manner)


async def use_on_all(request: Request, press: AllTargetsButton) -> Reply:
    return await request.write(
        using.use, press.power, (EVERY_TARGET,), press.actor, press.manner, press.listed
    )

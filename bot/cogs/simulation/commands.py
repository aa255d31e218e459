"""The `/simular` command, which simulates the open fight, or a lineup against the campaign's sheets."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.cogs.combat.commands.options import Lineup
from bot.cogs.combat.core import naming
from bot.cogs.combat.gm import enemies
from bot.cogs.combat.play import initiative
from bot.cogs.sheets import party
from bot.cogs.simulation.simulator import DEFAULT_FIGHTS, Simulator
from bot.i18n import N_, _
from bot.interactions.caller import Caller
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.options import Option
from bot.interactions.request import Request
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import sheets
from bot.ui.reply import Reply
from rules import Fight, Join, RandomDice, Remove, Side, apply
from rules.analysis.simulation import Report
from rules.changes.map import without_map
from rules.changes.roster import require_room
from rules.model import limits
from rules.model.refusals import require_within

MOST_FROM_A_SERVER = 2


class Simulation(commands.Cog):
    def __init__(self) -> None:
        self.simulator = Simulator()
        self._waiting: list[Caller] = []

    async def cog_unload(self) -> None:
        await self.simulator.close()

    @command("simular", N_("GM: how deadly is this fight?"))
    async def simulate(
        self,
        request: Request,
        inimigos: Lineup = None,
        lutas: Annotated[int, Option(N_("How many fights to simulate"))] = DEFAULT_FIGHTS,
        vezes: Annotated[
            int | None, Option(N_("How many attacks each enemy makes per turn; by default, one per Action"))
        ] = None,
    ) -> Reply:
        require_within(1 if vezes is None else vezes, 1, limits.ACTIONS)
        fight, newcomers, notice = await request.read(_prepare, inimigos)
        with self.place_in_line(request.caller):
            request.responder.first.defer()
            report = await self.simulator.run(fight, newcomers, lutas, vezes)
        return replace(await asyncio.to_thread(_shown, report), aside=notice)

    @contextmanager
    def place_in_line(self, caller: Caller) -> Iterator[None]:
        """Hold a place in the simulator's queue, or refuse if the caller or their server is at its limit.

        Every server shares the simulator, so no person or server may fill its queue.
        """
        here = sum(other.guild == caller.guild for other in self._waiting)
        if here >= MOST_FROM_A_SERVER or any(other.user == caller.user for other in self._waiting):
            raise Problem(
                _("A simulation of yours, or of this server, is still running. Wait for its answer.")
            )
        self._waiting.append(caller)
        try:
            yield
        finally:
            self._waiting.remove(caller)


async def _prepare(ctx: Context, lineup: str | None) -> tuple[Fight, list[Join], Reply | None]:
    """Prepare a simulation. Return the fight, the characters to add, and any notice of unknown creatures.

    In an open fight, `lineup` is added as reinforcements. If no character has joined, the campaign's current
    sheets are the party. Whoever is away is left out.
    """
    if ctx.in_fight:
        stored = ctx.run_fight()
        campaign, fight = stored.campaign, without_map(stored.fight)
        for absent in await naming.away(ctx):
            fight, _events = apply(fight, Remove(absent), RandomDice())
    else:
        campaign = await ctx.administered()
        fight = Fight(rules=campaign.preferences.house_rules())
        if lineup is None:
            raise Problem(
                _(
                    "There is no fight here. Name the enemies, like `2 cultistas, 1 ogro`, "
                    "to try them against the campaign's sheets."
                )
            )
    arrivals, unknown = (
        await enemies.roll_lineup(ctx, campaign, lineup, fight, RandomDice(), []) if lineup else ([], [])
    )
    for arrival in arrivals:
        fight, _events = apply(fight, arrival, RandomDice())
    if any(c.origin for c in fight.combatants):
        return fight, [], enemies.unknown_notice(unknown)
    return fight, await party_of(ctx, campaign, fight), enemies.unknown_notice(unknown)


async def party_of(ctx: Context, campaign: Campaign, fight: Fight) -> list[Join]:
    """The changes that add the campaign's current sheets and companions, in their present state."""
    current = party.in_play(await sheets.of_campaign(ctx.db, campaign.id))
    if not current and not any(c.side is Side.PARTY for c in fight.combatants):
        raise Problem(_("There is no character to simulate. The players make theirs with `/sheet create`."))
    require_room(fight, len(current))
    compendium = await ctx.compendium(campaign)
    return [initiative.arrival_of(compendium, sheet) for sheet in current]


def _shown(report: Report) -> Reply:
    from bot.cogs.simulation import views

    return views.report(report)

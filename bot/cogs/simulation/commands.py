"""Setting up a simulation, from the open fight or the campaign's sheets."""

import asyncio
from dataclasses import replace

from bot.cogs.combat import enemies
from bot.cogs.simulation import views
from bot.cogs.simulation.simulator import Simulator
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.problem import Problem
from bot.storage import sheets
from bot.ui.reply import Reply
from rules import Fight, Join, RandomDice, Side, apply
from rules.mapping import without_map
from rules.state import Origin


async def simulate(request: Request, simulator: Simulator, lineup: str | None, fights: int) -> Reply:
    fight, newcomers, notice = await request.read(_stage, lineup)
    request.responder.defer()
    report = await simulator.run(fight, newcomers, fights)
    return replace(await asyncio.to_thread(views.report, report), aside=notice)


async def _stage(ctx: Context, lineup: str | None) -> tuple[Fight, list[Join], Reply | None]:
    """In an open fight, `lineup` are reinforcements. If no character has joined, the current sheets do."""
    if ctx.in_fight:
        stored = ctx.run_fight()
        campaign, fight = stored.campaign, without_map(stored.fight)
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
    compendium = await ctx.compendium(campaign)
    arrivals, unknown = enemies.muster(lineup, compendium) if lineup else ([], [])
    for arrival in arrivals:
        fight, _events = apply(fight, arrival, RandomDice())
    if any(c.side is Side.PARTY for c in fight.combatants):
        return fight, [], enemies.unknown_notice(unknown)
    party = [
        (s, compendium.character(s.entry))
        for s in await sheets.of_campaign(ctx.db, campaign.id)
        if s.is_current
    ]
    if not party:
        raise Problem(_("There is no character to simulate. The players make theirs with `/sheet create`."))
    newcomers = [Join(sheet, origin=Origin(s.id, s.owner, s.hp_of(sheet.total_hp))) for s, sheet in party]
    return fight, newcomers, enemies.unknown_notice(unknown)

"""Giving a power, or more uses of one: the GM in a fight, and whoever runs the character outside one."""

from bot.cogs.combat.core import naming
from bot.cogs.combat.gm import hidden
from bot.cogs.combat.play import between_fights
from bot.cogs.sheets import outside_fight, rights, updates
from bot.interactions.context import Context
from bot.interactions.lookup import find
from bot.models.powers import PowerEntry
from bot.storage import sheets
from bot.ui.reply import Reply
from rules import Grant, Power


async def choices(ctx: Context) -> list[PowerEntry]:
    campaign = ctx.run_fight().campaign if ctx.in_fight else await ctx.campaign()
    if not ctx.in_fight:
        rights.run_by_caller(ctx, campaign, await sheets.of_campaign(ctx.db, campaign.id))
    return (await ctx.shelf(campaign, PowerEntry)).visible(gm=ctx.caller.administers(campaign))


async def give(ctx: Context, name: str, target: str, uses: int | None) -> Reply:
    entry = find(name, await choices(ctx))
    reply = await (_in_a_fight if ctx.in_fight else _on_a_sheet)(ctx, entry.power(), target, uses)
    reply.discreet |= entry.is_secret
    return reply


async def _in_a_fight(ctx: Context, power: Power, target: str, uses: int | None) -> Reply:
    fight = hidden.gm_fight_for(ctx, target)
    c = naming.combatant(fight, target)
    reply = await hidden.take(ctx, fight, Grant(c.id, power, uses))
    reply.discreet = uses is not None and fight.hides_hp(c)
    if c.origin and c.origin.sheet in ctx.last_fight().shared:
        reply.aside = await _offer(ctx, c.origin.sheet, power)
    return reply


async def _on_a_sheet(ctx: Context, power: Power, target: str, uses: int | None) -> Reply:
    sheet = await outside_fight.one(ctx, target)
    rights.require_runner(ctx, await ctx.campaign(), [sheet])
    fight = await outside_fight.temporary_fight(ctx, [sheet])
    reply = await between_fights.play_and_narrate(ctx, [sheet], fight, Grant(sheet.id, power, uses))
    reply.aside = await _offer(ctx, sheet.id, power) if sheet.is_fighting else None
    return reply


async def _offer(ctx: Context, sheet: int, power: Power) -> Reply | None:
    """Offer an admin to update the sheet in its other fights. Its player has that button under **More…**."""
    campaign, stored = await ctx.campaign_in_play(), await sheets.by_id(ctx.db, sheet)
    if power.is_potion or stored is None or not ctx.caller.administers(campaign):
        return None
    offer = await updates.offer(ctx, sheet, (await ctx.compendium(campaign)).character(stored.entry))
    return Reply(offer.text, rows=offer.rows, private=True) if offer.text else None

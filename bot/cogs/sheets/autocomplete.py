"""Autocomplete for sheets' names and for the options of `/ficha`."""

from bot.cogs.compendium import autocomplete as compendium
from bot.cogs.sheets import rights
from bot.interactions.autocomplete import Offers, Options, Source, names
from bot.interactions.context import Context
from bot.models.columns import Declared
from bot.models.records import Campaign
from bot.models.weapons import WeaponEntry
from bot.storage import sheets


async def sheets_of(ctx: Context, campaign: Campaign, *, any_owner: bool) -> Offers:
    """Suggest the caller's sheets, followed by everyone else's if `any_owner` is set."""
    found = await sheets.of_campaign(ctx.db, campaign.id)
    own = [sheet for sheet in found if sheet.owner == ctx.caller.user]
    return names(own + [sheet for sheet in found if any_owner and sheet.owner != ctx.caller.user])


async def any_sheet(ctx: Context, options: Options) -> Offers:
    return await sheets_of(ctx, await ctx.campaign(), any_owner=True)


async def own_sheet(ctx: Context, options: Options) -> Offers:
    """Suggest the sheets that the caller can make current: their own, except companions."""
    found = await sheets.of_campaign(ctx.db, (await ctx.campaign()).id)
    return names(sheet for sheet in found if sheet.owner == ctx.caller.user and not sheet.is_companion)


async def editable_sheet(ctx: Context, options: Options) -> Offers:
    campaign = await ctx.campaign()
    return await sheets_of(ctx, campaign, any_owner=ctx.caller.administers(campaign))


async def masterable(ctx: Context, options: Options) -> Offers:
    return names(await compendium.visible(ctx, await ctx.campaign(), WeaponEntry))


def for_field(field: Declared) -> Source | None:
    return masterable if field.attribute == "mastered" else compendium.for_field(field)


async def playable_sheet(ctx: Context, options: Options) -> Offers:
    """Suggest the sheets that the caller owns, and then those that they run."""
    campaign = await ctx.campaign_in_play()
    found = [s for s in await sheets.of_campaign(ctx.db, campaign.id) if rights.may_play(ctx, campaign, s)]
    return names(sorted(found, key=lambda sheet: sheet.owner != ctx.caller.user))

"""Autocomplete for sheets' names and for the options of `/ficha`."""

import contextlib

from bot.cogs.compendium import autocomplete as compendium
from bot.cogs.sheets import characters, rights
from bot.cogs.sheets.form_lists import Lists
from bot.cogs.sheets.name_lists import MINUSES, PLUS
from bot.interactions.autocomplete import Offers, Options, Source, names
from bot.interactions.context import Context
from bot.models.columns import Declared
from bot.models.records import Campaign
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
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
    """Suggest the sheet's own names, then the campaign's. After `+` or `-`, what can be added or removed."""
    entries = masterable if field.attribute == "mastered" else compendium.for_field(field)
    if entries is None:
        return None

    async def source(ctx: Context, options: Options) -> Offers:
        held, offers = await _held(ctx, options, field), await entries(ctx, options)
        last = str(options.get(field.alias) or "").rpartition(",")[2].strip()
        if not (field.many and last.startswith((PLUS, *MINUSES))):
            listed = {value for _label, value in offers}
            return [*((name, name) for name in held if name not in listed), *offers]
        if last.startswith(PLUS):
            return [(PLUS + label, PLUS + value) for label, value in offers if value not in held]
        return [(last[0] + name,) * 2 for name in held]

    return source


async def _held(ctx: Context, options: Options, field: Declared) -> list[str]:
    """The names in a list of the sheet that a command is about, or none if there is no such sheet."""
    with contextlib.suppress(Problem):
        campaign, stored = await characters.required(ctx, options.get("nome") or None)
        lists = Lists(stored.entry, await ctx.compendium(campaign), ctx.caller.administers(campaign))
        return lists.held(field.alias)
    return []


async def playable_sheet(ctx: Context, options: Options) -> Offers:
    """Suggest the sheets that the caller owns, and then those that they run."""
    campaign = await ctx.campaign_in_play()
    found = [s for s in await sheets.of_campaign(ctx.db, campaign.id) if rights.may_play(ctx, campaign, s)]
    return names(sorted(found, key=lambda sheet: sheet.owner != ctx.caller.user))

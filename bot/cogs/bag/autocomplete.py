"""Autocomplete for a bag's items, and for the characters who may receive them."""

import contextlib
import re

from bot.cogs.bag import holders
from bot.cogs.sheets.autocomplete import any_sheet
from bot.i18n import _
from bot.interactions.autocomplete import Offers, Options
from bot.interactions.context import Context
from bot.models.powers import PowerEntry
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
from bot.storage import sheets

_COUNT = re.compile(r"\s*([-+−]?\s*(?:[0-9][0-9.]*\s+)?)")


async def to_change(ctx: Context, options: Options) -> Offers:
    prefix = _count_typed(options)
    return await _items(ctx, options, creates=not prefix.startswith(("-", "−")))


async def to_give(ctx: Context, options: Options) -> Offers:
    campaign = await ctx.campaign_in_play()
    everyone = [] if ctx.in_fight else await sheets.of_campaign(ctx.db, campaign.id)
    may_create = ctx.is_gm if ctx.in_fight else any(ctx.caller.runs(campaign, sheet) for sheet in everyone)
    return await _items(ctx, options, creates=may_create and not options.get("quem"))


async def _items(ctx: Context, options: Options, *, creates: bool) -> Offers:
    """Suggest the character's items, each prefixed with the count that is being typed.

    With `creates`, also suggest the campaign's potions and, to an admin, its secret weapons and powers.
    """
    names = []
    with contextlib.suppress(Problem):
        holder = await holders.holder(ctx, options.get("quem") or None)
        names = [parcel.name for parcel in await holders.contents(ctx, holder)]
    if creates:
        campaign = await ctx.campaign_in_play()
        visible = (await ctx.shelf(campaign, PowerEntry)).visible(gm=ctx.caller.administers(campaign))
        names += [entry.name for entry in visible if entry.power().is_potion]
        if ctx.caller.administers(campaign):
            for kind in (WeaponEntry, PowerEntry):
                names += [entry.name for entry in (await ctx.shelf(campaign, kind)).secrets()]
    prefix = _count_typed(options)
    return [(prefix + name,) * 2 for name in dict.fromkeys(names)]


def _count_typed(options: Options) -> str:
    """The sign and count typed so far for the list's last item, even if no name follows them yet."""
    found = _COUNT.match(str(options.get("itens") or "").rpartition(",")[2] + " ")
    return found[1] if found else ""


async def receivers(ctx: Context, options: Options) -> Offers:
    """Suggest the party as a group, then the open fight's combatants, then the campaign's other sheets."""
    fighting = (
        sorted(ctx.open_fight().fight.combatants, key=lambda c: c.origin is None) if ctx.in_fight else []
    )
    offers = dict.fromkeys([*((c.name, c.name) for c in fighting), *await any_sheet(ctx, options)])
    return [(_("characters"),) * 2, *offers]


async def whose(ctx: Context, options: Options) -> Offers:
    return [*await any_sheet(ctx, options), (_("characters"),) * 2]

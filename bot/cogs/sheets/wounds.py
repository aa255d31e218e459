"""Damage, healing and rest: on sheets, between fights."""

from collections.abc import Callable, Sequence

from bot.cogs.sheets import characters
from bot.i18n import _, ngettext
from bot.interactions.context import Context, publicly
from bot.interactions.lookup import find_all
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from bot.storage import sheets
from bot.ui import words
from bot.ui.markup import bold
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules import limits
from rules.refusals import require_within
from rules.wounds import HOURS_OF_FULL_REST, Damage, Heal, rested

MOST_HOURS = 999


async def adjust(ctx: Context, change: type[Damage | Heal], targets: str, points: int) -> Reply:
    campaign = await ctx.campaign()
    if not ctx.caller.administers(campaign):
        raise Problem(
            _(
                "There is no fight here, and only admins change sheets' HP. "
                "Open a fight with `/fight start`, or use `/rest`."
            )
        )
    require_within(points, 1, limits.HP)
    named = find_all(targets, await sheets.of_campaign(ctx.db, campaign.id))
    gain = points if change is Heal else -points
    lines = await _set_hp(ctx, campaign, named, lambda hp, maximum: max(0, min(maximum, hp + gain)))
    with publicly(campaign):
        heading = (
            "💚 " + _("Healing of {points}", points=points)
            if gain > 0
            else "💥 " + _("Damage of {points}", points=points)
        )
        return card([heading, *lines])


async def rest(ctx: Context, hours: int | None, everyone: bool) -> Reply:
    hours = HOURS_OF_FULL_REST if hours is None else hours
    require_within(hours, 1, MOST_HOURS)
    campaign = await (ctx.administered() if everyone else ctx.campaign())
    if everyone:
        resting = await sheets.of_campaign(ctx.db, campaign.id)
    else:
        resting = [own] if (own := await characters.chosen(ctx, campaign, None)) else []
    if not resting:
        raise Problem(_("There is no sheet to rest. Make one with `/sheet create`."))
    lines = await _set_hp(ctx, campaign, resting, lambda hp, maximum: rested(hp, maximum, hours))
    with publicly(campaign):
        heading = "🏕️ " + ngettext("A rest of {n} hour", "A rest of {n} hours", hours)
        note = "-# " + _("The open fight keeps its own HP, and writes them to the sheets when it ends.")
        return card([heading, *lines], note if ctx.in_fight else "")


async def _set_hp(
    ctx: Context, campaign: Campaign, chosen: Sequence[StoredSheet], new_hp: Callable[[int, int], int]
) -> list[str]:
    compendium, lines = await ctx.compendium(campaign), []
    for stored in chosen:
        maximum = compendium.character(stored.entry).total_hp
        old = stored.hp_of(maximum)
        if (hp := new_hp(old, maximum)) != old:
            await sheets.set_hp(ctx.db, stored.id, hp, maximum)
        with publicly(campaign):
            lines.append(
                f"{bold(stored.name)}: {f'{old} → ' if hp != old else ''}{words.hit_points(hp, maximum)}"
            )
    return lines

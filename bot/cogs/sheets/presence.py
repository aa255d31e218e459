"""**Presence**: marking who came to play. Those who are away are left out of groups."""

from typing import Any

import discord

from bot.cogs.compendium.references import require_campaign
from bot.cogs.sheets import party, rights
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import listed, unmarked
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from bot.storage import sheets
from bot.ui.components import MOST_ROWS, Payload, button
from bot.ui.pickers import MOST_OPTIONS
from bot.ui.reply import Pressed, Reply, Row

_A_PAGE = (MOST_ROWS - 1) * MOST_OPTIONS


class PresenceButton(Payload, verb="presence"):
    campaign: int
    page: int | None = None
    """The page to show in place of the pressed message. With None, the first is a new message."""


class PresenceSelect(Payload, verb="set-presence"):
    """Marks the `picked` sheets as present, and the others with an id from `first` to `last` as away."""

    campaign: int
    page: int
    first: int
    last: int
    picked: tuple[int, ...] = ()


async def ask(ctx: Context, press: PresenceButton) -> Reply:
    run, page = await _characters(ctx, press.campaign), press.page or 0
    shown, away = run[page * _A_PAGE :][:_A_PAGE], [sheet.name for sheet in run if sheet.is_away]
    groups = [shown[start : start + MOST_OPTIONS] for start in range(0, len(shown), MOST_OPTIONS)]
    rows: list[Row] = [[_select(PresenceSelect(press.campaign, page, g[0].id, g[-1].id), g)] for g in groups]
    if len(run) > _A_PAGE:
        following = page + 1 if len(run) > (page + 1) * _A_PAGE else 0
        rows.append([button(_("More…"), PresenceButton(press.campaign, following))])
    lines = [
        _("Tick those who came. The others are left out of groups, with their companions, until they play."),
        _("Away: {names}.", names=listed(away)) if away else _("Everyone is here."),
    ]
    return Reply(
        "\n".join(lines), rows=rows, private=True, pressed=Pressed.replaced_if(press.page is not None)
    )


async def save(ctx: Context, press: PresenceSelect) -> Reply:
    listed_then = [s for s in await _characters(ctx, press.campaign) if press.first <= s.id <= press.last]
    for is_away in (False, True):
        await sheets.set_away(
            ctx.db, [s.id for s in listed_then if (s.id not in press.picked) == is_away], is_away
        )
    return await ask(ctx, PresenceButton(press.campaign, press.page))


async def mark(ctx: Context, campaign: Campaign, sheet: StoredSheet, *, is_away: bool) -> Reply:
    """Mark one character whom the caller runs as away or present, and show who came."""
    rights.require_runner(ctx, campaign, [sheet])
    await sheets.set_away(ctx.db, [sheet.id], is_away)
    return await ask(ctx, PresenceButton(campaign.id))


async def _characters(ctx: Context, shown: int) -> list[StoredSheet]:
    """The current sheets that the caller runs, by id, and any companions that are marked as away."""
    campaign = await ctx.campaign()
    require_campaign(campaign, shown)
    run = rights.run_by_caller(ctx, campaign, await sheets.of_campaign(ctx.db, campaign.id))
    if found := [sheet for sheet in party.whole(run) if sheet.is_current or sheet.is_away]:
        return sorted(found, key=lambda sheet: sheet.id)
    raise Problem(_("There is no character to mark. Players make theirs with `/sheet create`."))


def _select(payload: PresenceSelect, group: list[StoredSheet]) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(label=unmarked(s.name), value=str(s.id), default=not s.is_away) for s in group
    ]
    return discord.ui.Select[Any](
        custom_id=payload.custom_id,
        placeholder=_("Nobody came"),
        options=options,
        min_values=0,
        max_values=len(options),
        required=False,
    )

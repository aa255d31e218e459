"""Opening a fight."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.cogs.combat.core import opening_limit
from bot.cogs.combat.gm import enemies
from bot.cogs.combat.gm.lineup import mentions_hp
from bot.cogs.combat.views import live
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.interactions.request import Request
from bot.markup import bold
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import campaigns, fights, pictures
from bot.ui.reply import Reply
from rules.engine import apply
from rules.events import Event, Opened
from rules.model.fight import Fight

Setup = Callable[[Context, Campaign, Fight], Awaitable[tuple[Fight, list[Event], Reply | None]]]
"""A function that fills a new fight. It returns the fight, its events and any private notice for the GM."""


async def start(
    request: Request, lineup: str | None = None, title: str = "", prepared: Setup | None = None
) -> Reply:
    """Open a fight with the caller as its GM, filled by `prepared` and then with the `lineup`'s enemies."""
    if not _has_secrets(lineup, prepared):
        # This is often a server's first command, which also waits for its campaign to be created.
        request.responder.first.expect_public()
    return await request.write(_open, lineup, title, prepared)


async def _open(ctx: Context, lineup: str | None, title: str, prepared: Setup | None) -> Reply:
    if ctx.in_fight:
        raise Problem(
            _(
                "This channel already has a fight. See it with `/fight panel`, end it with `/fight end`, "
                "or use a thread."
            )
        )
    campaign = await ctx.campaign()
    ctx.caller.require_opener(campaign)
    await opening_limit.require_room(ctx, ctx.caller, campaign)
    fight = Fight(title, campaign.preferences.house_rules())
    fight, events, notice = await prepared(ctx, campaign, fight) if prepared else (fight, [], None)
    rolls: list[str] = []
    arrivals, unknown = (
        await enemies.roll_lineup(ctx, campaign, lineup, fight, ctx.dice, rolls) if lineup else ([], [])
    )
    events.insert(0, Opened(fight.title))
    for arrival in arrivals:
        fight, arrived = apply(fight, arrival, ctx.dice)
        events += arrived
    if ctx.latest is not None:
        await fights.drop_snapshots(ctx.db, ctx.latest.id)
    caller = ctx.caller
    stored = await fights.create(
        ctx.db, campaign, caller.channel, caller.user, fight, events, caller.interaction
    )
    if ctx.latest is not None:
        await pictures.sweep(ctx.db, ctx.latest.campaign.id)
    ctx.record(stored)
    has_several = len(await campaigns.of_guild(ctx.db, caller.guild)) > 1
    with publicly(campaign):
        notes = ["📖 " + _("Campaign: {name}", name=bold(campaign.name))] * has_several
        reply = live.after_step(fight, stored, None, events, [*rolls, *notes])
    return replace(
        reply, aside=notice or enemies.unknown_notice(unknown), discreet=_has_secrets(lineup, prepared)
    )


def _has_secrets(lineup: str | None, prepared: Setup | None) -> bool:
    """Whether the command's options name an encounter or give enemies' HP, which players must not read."""
    return prepared is not None or mentions_hp(lineup or "")

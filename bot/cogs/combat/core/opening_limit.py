"""The limit on how many open fights one person runs, so that nobody fills the host with abandoned ones."""

from bot.cogs.sheets import open_fights
from bot.i18n import _
from bot.interactions.caller import Caller
from bot.interactions.context import Context
from bot.markup import bold
from bot.models.records import Campaign, StoredFight
from bot.storage import fights
from bot.storage.maintenance.erasure import NOBODY

MOST_OF_A_GM = 10


async def require_room(ctx: Context, gm: Caller, campaign: Campaign) -> None:
    """Refuse to make someone the GM of one more open fight in this server, unless they are an admin."""
    if not gm.administers(campaign):
        await _require_fewer(ctx, campaign, gm.user, bold(gm.name))


async def require_room_to_reopen(ctx: Context, ended: StoredFight) -> None:
    """Refuse to give a fight back to a GM who has no room for it, whoever reopens it.

    Discord sends only the caller's roles, so anyone else counts as an admin only if the campaign names them.
    """
    if ended.gm == ctx.caller.user:
        await require_room(ctx, ctx.caller, ended.campaign)
    elif ended.gm not in (NOBODY, *ended.campaign.masters.members):
        await _require_fewer(ctx, ended.campaign, ended.gm, f"<@{ended.gm}>")


async def _require_fewer(ctx: Context, campaign: Campaign, gm: int, who: str) -> None:
    run = await fights.run_by(ctx.db, campaign.guild, gm)
    if len(run) >= MOST_OF_A_GM:
        cause = _(
            "{who} is already the GM of {count} open fights in this server, which is the limit. One of them "
            "has to end first.",
            who=who,
            count=len(run),
        )
        raise open_fights.refusal(ctx, campaign, cause, run)

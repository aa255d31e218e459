"""The limit on how many open fights one person runs, so that nobody fills the host with abandoned ones."""

from bot.cogs.sheets import open_fights
from bot.i18n import _
from bot.interactions.caller import Caller
from bot.interactions.context import Context
from bot.markup import bold
from bot.models.records import Campaign
from bot.storage import fights

MOST_OF_A_GM = 10


async def require_room(ctx: Context, gm: Caller, campaign: Campaign) -> None:
    """Refuse to make someone the GM of one more open fight in this server, unless they are an admin."""
    run = [] if gm.administers(campaign) else await fights.run_by(ctx.db, gm.guild, gm.user)
    if len(run) >= MOST_OF_A_GM:
        cause = _(
            "{who} is already the GM of {count} open fights in this server, which is the limit. One of them "
            "has to end first.",
            who=bold(gm.name),
            count=len(run),
        )
        raise open_fights.refusal(ctx, campaign, cause, run)

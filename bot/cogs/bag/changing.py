"""`/bolsa itens`: adding items to a bag, and taking others out."""

from bot.cogs.bag import delivering, holders
from bot.cogs.bag.parcels import Packer
from bot.cogs.sheets import outside_fight
from bot.i18n import _
from bot.interactions.context import Context
from bot.problem import Problem
from bot.ui.markup import bold
from bot.ui.reply import Reply
from rules.changes.giving import ChangeBags
from rules.events import Amount


async def change(ctx: Context, typed: str, who: str | int | None) -> Reply:
    """Change a character's bag. In their fight this is a step, but no Action."""
    campaign, sheet, fighting = await holders.changeable(ctx, who)
    fight = ctx.open_fight().fight if fighting else await outside_fight.temporary_fight(ctx, [sheet])
    c, packer = fighting or fight[sheet.id], await Packer.of(ctx, campaign)
    parcels = tuple(
        packer.created(c, item)
        if item.count > 0
        else packer.taken(c, Amount(item.name, -item.count)).times(-1)
        for item in packer.read(typed, [c])
    )
    changes = ChangeBags(((c.id, parcels),))
    if not fighting:
        return await delivering.between_fights(ctx, [sheet], fight, changes)
    if not ctx.is_gm and (made := [p.name for p in parcels if p.amount > 0 and packer.unlocks_power(p)]):
        raise Problem(
            _("In a fight, only its GM or an admin creates {item}. Ask for it.", item=bold(made[0]))
        )
    return await delivering.in_fight(ctx, fight, changes)

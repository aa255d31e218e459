"""`/bolsa itens`: adding items to a bag, and taking others out."""

from collections.abc import Sequence

from bot.cogs.bag import delivering, holders
from bot.cogs.bag.parcels import Packer, require_few
from bot.cogs.sheets import outside_fight
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold
from bot.problem import Problem
from bot.ui.reply import Reply
from rules import Combatant
from rules.changes.giving import ChangeBags
from rules.events import Amount
from rules.mechanics.bags import Parcel


async def change(ctx: Context, typed: str, who: str | int | None) -> Reply:
    """Change one character's bag, or several alike. In their fight it is a step, but no Action."""
    found = await holders.several(ctx, who, with_companions=False) or [await holders.changeable(ctx, who)]
    packer, fighting = await Packer.of(ctx, found[0].campaign), [h.combatant for h in found if h.combatant]
    outside = [each.sheet for each in found if not each.combatant]
    outside_fight.require_idle(outside)
    stage = await outside_fight.temporary_fight(ctx, outside)
    items, rolls = packer.read(ctx, typed, [*fighting, *stage.combatants])
    require_few(items, len(found))

    def changes(bearers: Sequence[Combatant]) -> ChangeBags:
        return ChangeBags(tuple((c.id, tuple(_parcel(packer, c, item) for item in items)) for c in bearers))

    others = (
        await delivering.between_fights(ctx, outside, stage, changes(stage.combatants), rolls)
        if outside
        else None
    )
    return delivering.together(
        await _in_fight(ctx, packer, changes(fighting), rolls) if fighting else None, others
    )


def _parcel(packer: Packer, c: Combatant, item: Amount) -> Parcel:
    if item.count > 0:
        return packer.created(c, item)
    return packer.taken(c, Amount(item.name, -item.count)).times(-1)


async def _in_fight(ctx: Context, packer: Packer, changes: ChangeBags, rolls: Sequence[str]) -> Reply:
    for parcel in changes.deliveries[0][1]:
        if parcel.amount > 0 and packer.unlocks_power(parcel) and not ctx.is_gm:
            raise Problem(
                _("In a fight, only its GM or an admin creates {item}. Ask for it.", item=bold(parcel.name))
            )
    return await delivering.in_fight(ctx, ctx.open_fight().fight, changes, rolls)

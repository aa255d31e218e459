"""`/dar`: handing items from one character to others, or creating them."""

from collections.abc import Sequence

from bot.cogs.bag import delivering, holders
from bot.cogs.bag.item_lists import Reading
from bot.cogs.bag.parcels import Packer, require_few
from bot.cogs.combat.core import actors, naming
from bot.cogs.combat.gm import hidden
from bot.cogs.sheets import outside_fight
from bot.field_names import field_name
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import Lookup
from bot.markup import bold
from bot.models.records import StoredSheet
from bot.problem import Problem
from bot.storage import sheets
from bot.ui import refusals
from bot.ui.reply import Reply
from rules import Combatant, Give
from rules.changes.giving import ChangeBags
from rules.events import Amount
from rules.model.names import key
from rules.model.refusals import Refused


async def give(
    ctx: Context, typed: str, targets: str, who: str | int | None, *, creates: bool = False
) -> Reply:
    """Give the whole list of items to each target, from the bag of `who` (a name or a sheet's id).

    Without `who`, the caller's own character gives. Someone who runs the targets creates the items instead
    if that character lacks them, or if `creates` is set.
    """
    if not targets:
        raise Problem(
            _("{field} {fault}. Fix it and try again.", field=field_name("alvo"), fault=_("cannot be empty"))
        )
    inside, outside = await _split(ctx, targets) if ctx.in_fight else ("", targets)
    others = await _between_fights(ctx, typed, outside, who, creates) if outside else None
    return delivering.together(await _in_fight(ctx, typed, inside, who, creates) if inside else None, others)


async def _split(ctx: Context, targets: str) -> tuple[str, str]:
    """Split a list of targets into those of the open fight, and the whole names of sheets that are not in it.

    While no character has joined, the word for the party means the sheets too.
    """
    stored = ctx.open_fight()
    cast = naming.cast_of(stored.fight)
    if cast.exact(targets):
        return targets, ""
    others = [s for s in await sheets.of_campaign(ctx.db, stored.campaign.id) if s.id not in stored.states]
    parts = Lookup[Combatant | StoredSheet]((*stored.fight.combatants, *others)).parts(targets)
    by_name, groups = Lookup(others), naming.words_for_sheets(stored.fight)
    outside = [
        part for part in parts if not cast.exact(part) and (by_name.exact(part) or key(part) in groups)
    ]
    return (
        (", ".join(part for part in parts if part not in outside), ", ".join(outside))
        if outside
        else (targets, "")
    )


async def _between_fights(
    ctx: Context, typed: str, targets: str, who: str | int | None, creates: bool
) -> Reply:
    if who is None:
        sheet = None if creates else await outside_fight.played(ctx, None)
    else:
        sheet = (await holders.changeable(ctx, who)).sheet
    if sheet is None:
        return await _create_between_fights(ctx, typed, targets)
    campaign, aimed = await ctx.campaign(), await outside_fight.named(ctx, targets, _takes_a_share)
    fight, packer = await outside_fight.temporary_fight(ctx, [*aimed, sheet]), await Packer.of(ctx, campaign)
    giver, receivers = fight[sheet.id], [fight[each.id] for each in aimed]
    items, rolls = _read(ctx, packer, typed, [giver, *receivers], len(receivers))
    may_create = who is None and any(ctx.caller.runs(campaign, each) for each in aimed)
    if may_create and not _can_supply(packer, giver, items, receivers):
        return await _create_between_fights(ctx, typed, targets)
    outside_fight.require_idle([*aimed, sheet])
    try:
        gift = _gift(packer, giver, items, receivers, free=True)
    except Refused as lacking:
        advice = _("Only a GM creates items for others; an admin names one with `/campaign gm`.")
        raise Problem(f"{refusals.explain(lacking)}\n-# {advice}") from None
    return await delivering.between_fights(ctx, [*aimed, sheet], fight, gift, rolls)


def _takes_a_share(sheet: StoredSheet) -> bool:
    """Whether a gift to a group reaches a character. A companion gets only what it is named for."""
    return not sheet.is_companion


async def _create_between_fights(ctx: Context, typed: str, targets: str) -> Reply:
    aimed = await outside_fight.named(ctx, targets, _takes_a_share, as_gm=True)
    outside_fight.require_idle(aimed)
    fight, packer = (
        await outside_fight.temporary_fight(ctx, aimed),
        await Packer.of(ctx, await ctx.campaign()),
    )
    items, rolls = _read(ctx, packer, typed, fight.combatants, len(aimed))
    return await delivering.between_fights(
        ctx, aimed, fight, _creation(packer, items, fight.combatants), rolls
    )


async def _in_fight(ctx: Context, typed: str, targets: str, who: str | int | None, creates: bool) -> Reply:
    stored = ctx.open_fight()
    packer, may_create = await Packer.of(ctx, stored.campaign), who is None and ctx.is_gm
    fight = hidden.gm_fight_for(ctx, targets) if may_create else stored.fight
    giver = None if creates or fight is not stored.fight else await _giver(ctx, who)
    cast = naming.cast_of(fight, await naming.away(ctx))
    # Whole names are found without the sheets, which say who is a companion.
    fighting = [] if cast.exact(targets) else await sheets.listed(ctx.db, list(stored.states))
    pets = {sheet.id for sheet in fighting if not _takes_a_share(sheet)}

    def is_in_group(c: Combatant) -> bool:
        return not (c.dead or (c.origin and c.origin.sheet in pets))

    everyone = cast.several(targets, is_in_group)
    side = giver.side if giver and len({c.side for c in everyone}) > 1 else None
    receivers = cast.several(targets, lambda c: is_in_group(c) and side in (None, c.side))
    items, rolls = _read(ctx, packer, typed, [*filter(None, [giver]), *receivers], len(receivers))
    if giver is None or (may_create and not _can_supply(packer, giver, items, receivers)):
        require_few(items, len(everyone))
        return await delivering.in_fight(ctx, fight, _creation(packer, items, everyone), rolls)
    _require_right(ctx, giver)
    return await delivering.in_fight(ctx, fight, _gift(packer, giver, items, receivers, free=False), rolls)


async def _giver(ctx: Context, who: str | int | None) -> Combatant | None:
    """The combatant who gives. A GM who names nobody gives only from a character of their own, if any."""
    fight = ctx.open_fight().fight
    if isinstance(who, str):
        return naming.combatant(fight, who)
    if who is not None:
        found = next((c for c in fight.combatants if c.origin and c.origin.sheet == who), None)
        if found is None:
            name = bold((await holders.holder(ctx, who)).sheet.name)
            raise Problem(
                _("{who} is not in this fight. Join it, or hand over the items in another channel.", who=name)
            )
        return found
    if not ctx.is_gm:
        return actors.actor(ctx)
    own = [c for c in fight.combatants if c.origin and c.origin.owner == ctx.caller.user]
    return ctx.usual(own)


def _require_right(ctx: Context, giver: Combatant) -> None:
    """Refuse a caller who is not the giver's owner, the GM or an admin, and a giver who has lost their sheet.

    Each fight that holds such a character keeps their bag by itself, so a gift could be made twice.
    """
    owner = giver.origin.owner if giver.origin else giver.player
    if not (ctx.is_gm or owner == ctx.caller.user):
        raise Problem(_("Only its owner, the GM or an admin gives from {who}'s bag.", who=bold(giver.name)))
    if giver.origin and giver.origin.sheet not in ctx.open_fight().states:
        raise Problem(
            _(
                "{who} has no sheet behind them in this fight, and so gives nothing away. Leave with "
                "`/fight remove`, and join again with `/initiative`.",
                who=bold(giver.name),
            )
        )


def _read(ctx: Context, packer: Packer, typed: str, holders: Sequence[Combatant], receivers: int) -> Reading:
    reading = packer.read(ctx, typed, holders)
    if any(item.count < 0 for item in reading.amounts):
        raise Problem(_("You cannot give a negative amount. To take items out of a bag, use `/bag`."))
    require_few(reading.amounts, receivers)
    return reading


def _others(giver: Combatant, receivers: Sequence[Combatant]) -> tuple[int, ...]:
    return tuple(c.id for c in receivers if c.id != giver.id)


def _can_supply(
    packer: Packer, giver: Combatant, items: Sequence[Amount], receivers: Sequence[Combatant]
) -> bool:
    """Whether there is someone else to give to, and the giver has the whole list for each."""
    others = _others(giver, receivers)
    try:
        for item in items:
            packer.taken(giver, item, len(others))
    except Refused:
        return False
    return bool(others)


def _gift(
    packer: Packer, giver: Combatant, items: Sequence[Amount], receivers: Sequence[Combatant], *, free: bool
) -> Give:
    return packer.gift(giver, _others(giver, receivers) or (giver.id,), items, free=free)


def _creation(packer: Packer, items: Sequence[Amount], receivers: Sequence[Combatant]) -> ChangeBags:
    return ChangeBags(tuple((c.id, tuple(packer.created(c, item) for item in items)) for c in receivers))

"""Using a power between fights, where the user and the targets are sheets."""

from collections.abc import Sequence
from functools import partial

from bot.cogs.combat.core.actors import Choice
from bot.cogs.combat.play.between_fights import brief_conditions_note
from bot.cogs.combat.views.narration import narrate
from bot.cogs.powers.naming import held
from bot.cogs.sheets import outside_fight, undoing
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.markup import joined
from bot.models.journal import Heading, Occasion
from bot.models.records import StoredSheet
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules import Combatant, Fight, Power
from rules.changes.between_fights import UseBetweenFights


async def as_seen(ctx: Context, user: StoredSheet) -> Combatant:
    """A sheet as a combatant, with only the powers that the caller may see."""
    alone = await outside_fight.temporary_fight(ctx, [user])
    return ctx.sheet_viewer(await ctx.campaign()).combatant(alone[user.id])


async def power_of(ctx: Context, user: StoredSheet, name: Choice) -> Power:
    """Find a sheet's power by name. Refuses a sheet that is in an open fight."""
    outside_fight.require_idle([user])
    c = await as_seen(ctx, user)
    return held(Fight(combatants=(c,)), c, name)


async def use_typed(ctx: Context, name: str, targets: str | None, who: str | None) -> Reply:
    user = await outside_fight.own(ctx, who)
    power = await power_of(ctx, user, name)
    aimed = await outside_fight.named(ctx, targets, partial(suits, power, user)) if targets else []
    return await use(ctx, user, power, aimed)


async def use(ctx: Context, user: StoredSheet, power: Power, aimed: Sequence[StoredSheet]) -> Reply:
    """Use a power on sheets. It harms sheets other than its user's only if the caller runs them all."""
    campaign, cast = await ctx.campaign(), [user, *aimed]
    outside_fight.require_idle(aimed)
    fight, ids = await outside_fight.temporary_fight(ctx, cast), tuple(sheet.id for sheet in aimed)
    may_harm = all(sheet.id == user.id or ctx.caller.runs(campaign, sheet) for sheet in aimed)
    change = UseBetweenFights(user.id, power.name, ids, spares_others=not may_harm)
    heading = Heading(Occasion.POWER_USED, "" if power.secret else power.name)
    events = await outside_fight.play(ctx, cast, fight, change, heading)
    with publicly(campaign):
        spared = joined(fight[target].name for target in change.spared(fight))
        note = _(
            "Between fights, only a GM who runs a character can harm them. Unharmed: {names}.",
            names=spared,
        )
        closing = f"-# {note}" if spared else brief_conditions_note(events)
        reply = card(narrate(events), closing)
    reply.discreet = not power.public_name
    return undoing.offered(ctx, campaign, reply)


def suits(power: Power, user: StoredSheet, sheet: StoredSheet) -> bool:
    """Whether a sheet is a sensible target, so that a group includes it and a picker offers it."""
    if sheet.is_fighting or (power.harms and sheet.id == user.id):
        return False
    if power.only_mends:
        return power.mends(sheet.state.wounds, sheet.state.conditions)
    return bool(sheet.state.hp or ((power.healing or power.removes) and not power.harms))

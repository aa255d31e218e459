"""`/teste quem` between fights with a creature of the bestiary, and with several characters at any time."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.combat.core import naming, steps
from bot.cogs.combat.gm import manual_dice
from bot.cogs.combat.views.narration import narrate
from bot.cogs.dice.rolling import Show
from bot.cogs.sheets import creatures, outside_fight, party, undoing
from bot.i18n import _
from bot.interactions.context import Context
from bot.models.journal import Heading, Occasion
from bot.problem import Problem
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules import Batch, Fight, Test, apply
from rules.events import Event, Rolled
from rules.model.names import key


async def is_for_several(ctx: Context, who: str) -> bool:
    """Whether `who` is a list or a group, and not one name."""
    if not ctx.in_fight:
        return await outside_fight.names_several(ctx, who)
    return ctx.is_gm and party.is_several(naming.cast_of(ctx.open_fight().fight), who)


async def creature_fight(ctx: Context, who: str) -> Fight | None:
    """A temporary fight with the creature that `who` names, for a caller who may open a fight."""
    campaign = await ctx.campaign()
    creature = await creatures.named(ctx, who) if ctx.caller.may_open_fights(campaign) else None
    return Fight(rules=campaign.preferences.house_rules(), combatants=(creature,)) if creature else None


async def roll(ctx: Context, asked: Test, who: str, result: str | None, secret: bool, show: Show) -> Reply:
    """Roll the Test for each of several characters, all of whom the caller must run."""
    if manual_dice.parse(result):
        raise Problem(_("`result` is for one Test. Name one target, or leave it out."))
    is_in_fight = ctx.in_fight and key(who) not in naming.words_for_sheets(ctx.open_fight().fight)
    events = await (_in_fight if is_in_fight else _between_fights)(ctx, asked, who, secret)
    return undoing.offered(ctx, await ctx.campaign_in_play(), show(lambda: card(narrate(events))))


async def _in_fight(ctx: Context, asked: Test, who: str, secret: bool) -> Sequence[Event]:
    """Roll for combatants. It is a step only if it uses up a condition. Secret rolls are not logged."""
    fight, happened = ctx.run_fight().fight, list[Event]()
    cast = naming.cast_of(fight, await naming.away(ctx))
    tests = [replace(asked, who=c.id) for c in cast.several(who, lambda c: not c.dead)]
    if not any(test.terms(fight).spends for test in tests):
        return apply(fight, Batch(tuple(tests)), ctx.dice)[1]

    def told(events: Sequence[Event]) -> Sequence[Event]:
        happened.extend(events)
        return [event for event in events if not (secret and isinstance(event, Rolled))]

    await steps.commit(ctx, Batch(tuple(tests)), told)
    return happened


async def _between_fights(ctx: Context, asked: Test, who: str, secret: bool) -> Sequence[Event]:
    cast = await outside_fight.named(ctx, who, as_gm=True)
    fight, tests = (
        await outside_fight.temporary_fight(ctx, cast),
        tuple(replace(asked, who=s.id) for s in cast),
    )
    heading = Heading(Occasion.TEST, "" if secret else asked.topic)
    return await outside_fight.play(ctx, cast, fight, Batch(tests), heading, is_secret=secret)

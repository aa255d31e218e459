"""`/teste`: a Test by the caller's combatant, or else their current sheet, or else with no character."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.combat.commands.autocomplete import topics_of
from bot.cogs.combat.core import actors, naming, steps
from bot.cogs.combat.gm import hidden, manual_dice
from bot.cogs.combat.views.narration import narrate
from bot.cogs.dice import group_tests
from bot.cogs.dice.rolling import Show, reply_builder
from bot.cogs.sheets import characters, outside_fight, undoing
from bot.interactions.autocomplete import Offers, Options
from bot.interactions.caller import is_at_a_table, name_of
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.models.journal import Heading, Occasion
from bot.models.records import StoredSheet
from bot.ui.reply import Reply
from rules import Fight, Test, apply
from rules.events import Event
from rules.model.fight import Band, Combatant, Side
from rules.model.sheets import Sheet

Who = str | int | None
"""Who rolls: a typed name, a sheet's id from a button, or None for the caller's usual character."""


class _Prepared(NamedTuple):
    """A Test that is ready to roll, and the fight to roll it in."""

    fight: Fight
    test: Test
    is_stored: bool
    """Whether the Test needs a write: it ends a condition or an absence, or is a fight's with set dice."""
    sheet: StoredSheet | None = None
    """The roller's stored sheet, if they are not in this channel's fight."""


async def test(request: Request, asked: Test, who: Who, result: str | None, secret: bool) -> Reply:
    show, at_table = await reply_builder(request, secret), is_at_a_table(request.interaction)
    if at_table and isinstance(who, str) and await request.read(group_tests.is_for_several, who):
        return await request.write(group_tests.roll, asked, who, result, secret, show)
    if at_table:
        original = asked
        fight, asked, is_stored, _sheet = await request.read(_prepare, asked, who, result)
        if asked.who < 0:
            return await request.write(_of_a_hidden, asked, str(who))
        if is_stored:
            return await request.write(_commit, original, who, result, secret, show)
    else:
        fight, asked = (
            _alone(name_of(request.interaction.user)),
            replace(asked, faces=manual_dice.parse(result)),
        )
    _fight, happened = apply(fight, asked, request.dice)
    return show(lambda: _told(happened[:1]))


async def topics(ctx: Context, options: Options) -> Offers:
    """Suggest the topics of whoever would roll."""
    return topics_of([await sheet_of(ctx, options.get("quem") or None)])


async def sheet_of(ctx: Context, who: Who) -> Sheet:
    """The sheet with which a Test would be rolled: in a fight, the combatant's."""
    prepared = await _prepare(ctx, Test(0), who, None)
    return prepared.fight[prepared.test.who].sheet


async def _prepare(ctx: Context, asked: Test, who: Who, result: str | None) -> _Prepared:
    """Find who rolls, and the fight to roll in: the channel's, or a temporary one."""
    stored = await characters.by_id(ctx, who) if isinstance(who, int) else None
    if ctx.in_fight:
        fight = ctx.open_fight().fight
        own = [c for c in fight.combatants if c.player == ctx.caller.user]
        if isinstance(who, int):
            roller = next((c for c in fight.combatants if c.origin and c.origin.sheet == who), None)
        elif who and ctx.is_gm:
            fight = hidden.gm_fight_for(ctx, who)
            roller = naming.combatant(fight, who)
        else:
            roller = actors.actor(ctx, who) if who else ctx.usual(own)
        if roller:
            asked = replace(asked, who=roller.id, faces=manual_dice.faces(ctx, result))
            return _Prepared(fight, asked, bool(asked.faces or asked.terms(fight).spends))
    campaign = await ctx.campaign()
    faces = manual_dice.faces(ctx, result, None if ctx.in_fight else campaign)
    if isinstance(who, str) and (with_creature := await group_tests.creature_fight(ctx, who)):
        return _Prepared(
            with_creature, replace(asked, who=with_creature.combatants[0].id, faces=faces), False
        )
    if not isinstance(who, int):
        stored = await outside_fight.played(ctx, who)
    fight = await outside_fight.temporary_fight(ctx, [stored]) if stored else _alone(ctx.caller.name)
    asked = replace(asked, who=fight.combatants[0].id, faces=faces)
    is_back = stored is not None and stored.is_away and stored.owner == ctx.caller.user
    return _Prepared(fight, asked, is_back or bool(asked.terms(fight).spends), stored)


async def _of_a_hidden(ctx: Context, asked: Test, who: str) -> Reply:
    """Roll a hidden enemy's Test as a secret step, which only the GM sees."""
    fight = hidden.gm_fight_for(ctx, who)
    return await hidden.take(ctx, fight, replace(asked, who=naming.combatant(fight, who).id))


async def _commit(ctx: Context, asked: Test, who: Who, result: str | None, secret: bool, show: Show) -> Reply:
    """Roll and store a Test that changes a fight or a sheet.

    For a secret Test, the fight's log gets only the conditions that ended.
    """
    fight, asked, _is_stored, sheet = await _prepare(ctx, asked, who, result)
    happened = list[Event]()

    def told(events: Sequence[Event]) -> Sequence[Event]:
        happened.extend(events)
        return events[1:]

    if sheet:
        heading = Heading(Occasion.TEST, "" if secret else asked.topic)
        happened += await outside_fight.play(ctx, [sheet], fight, asked, heading, is_secret=secret)
        return undoing.offered(ctx, await ctx.campaign(), show(lambda: _told(happened)))
    if not secret:
        return await steps.take(ctx, asked)
    if asked.terms(fight).spends:
        await steps.commit(ctx, asked, told)
    else:
        happened += apply(fight, asked, ctx.dice)[1]
    return show(lambda: _told(happened))


def _told(events: Sequence[Event]) -> Reply:
    return Reply("\n".join(narrate(events)))


def _alone(name: str) -> Fight:
    """A temporary fight with one blank character, for someone who rolls without a sheet."""
    return Fight(combatants=(Combatant(0, name, Sheet(name), Side.PARTY, Band.BEFORE, 1, 1, 1),))

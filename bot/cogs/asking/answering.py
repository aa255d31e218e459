"""Rolling the Tests that `/pedir` asked for. Each uses the character's state when **Roll** is tapped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.cogs.asking import views
from bot.cogs.combat.core import steps
from bot.cogs.sheets import outside_fight
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.models.asked_tests import AskedTest, Result, Roller
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import asked_tests, sheets
from bot.ui.reply import Reply
from rules import Fight, Test, apply
from rules.engine import Batch
from rules.events import ConditionEnded, Event, Outcome, Purpose, Rolled
from rules.mechanics import modifiers
from rules.model.dice import Dice


class Answered(NamedTuple):
    """The result of tapping **Roll** or **Roll for the rest**."""

    message: Reply
    """The message that asked for the Test, with every result so far."""
    refusal: str = ""
    """Why nothing was rolled. Empty if something was."""


@dataclass(frozen=True)
class _SaveTest(Test):
    """A Teste de Defesa that only gives a result. It neither breaks free nor counts against death."""

    def terms(self, fight: Fight) -> modifiers.Terms:
        given = modifiers.chosen(self.mode)
        return modifiers.gather(fight, fight[self.who], modifiers.Kind.DEFENCE, given, topic=self.topic)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        fight, events = super().resolve(fight, dice)
        return fight, tuple(replace(e, purpose=Purpose.DEFENCE) if type(e) is Rolled else e for e in events)


async def answer(ctx: Context, key: int, for_the_rest: bool) -> Answered:
    """Roll for the caller's characters or, for the asker, for everyone who has not rolled."""
    found = await asked_tests.find(ctx.db, ctx.caller.channel, key)
    if found is None:
        raise Problem(_("That request has expired. Roll with `/test`, or ask again with `/ask`."))
    (asked, campaign), user = found, ctx.caller.user
    if for_the_rest and user != asked.asker:
        raise Problem(_("Only whoever asked for this Test rolls for the rest. For your own, tap **Roll**."))
    theirs = [r for r in asked.rollers if for_the_rest or r.player == user]
    if not (theirs or for_the_rest):
        raise Problem(_("This Test was not asked of a character of yours. You can roll one with `/test`."))

    refusal = ""
    if due := {place: r for place, r in enumerate(asked.rollers) if r.is_awaited and r in theirs}:
        results = await _roll(ctx, campaign, asked, due)
        done = {p: replace(r, result=results.get(p), is_gone=p not in results) for p, r in due.items()}
        asked = asked.with_rollers(tuple(done.get(place, r) for place, r in enumerate(asked.rollers)))
        await asked_tests.save(ctx.db, key, asked)
    elif for_the_rest:
        refusal = _("Nobody is left to roll. For another Test, use `/ask`.")
    else:
        refusal = "\n".join([_("You have already rolled this Test."), *map(views.outcome, theirs)])
    with publicly(campaign):
        return Answered(views.message(key, asked).revising(asked.revision), refusal)


async def _roll(
    ctx: Context, campaign: Campaign, asked: AskedTest, due: Mapping[int, Roller]
) -> dict[int, Result]:
    """Roll the `due` Tests, and return the results by each roller's position in the list.

    A roller who has died, or who is not in the open fight and has no sheet left, gets no result.
    """
    results: dict[int, Result] = {}
    held = await sheets.by_ids(ctx.db, [r.sheet for r in due.values() if r.sheet is not None])
    # Rolling for someone whom the caller may not play gives the result, but uses up none of their conditions.
    others = {p for p, r in due.items() if r.player != ctx.caller.user and r.sheet in held}
    others -= {p for p in others if ctx.caller.runs(campaign, held[due[p].sheet or 0])}
    fighting = {p: who for p, r in due.items() if (who := _combatant(ctx, asked, r)) is not None}
    if fighting:
        fight = ctx.open_fight().fight
        own = {p: who for p, who in fighting.items() if ctx.is_gm or due[p].player == ctx.caller.user}
        # Like `/teste`, these are a step of the fight only if they use up a condition.
        if any(test.terms(fight).spends for test in _tests(asked, own)):
            results |= _results(await steps.commit(ctx, Batch(_tests(asked, own)), _without_topic), own)
        results |= _only_rolled(
            ctx, asked, fight, {p: who for p, who in fighting.items() if p not in results}
        )
    living = {sheet.id for sheet in held.values() if not sheet.state.dead}
    if resting := {p: r.sheet for p, r in due.items() if p not in fighting and r.sheet and r.sheet in living}:
        stage = await outside_fight.temporary_fight(ctx, list(held.values()), campaign)
        own = {p: sheet for p, sheet in resting.items() if p not in others}
        cast = [held[sheet] for sheet in own.values()]
        results |= _results(
            await outside_fight.play(ctx, cast, stage, Batch(_tests(asked, own)), campaign), own
        )
        results |= _only_rolled(ctx, asked, stage, {p: sheet for p, sheet in resting.items() if p in others})
    return results


def _only_rolled(ctx: Context, asked: AskedTest, fight: Fight, ids: Mapping[int, int]) -> dict[int, Result]:
    """Roll Tests without storing anything, so that no condition ends."""
    _fight, events = apply(fight, Batch(_tests(asked, ids)), ctx.dice)
    return _results([event for event in events if isinstance(event, Rolled)], ids)


def _without_topic(events: Sequence[Event]) -> list[Event]:
    """The events to log. The log does not say who asked, so erasing the asker could not find their topic."""
    return [replace(event, topic="") if isinstance(event, Rolled) else event for event in events]


def _combatant(ctx: Context, asked: AskedTest, roller: Roller) -> int | None:
    """The roller's id in the channel's open fight, which may have begun after the Test was asked."""
    if not ctx.in_fight:
        return None
    stored = ctx.open_fight()
    for c in stored.fight.combatants:
        is_same = stored.id == asked.fight and c.id == roller.combatant
        if is_same or (c.origin and c.origin.sheet == roller.sheet):
            return None if c.dead else c.id
    return None


def _tests(asked: AskedTest, ids: Mapping[int, int]) -> tuple[Test, ...]:
    kind = _SaveTest if asked.is_save else Test
    return tuple(kind(who, asked.mode, asked.topic) for who in ids.values())


def _results(events: Sequence[Event], ids: Mapping[int, int]) -> dict[int, Result]:
    """Pick each roller's result out of the events. `ids` maps a roller's position to their combatant."""
    rolled = {event.who_id: event for event in events if isinstance(event, Rolled)}
    ended = [event for event in events if isinstance(event, ConditionEnded)]
    return {
        place: Result(rolled[who].roll, rolled[who].factors, tuple(e.name for e in ended if e.who_id == who))
        for place, who in ids.items()
    }

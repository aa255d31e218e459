"""Rolling the Tests that `/pedir` asked for. Who rolls, and in what state, is decided at the tap."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.asking import views
from bot.cogs.asking.buttons import UndoAnswerButton
from bot.cogs.combat.core import steps
from bot.cogs.sheets import outside_fight, rights, undoing
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.models.asked_tests import AskedTest, Result, Roller
from bot.models.journal import Heading, Occasion
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from bot.storage import asked_tests, sheets
from bot.ui.reply import Reply
from rules import Combatant, Fight, apply
from rules.changes.saves import AskedRoll
from rules.engine import Batch
from rules.events import ConditionEnded, ConditionGained, Damaged, Event, Rolled


class Answered(NamedTuple):
    """The result of tapping **Roll** or **Roll for the rest**."""

    message: Reply
    """The message that asked for the Test, with every result so far."""
    refusal: str = ""
    """Why nothing was rolled. Empty if something was."""


async def answer(ctx: Context, key: int, for_the_rest: bool) -> Answered:
    """Roll for the caller's characters or, for the asker, for everyone who has not rolled."""
    found = await asked_tests.find(ctx.db, ctx.caller.channel, key)
    if found is None:
        raise Problem(_("That request has expired. Roll with `/test`, or ask again with `/ask`."))
    (asked, campaign), user = found, ctx.caller.user
    if for_the_rest and user != asked.asker:
        raise Problem(_("Only whoever asked for this Test rolls for the rest. For your own, tap **Roll**."))
    theirs = {p: r for p, r in enumerate(asked.rollers) if for_the_rest or _player(ctx, asked, r) == user}
    if not (theirs or for_the_rest):
        raise Problem(_("This Test was not asked of a character of yours. You can roll one with `/test`."))
    refusal = ""
    if due := {place: r for place, r in theirs.items() if r.is_awaited}:
        results = await _roll(ctx, campaign, asked, due)
        done = {p: replace(r, result=results.get(p), is_gone=p not in results) for p, r in due.items()}
        asked = asked.with_rollers(tuple(done.get(place, r) for place, r in enumerate(asked.rollers)))
        await asked_tests.save(ctx.db, key, asked)
    elif for_the_rest:
        refusal = _("Nobody is left to roll. For another Test, use `/ask`.")
    else:
        refusal = "\n".join([_("You have already rolled this Test."), *map(views.outcome, theirs.values())])
    with publicly(campaign):
        return Answered(views.message(campaign.id, key, asked).revising(asked.revision), refusal)


async def undo(ctx: Context, press: UndoAnswerButton) -> tuple[Reply, Reply | None]:
    """Undo what a roll did to a sheet. Return the reply, and the request's message unless it has expired."""
    reply = await undoing.undo_pressed(ctx, undoing.UndoEntryButton(press.campaign, press.entry))
    if (found := await asked_tests.find(ctx.db, ctx.caller.channel, press.asked)) is None:
        return reply, None
    asked, campaign = found[0].without_entry(press.entry), found[1]
    await asked_tests.save(ctx.db, press.asked, asked)
    with publicly(campaign):
        return reply, views.message(campaign.id, press.asked, asked).revising(asked.revision)


def _player(ctx: Context, asked: AskedTest, roller: Roller) -> int:
    """Who rolls for someone now: whoever plays them in the open fight, or else their sheet's owner."""
    if c := _combatant(ctx, asked, roller):
        return c.player or ctx.open_fight().gm
    return roller.owner or roller.player


def _combatant(ctx: Context, asked: AskedTest, roller: Roller) -> Combatant | None:
    """The roller in the channel's open fight, which may have begun after the Test was asked."""
    for c in ctx.open_fight().fight.combatants if ctx.in_fight else ():
        is_same = ctx.open_fight().id == asked.fight and c.id == roller.combatant
        if is_same or (c.origin and c.origin.sheet == roller.sheet):
            return c
    return None


async def _roll(
    ctx: Context, campaign: Campaign, asked: AskedTest, due: Mapping[int, Roller]
) -> dict[int, Result]:
    """Roll the `due` Tests, and return the results by each roller's position in the list.

    A roller who has died, or who is not in the open fight and has no sheet left, gets no result.
    """
    fighting = {place: c for place, r in due.items() if (c := _combatant(ctx, asked, r))}
    living = {place: c for place, c in fighting.items() if not c.dead}
    results = await _roll_in_fight(ctx, asked, living) if living else {}
    wanted = {place: r.sheet for place, r in due.items() if place not in fighting and r.sheet}
    held = await sheets.by_ids(ctx.db, list(wanted.values()))
    for place, sheet in wanted.items():
        if sheet in held and not held[sheet].state.dead:
            results[place] = await _roll_sheet(ctx, campaign, asked, held[sheet])
    return results


async def _roll_in_fight(ctx: Context, asked: AskedTest, due: Mapping[int, Combatant]) -> dict[int, Result]:
    """Like `/teste`, these are a step of the fight only if they have stakes or use up a condition."""
    fight, results = ctx.open_fight().fight, {}
    tests = {place: _test(asked, c.id) for place, c in due.items() if ctx.is_gm or ctx.plays(c)}
    if any(asked.has_stakes or test.terms(fight).spends for test in tests.values()):
        events = await steps.commit(ctx, Batch(tuple(tests.values())), _without_topic)
        results = {place: _result(events, test.who) for place, test in tests.items()}
    return results | {p: _only_rolled(ctx, asked, fight, c.id) for p, c in due.items() if p not in results}


async def _roll_sheet(ctx: Context, campaign: Campaign, asked: AskedTest, sheet: StoredSheet) -> Result:
    """Roll for a character between fights, as an entry of the journal that belongs to whoever asked."""
    fight = await outside_fight.temporary_fight(ctx, [sheet], campaign)
    if not rights.may_play(ctx, campaign, sheet):
        return _only_rolled(ctx, asked, fight, sheet.id)
    heading = Heading(Occasion.SAVE if asked.is_save else Occasion.TEST, asked.topic)
    events = await outside_fight.play(
        ctx, [sheet], fight, _test(asked, sheet.id), heading, campaign=campaign, asker=asked.asker or 0
    )
    return replace(_result(events, sheet.id), entry=ctx.entry)


def _only_rolled(ctx: Context, asked: AskedTest, fight: Fight, who: int) -> Result:
    """Roll a Test and store nothing, so that no condition ends and no stakes apply."""
    _fight, events = apply(fight, _test(asked, who), ctx.dice)
    return _result(events[:1], who)


def _without_topic(events: Sequence[Event]) -> list[Event]:
    """The events to log. The log does not say who asked, so erasing the asker could not find their topic."""
    return [replace(event, topic="") if isinstance(event, Rolled) else event for event in events]


def _test(asked: AskedTest, who: int) -> AskedRoll:
    return AskedRoll(
        who, asked.mode, asked.topic, is_save=asked.is_save, damage=asked.damage, condition=asked.condition
    )


def _result(events: Sequence[Event], who: int) -> Result:
    """Pick one roller's result out of the events."""
    own = [event for event in events if getattr(event, "who_id", None) == who]
    rolled = next(event for event in own if isinstance(event, Rolled))
    return Result(
        rolled.roll,
        rolled.factors,
        tuple(event.name for event in own if isinstance(event, ConditionEnded)),
        next((event.health for event in own if isinstance(event, Damaged)), None),
        any(isinstance(event, ConditionGained) for event in own),
    )

"""Finding the Tests that several targets rolled in a step, and narrating each with a line for a target."""

from collections.abc import Iterator, Sequence

from bot.i18n import _
from bot.markup import quote
from bot.ui import group_tests, rolls, words
from bot.ui.group_tests import Result
from rules import Trigger, events
from rules.events import Event, Purpose, Rolled


def grouped(happened: Sequence[Event]) -> Iterator[Event | str]:
    """Yield the events, with a text in place of each Test that has stakes or several rollers.

    The text also covers what the Test did to its rollers.
    """
    start = 0
    while start < len(happened):
        first = happened[start]
        if not (isinstance(first, Rolled) and first.purpose in (Purpose.DEFENCE, Purpose.TEST)):
            yield first
            start += 1
            continue
        results, others, end = _results(first, happened, start)
        if first.stakes or len(results) > 1:
            is_save = first.purpose is Purpose.DEFENCE
            top, *rest = group_tests.lines(results, first.stakes, first.topic, is_save=is_save)
            yield "\n".join([top + quote(first.description), *rest])
            yield from others
        else:
            yield from happened[start:end]
        start = end


def _results(first: Rolled, happened: Sequence[Event], start: int) -> tuple[list[Result], list[Event], int]:
    """Read the Test that `first` opens at `start`.

    Return its results, the events within it that no result's line tells, and the index where it ends.
    """
    results, others, effects = list[Result](), list[Event](), list[str]()
    for place in range(start, len(happened)):
        event = happened[place]
        if isinstance(event, Rolled) and _is_same_test(event, first):
            results.append(Result(event.who, event.roll, event.factors, effects := []))
        elif not _is_consequence(event):
            return results, others, place
        elif getattr(event, "who", None) == results[-1].who and (phrase := _effect(event)):
            effects.append(phrase)
        else:
            others.append(event)
    return results, others, len(happened)


def _is_same_test(one: Rolled, other: Rolled) -> bool:
    return (one.purpose, one.topic, one.stakes) == (other.purpose, other.topic, other.stakes)


def _is_consequence(event: Event) -> bool:
    """Whether an event can come between two rolls of one Test."""
    if isinstance(event, events.PowerUsed):
        return event.trigger is Trigger.FALLING
    return isinstance(event, events.HealthEvent)


def _effect(event: Event) -> str:
    """What an event did to a roller, as a phrase for their line. Empty if it needs a sentence."""
    match event:
        case events.Damaged(source=""):
            damage = f"{_('{points} damage', points=event.points)} {rolls.resisted(event.resistances)}"
            return damage.rstrip() + (f" ({words.health(event.health)})" if event.health.hp else "")
        case events.Healed():
            return _("regains {points} HP", points=event.points)
        case events.Fell():
            return "💀 " + _("falls")
        case events.ConditionGained():
            return words.escaped(event.condition.name)
        case events.ConditionEnded():
            return _("{condition} ends", condition=words.escaped(event.name))
        case _:
            return ""

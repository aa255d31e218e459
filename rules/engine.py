"""The one path by which a fight changes."""

from typing import Protocol

from rules import turns
from rules.actions import Action
from rules.dice import Dice
from rules.events import Freed, Outcome
from rules.refusals import Reason, Refused
from rules.state import Fight, Phase


class Change(Protocol):
    """An Action, or something that the GM does."""

    def check(self, fight: Fight) -> None: ...

    def resolve(self, fight: Fight, dice: Dice) -> Outcome: ...


def check(fight: Fight, change: Change) -> None:
    """Raise `Refused` if `apply` would. It never rolls."""
    _prepare(fight, change)


def apply(fight: Fight, change: Change, dice: Dice) -> Outcome:
    """The fight after a change, and what happened. Raises `Refused` before any die is rolled."""
    fight, before = _prepare(fight, change)
    fight, during = change.resolve(fight, dice)
    if isinstance(change, Action):
        # An Action cannot fell or stun its own actor, so only a free one can leave the pointer unsettled.
        if not change.free:
            return fight, before + during
        during += (Freed(),)
    fight, after = turns.settle(fight)
    return fight, before + during + after


def _prepare(fight: Fight, change: Change) -> Outcome:
    """Check a change and, for an Action, claim the turn and pay for it."""
    if fight.phase is Phase.ENDED:
        raise Refused(Reason.ENDED)
    if isinstance(change, Action):
        actor = fight[change.actor]
        if not actor.standing:
            raise Refused(Reason.DOWN, who=actor.name)
        if not change.free:
            fight, events = turns.claim(fight, actor)
            change.check(fight)
            return fight.but(actions_left=fight.actions_left - change.cost(fight), touched=True), events
    change.check(fight)
    return fight, ()

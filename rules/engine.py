"""The engine: `apply` and `check`, through which every change to a fight goes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

from rules.events import Concealed, Event, Freed, Outcome
from rules.mechanics import turns, workload
from rules.model.dice import Dice, RandomDice
from rules.model.fight import Combatant, Fight, Phase
from rules.model.refusals import Reason, Refused


class Change(Protocol):
    """An Action, or something that the GM does."""

    def check(self, fight: Fight) -> None: ...

    def resolve(self, fight: Fight, dice: Dice) -> Outcome: ...


@dataclass(frozen=True)
class Action(ABC):
    """Something that a combatant does on its turn. The engine claims the turn and spends the Action."""

    actor: int
    free: bool = field(default=False, kw_only=True)
    """Whether the GM granted the Action for free: it needs no turn, costs nothing and ignores distance."""

    for_the_dying: ClassVar[bool] = False
    for_the_stunned: ClassVar[bool] = False

    def cost(self, fight: Fight) -> int:
        return 1

    def check(self, fight: Fight) -> None:  # noqa: B027
        """Raise `Refused` if the Action is not allowed."""

    @abstractmethod
    def resolve(self, fight: Fight, dice: Dice) -> Outcome: ...


@dataclass(frozen=True)
class Batch:
    """Several of the GM's changes as one, such as the same edit of a whole squad."""

    changes: tuple[Change, ...]

    def check(self, fight: Fight) -> None:
        """Check each change against the fight that the earlier ones produce with trial dice."""
        for place, change in enumerate(self.changes, 1):
            _check_in_open_fight(fight, change)
            if place < len(self.changes):
                fight, _ = change.resolve(fight, RandomDice(0))

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        """Apply the changes in order.

        One that an earlier change's real dice made impossible is skipped, because it is too late to refuse.
        """
        events: list[Event] = []
        for change in self.changes:
            try:
                _check_in_open_fight(fight, change)
            except Refused:
                continue
            fight, happened = change.resolve(fight, dice)
            events += happened
        return fight, tuple(events)


def _check_in_open_fight(fight: Fight, change: Change) -> None:
    if fight.phase is Phase.ENDED:
        raise Refused(Reason.ENDED)
    change.check(fight)


def check(fight: Fight, change: Change) -> None:
    """Raise `Refused` if `apply` would refuse the change. It rolls no real dice."""
    _prepare(fight, change)


def apply(fight: Fight, change: Change, dice: Dice) -> Outcome:
    """Apply a change, and return the new fight and its events. Raises `Refused` before any die is rolled."""
    fight, events = apply_within_step(fight, change, dice)
    return workload.end_step(fight, events) if fight.turns_skipped or fight.triggers_due else (fight, events)


def apply_within_step(fight: Fight, change: Change, dice: Dice) -> Outcome:
    """Apply a change as part of a larger step, without resetting the counters of the step's limits."""
    fight, before = _prepare(fight, change)
    fight, during = change.resolve(fight, dice)
    if isinstance(change, Action):
        if change.free:
            during += (Freed(),)
        elif fight.active == change.actor and (actor := fight[change.actor]).hp and not actor.conditions:
            return fight, before + during
    elif during and isinstance(during[0], Concealed):
        # Players do not see this step, so it must not resume a paused fight.
        return fight, during
    fight, after = turns.settle(fight)
    return fight, before + during + after


def _prepare(fight: Fight, change: Change) -> Outcome:
    """Check a change and, for an Action, claim the turn and spend the Action."""
    if fight.phase is Phase.ENDED:
        raise Refused(Reason.ENDED)
    if isinstance(change, Action):
        actor = fight[change.actor]
        _require_able(actor, change)
        if not change.free:
            fight, events = turns.claim(fight, actor)
            if events:
                _require_able(actor := fight[actor.id], change)
            if actor.stunned and not change.for_the_stunned:
                raise Refused(Reason.MUST_BREAK_FREE, who=actor.name)
            change.check(fight)
            return fight.but(
                actions_left=fight.actions_left - change.cost(fight), touched=True, idle=False
            ), events
        fight = fight.but(idle=False)
    change.check(fight)
    return fight, ()


def _require_able(actor: Combatant, action: Action) -> None:
    if not actor.hp and not (actor.dying and action.for_the_dying):
        raise Refused(
            Reason.DEAD if actor.dead else Reason.DYING if actor.dying else Reason.DOWN, who=actor.name
        )

"""What a combatant may do with an Action, attacks aside."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from rules import events, positions
from rules.dice import FOCUSED_THRESHOLD, THRESHOLD, Dice, Mode, pool, roll_test
from rules.events import Cause, Factor, Outcome
from rules.grid import Square
from rules.refusals import Reason, Refused
from rules.sheets import Weapon
from rules.state import Combatant, Effect, Fight


@dataclass(frozen=True)
class Action(ABC):
    """The engine sees to the turn and the cost; a subclass sees to the rest."""

    actor: int
    free: bool = field(default=False, kw_only=True)
    """The GM's gift: it needs no turn, costs nothing and ignores distance."""

    def cost(self, fight: Fight) -> int:
        return 1

    def check(self, fight: Fight) -> None:  # noqa: B027
        """Raise `Refused` if it cannot be done."""

    @abstractmethod
    def resolve(self, fight: Fight, dice: Dice) -> Outcome: ...


def circumstances(actor: Combatant, mode: Mode) -> tuple[Factor, ...]:
    """The chosen mode and the actor's conditions, which weigh on attacks and ability Tests alike."""
    factors = () if mode is Mode.NORMAL else (Factor(Cause.CHOSEN, mode),)
    if not actor.conditions:
        return factors
    return factors + tuple(
        Factor(Cause.CONDITION, Mode(held.effect), held.name)
        for held in actor.conditions
        if held.effect is Effect.ADVANTAGE or held.effect is Effect.DISADVANTAGE
    )


def aids(actor: Combatant, target: Combatant | None, *, focus: bool) -> tuple[Cause, ...]:
    """What makes a 4 succeed. Only opponents distract, so any other opponent is the distractor's ally."""
    found = (Cause.FOCUS,) if focus and actor.focused else ()
    if target and target.distracted_by not in (None, actor.id) and target.side is not actor.side:
        return (*found, Cause.DISTRACTION)
    return found


def threshold(helped_by: tuple[Cause, ...]) -> int:
    return FOCUSED_THRESHOLD if helped_by else THRESHOLD


def require_target(actor: Combatant, target: Combatant) -> None:
    if target is actor:
        raise Refused(Reason.SELF_TARGET, who=actor.name)
    if not target.standing:
        raise Refused(Reason.TARGET_DOWN, target=target.name)


@dataclass(frozen=True)
class Focus(Action):
    """Make the next attack succeed on 4, 5 or 6."""

    def check(self, fight: Fight) -> None:
        if fight[self.actor].focused:
            raise Refused(Reason.ALREADY_FOCUSED, who=fight[self.actor].name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        return fight.updated(self.actor, focused=True), (
            events.Focused(fight[self.actor].name, who_id=self.actor),
        )


@dataclass(frozen=True)
class Dodge(Action):
    """Roll 1d6 against every hit until one's next turn starts."""

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        if actor.dodging or actor.dodging_trait:
            raise Refused(Reason.ALREADY_DODGING, who=actor.name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        return fight.updated(self.actor, dodging=True), (
            events.Dodging(fight[self.actor].name, who_id=self.actor),
        )


@dataclass(frozen=True)
class TakeCover(Action):
    """Give ranged attacks Disadvantage until one's next turn starts."""

    def check(self, fight: Fight) -> None:
        if fight[self.actor].in_cover:
            raise Refused(Reason.ALREADY_IN_COVER, who=fight[self.actor].name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        return fight.updated(self.actor, in_cover=True), (
            events.TookCover(fight[self.actor].name, who_id=self.actor),
        )


@dataclass(frozen=True)
class Distract(Action):
    """Unless the opponent passes a 1d6 Test, an ally's next roll against them succeeds on a 4."""

    target: int

    def check(self, fight: Fight) -> None:
        actor, target = fight[self.actor], fight[self.target]
        require_target(actor, target)
        if target.side is actor.side:
            raise Refused(Reason.NOT_AN_OPPONENT, target=target.name)
        if target.distracted_by is not None:
            raise Refused(Reason.ALREADY_DISTRACTED, target=target.name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        defence = roll_test(dice, pool(Mode.DISADVANTAGE))
        event = events.Distracted(
            fight[self.actor].name, fight[self.target].name, defence, who_id=self.actor, target_id=self.target
        )
        return fight.updated(self.target, distracted_by=None if defence.successes else self.actor), (event,)


@dataclass(frozen=True)
class UseAbility(Action):
    """An ability Test. Its target may be anyone, since abilities also heal."""

    description: str
    target: int | None = None
    mode: Mode = Mode.NORMAL

    def check(self, fight: Fight) -> None:
        if self.target is not None:
            fight[self.target]

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        actor = fight[self.actor]
        target = None if self.target is None else fight[self.target]
        factors = circumstances(actor, self.mode)
        helped_by = aids(actor, target, focus=fight.rules.focus_on_tests)
        roll = roll_test(dice, pool(*[factor.mode for factor in factors]), threshold(helped_by))
        if Cause.FOCUS in helped_by:
            fight = fight.updated(actor.id, focused=False)
        if target and Cause.DISTRACTION in helped_by:
            fight = fight.updated(target.id, distracted_by=None)
        name = target.name if target else None
        tested = events.Tested(
            actor.name,
            name,
            self.description,
            roll,
            factors,
            helped_by,
            who_id=actor.id,
            target_id=self.target,
        )
        return fight, (tested,)


@dataclass(frozen=True)
class Move(Action):
    """Without a map, `note` says where to. On one, go to `square` or approach `target`."""

    note: str = ""
    square: Square | None = None
    target: int | None = None

    def check(self, fight: Fight) -> None:
        if fight.map is not None:
            self._end(fight)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        actor = fight[self.actor]
        if fight.map is None:
            return fight, (events.Moved(actor.name, self.note, who_id=actor.id),)
        moved = actor.but(square=self._end(fight))
        target = None if self.target is None else fight[self.target]
        name, metres = (target.name, positions.metres_between(moved, target)) if target else (None, None)
        event = events.Moved(
            actor.name, "", actor.square, moved.square, name, metres, who_id=actor.id, target_id=self.target
        )
        return fight.put(moved), (event,)

    def _end(self, fight: Fight) -> Square:
        actor = fight[self.actor]
        if self.target is not None:
            return positions.approach(fight, actor, fight[self.target], any_distance=self.free)
        if self.square is None:
            raise Refused(Reason.NEEDS_DESTINATION)
        positions.require_free(fight, self.square)
        if not self.free:
            positions.require_one_move(fight, actor, self.square)
        return self.square


@dataclass(frozen=True)
class Draw(Action):
    weapon: Weapon

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        if self.weapon.no_draw:
            raise Refused(Reason.NEEDS_NO_DRAWING, weapon=self.weapon.name)
        if self.weapon.is_same(actor.weapon):
            raise Refused(Reason.ALREADY_IN_HAND, who=actor.name, weapon=self.weapon.name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        event = events.Drew(fight[self.actor].name, self.weapon.name, who_id=self.actor)
        return fight.updated(self.actor, weapon=self.weapon), (event,)


@dataclass(frozen=True)
class Sheathe(Action):
    def check(self, fight: Fight) -> None:
        self._held(fight)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        event = events.Sheathed(fight[self.actor].name, self._held(fight).name, who_id=self.actor)
        return fight.updated(self.actor, weapon=None), (event,)

    def _held(self, fight: Fight) -> Weapon:
        actor = fight[self.actor]
        if actor.weapon is None:
            raise Refused(Reason.EMPTY_HAND, who=actor.name)
        return actor.weapon


@dataclass(frozen=True)
class Improvise(Action):
    """Any other Action: an item, a manoeuvre."""

    description: str

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        return fight, (events.Acted(fight[self.actor].name, self.description, who_id=self.actor),)

"""The basic Actions other than attacking, such as Focus, Dodge, Move and Draw."""

from dataclasses import dataclass

from rules import events
from rules.engine import Action
from rules.events import Cause, Outcome
from rules.mechanics import modifiers, positions
from rules.mechanics.modifiers import Kind, Terms
from rules.model.conditions import Effect
from rules.model.dice import FOCUSED_THRESHOLD, Dice, Mode
from rules.model.fight import Combatant, Fight
from rules.model.grid import Square
from rules.model.refusals import Reason, Refused
from rules.model.sheets import Weapon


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
        actor = fight[self.actor].but(focused=True)
        fight = fight.put(actor)
        terms = modifiers.gather(fight, actor, Kind.ATTACK, aids=(Cause.FOCUS,))
        return fight, (events.Focused(actor.name, who_id=actor.id, threshold=terms.threshold),)


@dataclass(frozen=True)
class Dodge(Action):
    """Roll 1d6 against every hit until one's next turn starts."""

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        if actor.dodging or ((trait := modifiers.dodging_trait(fight, actor)) and not trait.secret):
            raise Refused(Reason.ALREADY_DODGING, who=actor.name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        actor = fight[self.actor].but(dodging=True)
        terms = modifiers.gather(fight, actor, Kind.DODGE)
        event = events.Dodging(actor.name, who_id=actor.id, dice=terms.dice, threshold=terms.threshold)
        return fight.put(actor), (event,)


@dataclass(frozen=True)
class TakeCover(Action):
    """Give ranged attacks Disadvantage until one's next turn starts."""

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        if actor.in_cover:
            raise Refused(Reason.ALREADY_IN_COVER, who=actor.name)
        if fight.map and not fight.map.offers_cover(positions.square_of(actor)):
            raise Refused(Reason.NO_COVER_NEAR, who=actor.name)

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
        actor, target = fight[self.actor], fight[self.target]
        terms = modifiers.gather(fight, target, Kind.DEFENCE, modifiers.chosen(Mode.DISADVANTAGE), actor)
        fight, defence, ended = terms.roll(fight, dice)
        target = fight[self.target]
        thresholds = {
            modifiers.gather(fight, ally, Kind.ATTACK, against=target, aids=(Cause.DISTRACTION,)).threshold
            for ally in fight.standing(actor.side)
            if ally is not actor
        }
        event = events.Distracted(
            actor.name, target.name, defence, who_id=actor.id, target_id=target.id, factors=terms.factors,
            thresholds=tuple(sorted(thresholds)) or (FOCUSED_THRESHOLD,),
        )  # fmt: skip
        return fight.updated(self.target, distracted_by=None if defence.successes else self.actor), (
            event,
            *ended,
        )


@dataclass(frozen=True)
class UseAbility(Action):
    """An ability Test. Its target may be anyone, since abilities also heal."""

    description: str
    target: int | None = None
    mode: Mode = Mode.NORMAL
    topic: str = ""
    faces: tuple[int, ...] = ()
    """Faces to use instead of rolling."""

    def check(self, fight: Fight) -> None:
        self.terms(fight).require_faces(self.faces)

    def terms(self, fight: Fight) -> Terms:
        actor, target = fight[self.actor], None if self.target is None else fight[self.target]
        aids = modifiers.aids(actor, target, focus=fight.rules.focus_on_tests)
        return modifiers.gather(
            fight, actor, Kind.ABILITY, modifiers.chosen(self.mode), target, aids, topic=self.topic
        )

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        terms = self.terms(fight)
        fight, roll, ended = terms.roll(fight, dice, self.faces)
        tested = events.Rolled(
            fight[self.actor].name,
            events.Purpose.ABILITY,
            roll,
            factors=terms.factors,
            aids=terms.aids,
            topic=self.topic,
            description=self.description,
            target=None if self.target is None else fight[self.target].name,
            who_id=self.actor,
            target_id=self.target,
        )
        return fight, (tested, *ended)


@dataclass(frozen=True)
class Move(Action):
    """Move the actor. On a map, they go to `square` or approach `target`; without one, `note` says where."""

    note: str = ""
    square: Square | None = None
    target: int | None = None

    def check(self, fight: Fight) -> None:
        if fight[self.actor].has(Effect.ROOTED) and not self.free:
            raise Refused(Reason.ROOTED, who=fight[self.actor].name)
        if fight.map is not None:
            self._end(fight)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        actor = fight[self.actor]
        if fight.map is None:
            return fight, (
                events.Moved(actor.name, note=self.note, who_id=actor.id, reach=actor.sheet.metres_a_move),
            )
        moved = actor.but(square=self._end(fight))
        target = None if self.target is None else fight[self.target]
        name, metres = (target.name, positions.metres_between(moved, target)) if target else (None, None)
        event = events.Moved(
            actor.name,
            note="",
            start=actor.square,
            end=moved.square,
            target=name,
            metres_left=metres,
            who_id=actor.id,
            target_id=self.target,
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
    """Spend an Action on anything else, such as using an item. Only its description is recorded."""

    description: str

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        return fight, (events.Acted(fight[self.actor].name, self.description, who_id=self.actor),)

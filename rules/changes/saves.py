"""Tests other than attacks: plain Tests, defences (Testes de Defesa), and Tests against death."""

from dataclasses import dataclass, replace

from rules.changes.health import Damage
from rules.engine import Action
from rules.events import Cause, Died, Event, Factor, Outcome, Purpose, Rolled, Stakes
from rules.mechanics import expiry, modifiers, positions, turns, wounds
from rules.mechanics.modifiers import Kind, Terms
from rules.model import limits
from rules.model.conditions import Condition, Effect, Until
from rules.model.dice import Dice, Mode
from rules.model.fight import Combatant, Fight
from rules.model.names import key
from rules.model.refusals import Reason, Refused, require_within

_LAST_CHANCE = (Factor(Cause.DYING, Mode.DISADVANTAGE),)


def terms(fight: Fight, who: int, mode: Mode, topic: str, against: Combatant | None = None) -> Terms:
    c = fight[who]
    given = modifiers.chosen(mode) + (_LAST_CHANCE if c.dying > 1 else ())
    return modifiers.gather(fight, c, Kind.DEFENCE, given, against, topic=topic)


def roll(
    fight: Fight,
    who: int,
    mode: Mode,
    topic: str,
    dice: Dice,
    faces: tuple[int, ...] = (),
    purpose: Purpose = Purpose.DEFENCE,
    against: Combatant | None = None,
    helped: Combatant | None = None,
    stakes: Stakes | None = None,
) -> tuple[Fight, tuple[Event, ...], bool]:
    """Roll one Teste de Defesa, and return the fight, the events and whether it passed.

    With `against`, the topic is the name of their power. The event omits it, since `PowerUsed` gives it.
    """
    test = terms(fight, who, mode, topic, against)
    fight, result, ended = test.roll(fight, dice, faces)
    event = Rolled(
        fight[who].name, purpose, result, factors=test.factors, topic="" if against else topic,
        target=helped.name if helped else None, who_id=who, target_id=helped.id if helped else None,
        stakes=stakes,
    )  # fmt: skip
    return fight, (event, *ended), bool(result.successes)


def escapable(c: Combatant, topic: str = "") -> list[Condition]:
    """The conditions that a successful defence ends. If `topic` names one of the bearer's, no other ends."""
    named = [held for held in c.conditions if key(held.name) == key(topic)] if topic else []
    return [held for held in named or c.conditions if held.until is Until.DEFENCE]


@dataclass(frozen=True)
class Test:
    """Roll a plain Test, which is of no `Kind`. It costs nothing and needs no turn."""

    __test__ = False

    who: int
    mode: Mode = Mode.NORMAL
    topic: str = ""
    description: str = ""
    faces: tuple[int, ...] = ()

    def terms(self, fight: Fight) -> Terms:
        return modifiers.gather(fight, fight[self.who], None, modifiers.chosen(self.mode), topic=self.topic)

    def check(self, fight: Fight) -> None:
        self.terms(fight).require_faces(self.faces)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        test, name = self.terms(fight), fight[self.who].name
        fight, result, ended = test.roll(fight, dice, self.faces)
        event = Rolled(
            name,
            Purpose.TEST,
            result,
            factors=test.factors,
            aids=(),
            topic=self.topic,
            description=self.description,
            who_id=self.who,
        )
        return fight, (event, *ended)


@dataclass(frozen=True, kw_only=True)
class AskedRoll(Test):
    """A Test that someone asked for. If it fails, its roller takes exactly `damage` and gains `condition`.

    As a Teste de Defesa, it neither breaks free nor counts against death.
    """

    is_save: bool = False
    damage: int | None = None
    condition: Condition | None = None

    def terms(self, fight: Fight) -> Terms:
        kind = Kind.DEFENCE if self.is_save else None
        return modifiers.gather(fight, fight[self.who], kind, modifiers.chosen(self.mode), topic=self.topic)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        fight, (rolled, *ended) = super().resolve(fight, dice)
        assert isinstance(rolled, Rolled)
        purpose = Purpose.DEFENCE if self.is_save else Purpose.TEST
        rolled = replace(rolled, purpose=purpose, stakes=Stakes.of(self.damage, self.condition))
        if rolled.roll.successes:
            return fight, (rolled, *ended)
        fight, suffered = _suffer(fight, self.who, self.damage, self.condition, dice)
        return fight, (rolled, *ended, *suffered)


def require_stakes(damage: int | None, condition: Condition | None) -> None:
    """Refuse damage or a condition that no failed Test could give."""
    require_within(1 if damage is None else damage, 1, limits.HP)
    if condition:
        wounds.require_valid(condition)


def _suffer(fight: Fight, who: int, damage: int | None, condition: Condition | None, dice: Dice) -> Outcome:
    """Apply the stakes of a failed Test to its roller, as far as they are standing."""
    events: tuple[Event, ...] = ()
    if damage and fight[who].standing:
        fight, events = Damage((who,), damage).resolve(fight, dice)
    if condition and fight[who].standing:
        fight, gained = wounds.afflict(fight, who, condition, merge=True)
        events += gained
    return fight, events


@dataclass(frozen=True)
class Defend:
    """Make each target roll a Teste de Defesa, in turn order and at no cost.

    Whoever fails takes exactly `damage`, and gains `condition`.
    """

    targets: tuple[int, ...]
    mode: Mode = Mode.NORMAL
    topic: str = ""
    damage: int | None = None
    condition: Condition | None = None
    faces: tuple[int, ...] = ()
    """Faces to use instead of rolling. They require a single target."""

    def check(self, fight: Fight) -> None:
        require_stakes(self.damage, self.condition)
        if self.faces:
            require_within(len(set(self.targets)), 1, 1)
        for target in self.targets:
            if not fight[target].standing:
                raise Refused(Reason.TARGET_DOWN, target=fight[target].name)
            if self.condition:
                wounds.require_bearable(fight[target], self.condition)
            if self.faces:
                terms(fight, target, self.mode, self.topic).require_faces(self.faces)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        events: tuple[Event, ...] = ()
        stakes = Stakes.of(self.damage, self.condition)
        for target in [c.id for c in fight.combatants if c.id in self.targets]:
            fight, rolled, passed = roll(
                fight, target, self.mode, self.topic, dice, self.faces, stakes=stakes
            )
            events += rolled
            if not passed:
                fight, suffered = _suffer(fight, target, self.damage, self.condition, dice)
                events += suffered
        return fight, events


@dataclass(frozen=True)
class _Defence(Action):
    """A Teste de Defesa that is an Action."""

    mode: Mode = Mode.NORMAL
    topic: str = ""
    faces: tuple[int, ...] = ()

    def check(self, fight: Fight) -> None:
        terms(fight, self.actor, self.mode, self.topic).require_faces(self.faces)


@dataclass(frozen=True)
class Escape(_Defence):
    """Roll a defence to end the conditions that last until one, or only the one that `topic` names.

    For someone stunned it takes the whole turn, whether it succeeds or not.
    """

    for_the_stunned = True

    def check(self, fight: Fight) -> None:
        c = fight[self.actor]
        if not (conditions := escapable(c, self.topic)):
            raise Refused(Reason.NOTHING_TO_ESCAPE, who=c.name)
        if c.stunned and not self.free and all(held.effect is not Effect.NO_ACTION for held in conditions):
            raise Refused(Reason.MUST_BREAK_FREE, who=c.name)
        super().check(fight)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        c = fight[self.actor]
        fight, events, passed = roll(fight, c.id, self.mode, self.topic, dice, self.faces, Purpose.ESCAPE)
        if passed:
            fight, ended = expiry.by_name(fight, c.id, (held.name for held in escapable(c, self.topic)))
            events += ended
        if c.stunned and not self.free:
            fight, counted = turns.release(fight)
            events += counted
        return fight, events


@dataclass(frozen=True)
class Survive(_Defence):
    """Roll a Test against death, as a dying character's whole turn.

    A success gives 1 HP, and a second failure kills.
    """

    for_the_dying = True

    def check(self, fight: Fight) -> None:
        if not fight[self.actor].dying:
            raise Refused(Reason.NOT_DYING, target=fight[self.actor].name)
        super().check(fight)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        fight, events, passed = roll(
            fight, self.actor, self.mode, self.topic, dice, self.faces, Purpose.SURVIVAL
        )
        if not self.free:
            fight, _ = turns.release(fight)
        c = fight[self.actor]
        if passed:
            fight, healed = wounds.heal(fight, c, 1)
            return fight, events + healed
        if c.dying == 1:
            return fight.put(c.but(dying=2)), events
        return fight.put(c.but(dying=0, dead=True)), (*events, Died(c.name, who_id=c.id))


@dataclass(frozen=True)
class Stabilise(Action):
    """The actor makes a Teste de Defesa, and a success gives a dying ally 1 HP."""

    target: int

    def check(self, fight: Fight) -> None:
        actor, target = fight[self.actor], fight[self.target]
        if target.dead:
            raise Refused(Reason.DEAD, who=target.name)
        if not target.dying:
            raise Refused(Reason.NOT_DYING, target=target.name)
        if target.side is not actor.side:
            raise Refused(Reason.NOT_AN_ALLY, target=target.name)
        if not (self.free or positions.in_range(fight, actor, target, None)):
            raise Refused(Reason.NOT_ADJACENT, target=target.name)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        helped = fight[self.target]
        fight, events, passed = roll(
            fight, self.actor, Mode.NORMAL, "", dice, (), Purpose.FIRST_AID, helped=helped
        )
        fight, healed = wounds.heal(fight, helped, 1) if passed else (fight, ())
        return fight, events + healed

"""What Traits and conditions do to Tests and damage. Every Test gathers its dice and threshold here."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.events import Cause, ConditionEnded, Event, Factor, Term
from rules.model import topics
from rules.model.conditions import Condition, Until
from rules.model.dice import FOCUSED_THRESHOLD, THRESHOLD, Dice, Mode, Roll, pool, roll_test
from rules.model.fight import Combatant, Fight
from rules.model.names import key
from rules.model.refusals import Reason, Refused
from rules.model.sheets import UNARMED, Group, Knack, Sheet, Trait, Weapon


class Kind(StrEnum):
    """The kinds of Test that a Trait can name. A plain Test, as from `/teste`, has no kind."""

    ATTACK = "ataque"
    DEFENCE = "defesa"
    DODGE = "desvio"
    INITIATIVE = "iniciativa"
    ABILITY = "habilidade"


_KINDS = frozenset(Kind)

_Circumstance = Callable[[Fight, Combatant, Weapon], bool]
OF_WEAPON: dict[str, _Circumstance] = {
    "leve": lambda fight, c, weapon: weapon.group is Group.LIGHT,
    "pesada": lambda fight, c, weapon: weapon.group is Group.HEAVY,
    "distancia": lambda fight, c, weapon: weapon.group is Group.RANGED,
    "corpo_a_corpo": lambda fight, c, weapon: weapon.group is not Group.RANGED,
    "desarmado": lambda fight, c, weapon: weapon.is_same(UNARMED),
}
"""The circumstances that depend on the weapon alone."""
CIRCUMSTANCES: dict[str, _Circumstance] = OF_WEAPON | {
    "focado": lambda fight, c, weapon: c.focused,
    "ferido": lambda fight, c, weapon: 2 * c.hp <= c.max_hp,
    "em_menor_numero": lambda fight, c, weapon: len(fight.standing(c.side)) < len(fight.opponents(c)),
}
"""The test for each word of a Trait's `when`. A word may also be `BEARING` plus a condition's name."""
BEARING = "condicao:"


class Modifier(NamedTuple):
    """One effect of a Trait or condition on Tests, and the Tests that it applies to."""

    factor: Factor
    tests: frozenset[str] = frozenset()
    """The kinds and topics that it applies to. If empty, it applies to every kind not in `spares`."""
    spares: tuple[Kind, ...] = (Kind.DODGE,)
    when: tuple[str, ...] = ()
    incoming: bool = False
    """Whether it applies to others' Tests against its bearer, instead of the bearer's own."""
    once: bool = False
    topics: tuple[str, ...] = ()
    """Its Trait's topics as they were written, for matching word by word."""
    trait: str = ""
    """The key of its Trait's name. A Test whose topic is that name matches too."""

    def is_for(self, kind: Kind | None, topic: str) -> bool:
        if not self.tests:
            return kind not in self.spares
        if kind in self.tests or (whole := key(topic)) in self.tests:
            return True
        return bool(whole and self.topics) and (whole == self.trait or topics.matches(topic, self.topics))


_KNACKS = {
    Knack.ADVANTAGE: Modifier(Factor(Cause.TRAIT, Mode.ADVANTAGE)),
    Knack.DISADVANTAGE: Modifier(Factor(Cause.TRAIT, Mode.DISADVANTAGE)),
    Knack.IMPOSES: Modifier(Factor(Cause.TRAIT, Mode.DISADVANTAGE), incoming=True),
    Knack.ON_FOUR: Modifier(Factor(Cause.TRAIT, Mode.NORMAL, threshold=4)),
    Knack.ON_THREE: Modifier(Factor(Cause.TRAIT, Mode.NORMAL, threshold=3)),
    Knack.REROLL: Modifier(Factor(Cause.TRAIT, Mode.NORMAL, rerolls=True)),
}
_REFLEXES, _ATTACKS = (Kind.DODGE, Kind.INITIATIVE), frozenset([Kind.ATTACK])


class Terms(NamedTuple):
    """How a Test will be rolled: its dice, its threshold and the reasons for them."""

    dice: int
    threshold: int
    factors: tuple[Factor, ...]
    aids: tuple[Cause, ...] = ()
    """Focus or distraction, if either applies. Each makes a 4 succeed."""
    rerolls: bool = False
    spends: tuple[tuple[int, str], ...] = ()
    """The conditions that this Test uses up, each as its bearer's id and its name."""
    roller: int = 0
    """With `aids`, the id of whoever rolls. `against` is their target's."""
    against: int = 0

    def require_faces(self, faces: tuple[int, ...]) -> None:
        if faces and (len(faces) != self.dice or not all(1 <= face <= 6 for face in faces)):
            raise Refused(Reason.WRONG_FACES, count=self.dice)

    def roll(
        self, fight: Fight, dice: Dice, faces: tuple[int, ...] = ()
    ) -> tuple[Fight, Roll, tuple[Event, ...]]:
        """Roll the Test, with any reroll, and spend the Focus, Distract and one-Test conditions that it uses.

        Returns the fight, the roll, and the events of conditions that ended. `faces` replace the first try.
        """
        roll = (
            Roll(faces, self.threshold, is_set=True) if faces else roll_test(dice, self.dice, self.threshold)
        )
        if self.rerolls and not roll.successes:
            roll = replace(roll_test(dice, self.dice, self.threshold), failed=roll.faces, is_set=roll.is_set)
        for aid in self.aids:
            if aid is Cause.FOCUS:
                fight = fight.updated(self.roller, focused=False)
            else:
                fight = fight.updated(self.against, distracted_by=None)
        ended: tuple[Event, ...] = ()
        for bearer, name in self.spends:
            fight = fight.updated(bearer, conditions=fight[bearer].conditions_but(name))
            ended += (ConditionEnded(fight[bearer].name, name, who_id=bearer),)
        return fight, roll, ended


def topics_of(trait: Trait) -> tuple[str, ...]:
    """The topics in a Trait's `tests`: every entry that is not a kind of Test."""
    return tuple(word for word in trait.tests if key(word) not in _KINDS)


def public_topics(sheet: Sheet) -> list[str]:
    """The topics to suggest for a sheet's Test, each once. Those of secret Traits are left out."""
    found: dict[str, str] = {}
    for trait in sheet.traits:
        for topic in () if trait.secret else topics_of(trait):
            found.setdefault(key(topic), topic)
    return list(found.values())


def chosen(mode: Mode) -> tuple[Factor, ...]:
    return () if mode is Mode.NORMAL else (Factor(Cause.CHOSEN, mode),)


def gather(
    fight: Fight,
    roller: Combatant,
    kind: Kind | None,
    given: tuple[Factor, ...] = (),
    against: Combatant | None = None,
    aids: tuple[Cause, ...] = (),
    weapon: Weapon | None = None,
    topic: str = "",
) -> Terms:
    """Work out a Test's `Terms` from the Traits and conditions of the roller and of any opponent.

    `given` are the Test's own factors, such as training. `weapon` is the attack's, if it is not the one in
    hand.
    """
    is_modified = (
        roller.conditions or roller.sheet.traits or (against and (against.conditions or against.sheet.traits))
    )
    if not (aids or is_modified):
        return _bare(kind, given)
    found = [(roller.id, m) for m in _applicable(fight, roller, kind, topic, weapon, incoming=False)]
    if against and against.id != roller.id and (kind is Kind.ATTACK or against.side is not roller.side):
        found += [(against.id, m) for m in _applicable(fight, against, kind, topic, None, incoming=True)]
    factors = (*given, *(m.factor for _bearer, m in found))
    count = _dice(kind, factors)

    def mattered(mode: Mode) -> bool:
        others = (m.factor for _bearer, m in found if not (m.once and m.factor.mode is mode))
        return _dice(kind, (*given, *others)) != count

    spends = tuple((bearer, m.factor.name) for bearer, m in found if m.once and mattered(m.factor.mode))
    rerolls = any(factor.rerolls for factor in factors)
    terms = Terms(count, threshold_of(factors, aids), factors, aids, rerolls, spends)
    return terms._replace(roller=roller.id, against=against.id if against else 0) if aids else terms


def threshold_of(factors: Iterable[Factor], aids: tuple[Cause, ...]) -> int:
    """The lowest face that succeeds in a Test with these factors and aids.

    A factor that raises the threshold wins, as Disadvantage beats Advantage. Otherwise the lowest one wins.
    """
    thresholds = [FOCUSED_THRESHOLD if aids else THRESHOLD, *(f.threshold for f in factors if f.threshold)]
    return max(thresholds) if max(thresholds) > THRESHOLD else min(thresholds)


def aids(actor: Combatant, target: Combatant | None, *, focus: bool) -> tuple[Cause, ...]:
    """The aids that make a 4 succeed for the actor: their own Focus, and an ally's Distract on the target.

    Only opponents can distract, so any other opponent of the target is an ally of the distractor.
    """
    found = (Cause.FOCUS,) if focus and actor.focused else ()
    if target and target.distracted_by not in (None, actor.id) and target.side is not actor.side:
        return (*found, Cause.DISTRACTION)
    return found


def bonuses(fight: Fight, attacker: Combatant, weapon: Weapon) -> list[Term]:
    """The damage bonuses that the attacker's sheet and Traits add to a hit."""
    terms = [Term(Cause.SHEET, attacker.sheet.bonus)] if attacker.sheet.bonus else []
    now = _Circumstances(fight, attacker, weapon)
    traits = (t for t in attacker.sheet.traits if t.bonus and now.hold(t.when))
    return terms + [Term(Cause.TRAIT, trait.bonus, _shown(trait)) for trait in traits]


def resistances(fight: Fight, target: Combatant) -> tuple[Term, ...]:
    """The target's resistances to physical damage, from its sheet and the Traits that apply now."""
    terms = (Term(Cause.SHEET, target.sheet.resistance),) if target.sheet.resistance else ()
    if not target.sheet.traits:
        return terms
    now = _Circumstances(fight, target)
    traits = (t for t in target.sheet.traits if t.resistance and now.hold(t.when))
    return (*terms, *(Term(Cause.TRAIT, trait.resistance, _shown(trait)) for trait in traits))


def may_dodge(fight: Fight, c: Combatant) -> bool:
    """Whether a hit on this combatant allows a dodge."""
    return (c.dodging and not c.stunned) or dodging_trait(fight, c) is not None


def dodging_trait(fight: Fight, c: Combatant) -> Trait | None:
    """The Trait that lets this combatant dodge now, at no Action. The stunned never dodge."""
    if c.stunned or not c.sheet.traits:
        return None
    now = _Circumstances(fight, c)
    for trait in c.sheet.traits:
        if trait.always_dodges and now.hold(trait.when):
            return trait
    return None


@lru_cache(maxsize=256)
def _bare(kind: Kind | None, given: tuple[Factor, ...]) -> Terms:
    return Terms(_dice(kind, given), threshold_of(given, ()), given)


def _dice(kind: Kind | None, factors: tuple[Factor, ...]) -> int:
    count = pool(*[factor.mode for factor in factors])
    return max(1, count - 1) if kind is Kind.DODGE else count


def _applicable(
    fight: Fight, bearer: Combatant, kind: Kind | None, topic: str, weapon: Weapon | None, *, incoming: bool
) -> Iterator[Modifier]:
    now = _Circumstances(fight, bearer, weapon)
    for source in (*bearer.sheet.traits, *bearer.conditions):
        for m in _modifiers(source):
            if m.incoming is incoming and m.is_for(kind, topic) and now.hold(m.when):
                yield m


@lru_cache(maxsize=1024)
def _modifiers(source: Trait | Condition) -> tuple[Modifier, ...]:
    if isinstance(source, Condition):
        return _of_condition(source)
    found = []
    if source.knack:
        knack = _KNACKS[source.knack]._replace(tests=frozenset(map(key, source.tests)), when=source.when)
        found.append(knack._replace(topics=topics_of(source), trait=key(source.name)))
    if source.initiative_advantage:
        found.append(_KNACKS[Knack.ADVANTAGE]._replace(tests=frozenset([Kind.INITIATIVE])))
    return tuple(m._replace(factor=replace(m.factor, name=_shown(source))) for m in found)


def _of_condition(held: Condition) -> tuple[Modifier, ...]:
    if held.effect is None or (influence := held.effect.influence).mode is None:
        return ()
    factor, once = Factor(Cause.CONDITION, influence.mode, held.name), held.until is Until.NEXT_TEST
    if influence.incoming:
        return (Modifier(factor, _ATTACKS, incoming=True, once=once),)
    return (Modifier(factor, spares=_REFLEXES, once=once),)


class _Circumstances(dict[str, bool]):
    """Tests Traits' `when` against one combatant. Each of `CIRCUMSTANCES` is worked out once at most."""

    __slots__ = ("_bearer", "_fight", "_weapon")

    def __init__(self, fight: Fight, bearer: Combatant, weapon: Weapon | None = None) -> None:
        self._fight, self._bearer, self._weapon = fight, bearer, weapon or bearer.weapon or UNARMED

    def hold(self, when: tuple[str, ...]) -> bool:
        if not when:
            return True
        rest = _besides_conditions(when, tuple([held.name for held in self._bearer.conditions]))
        return rest is not None and all(map(self.__getitem__, rest))

    def __missing__(self, word: str) -> bool:
        self[word] = CIRCUMSTANCES[word](self._fight, self._bearer, self._weapon)
        return self[word]


@lru_cache(maxsize=512)
def _besides_conditions(when: tuple[str, ...], borne: tuple[str, ...]) -> tuple[str, ...] | None:
    """The words of `when` that name no condition, or None if it names one that is not `borne`."""
    keys = set(map(key, borne))
    if all(key(word.removeprefix(BEARING)) in keys for word in when if word.startswith(BEARING)):
        return tuple(word for word in when if not word.startswith(BEARING))
    return None


def _shown(trait: Trait) -> str:
    """A Trait's name for an event, or "" if the Trait is secret, because events are public."""
    return "" if trait.secret else trait.name

"""Exact odds of an attack, found by playing every kind of roll through the engine."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb

from rules.changes.actions import Focus, require_target
from rules.changes.activation import can_fire
from rules.changes.attack import Attack
from rules.changes.strike import Plan
from rules.engine import Action, apply, check
from rules.events import Attacked, Cause
from rules.mechanics.modifiers import Terms
from rules.model.conditions import Effect
from rules.model.dice import WholeTests
from rules.model.fight import Fight, Phase
from rules.model.powers import Power, PowerTest, Trigger
from rules.model.refusals import Reason, Refused

_ENDLESS = 10**12
_SUCCESS, _FAILURE = 6, 1


@dataclass(frozen=True)
class Odds:
    hit: Fraction
    """The chance of at least one success that is not dodged."""
    damage: dict[int, Fraction]
    """The chance of each total of damage, not capped by the target's HP."""

    @property
    def mean(self) -> Fraction:
        return sum((total * chance for total, chance in self.damage.items()), Fraction())

    def at_least(self, points: int) -> Fraction:
        """The chance of at least this much damage. Given the target's HP, it is the chance to fell them."""
        return sum((chance for total, chance in self.damage.items() if total >= points), Fraction())


@dataclass(frozen=True)
class Forecast:
    """The odds of attacking once, attacking twice, and focusing before the attack."""

    plan: Plan
    cost: int
    """The Actions that one attack costs. `twice` and `focused` each cost one more."""
    once: Odds
    twice: Odds | None
    """The odds of two attacks, or None if a house rule forbids the second."""
    focused: Odds | None
    """The odds of focusing and then attacking, or None if the attacker is already focused."""
    absorbs: bool = False
    """Whether the target has a power ready that absorbs damage."""


def forecast(fight: Fight, attack: Attack) -> Forecast:
    """Compute an attack's odds as at the start of the attacker's turn, with the target in range.

    Raises `Refused` if the attacker or the target has fallen, or if they are the same combatant.
    """
    require_target(fight[attack.actor], fight[attack.target])
    if not fight[attack.actor].standing:
        raise Refused(Reason.DOWN, who=fight[attack.actor].name)
    plan = attack.plan(fight)
    # `_stage` drops the map, so decide here whether Cover is in the way.
    hindered = any(factor.cause is Cause.COVER for factor in plan.terms.factors)
    attack = replace(attack, free=False, ignore_cover=not hindered)
    stage = _stage(fight, attack)
    return Forecast(
        plan,
        attack.cost(stage),
        _odds(stage, [attack]),
        _odds(stage, [attack, attack]) if _may_repeat(stage, attack) else None,
        None if stage[attack.actor].focused else _odds(stage, [Focus(attack.actor), attack]),
        any(can_fire(stage[attack.target], power) for power in stage[attack.target].sheet.powers),
    )


def of_one_attack(fight: Fight, attack: Attack) -> tuple[Odds, bool]:
    """The odds of an attack with no Cover in its way, and whether it may be made twice in a turn."""
    stage = _stage(fight, attack)
    return _odds(stage, [attack]), _may_repeat(stage, attack)


def of_test(terms: Terms) -> float:
    """The chance that a Test succeeds."""
    return float(1 - _chance(0, terms.dice, terms.threshold) ** (1 + terms.rerolls))


def without_resistance(fight: Fight, target: int) -> Fight:
    """Remove the target's resistance, powers and any secret HP, so that a player's odds reveal none."""
    c = fight[target]
    if fight.hides_hp(c) and c.hp:
        c = c.but(hp=_ENDLESS // (4 if 2 * c.hp <= c.max_hp else 1), max_hp=_ENDLESS)
    return fight.put(c.but(sheet=replace(c.sheet.with_resistance(0), powers=())))


def _stage(fight: Fight, attack: Attack) -> Fight:
    """Build the fight in which odds are computed: unlimited Actions and HP, and powers that only absorb.

    The target's HP is padded so that it still reaches half after the same damage as in the real fight.
    """
    actor, target = (
        c.but(sheet=replace(c.sheet, powers=tuple(_only_absorbing(p) for p in c.sheet.powers if p.is_armour)))
        for c in (fight[attack.actor], fight[attack.target])
    )
    actor = actor.but(
        conditions=tuple(c.but(effect=None) if c.effect is Effect.NO_ACTION else c for c in actor.conditions)
    )
    target = target.but(hp=target.hp + _ENDLESS, max_hp=target.max_hp + 2 * _ENDLESS)
    others = (c for c in fight.combatants if c.id not in (actor.id, target.id))
    return Fight(
        rules=fight.rules,
        phase=Phase.FIGHTING,
        combatants=(actor, target, *others),
        active=actor.id,
        actions_left=_ENDLESS,
    )


def _only_absorbing(power: Power) -> Power:
    test = power.test if power.test is PowerTest.ABILITY else PowerTest.NONE
    return Power(power.name, Trigger.STRUCK, test, power.mode, uses=power.uses, absorbs=power.absorbs)


def _may_repeat(stage: Fight, attack: Attack) -> bool:
    _, after, _ = next(_branches(stage, attack))
    try:
        check(after, attack)
    except Refused as refused:
        if refused.reason is not Reason.ONE_HEAVY_ATTACK:
            raise
        return False
    return True


def _odds(stage: Fight, course: Sequence[Action]) -> Odds:
    paths = [(Fraction(1), stage, False)]
    for action in course:
        alike: dict[object, tuple[Fraction, Fight, bool]] = {}
        for so_far, fight, has_hit in paths:
            for chance, after, hits in _branches(fight, action):
                state = after.combatants[:2], has_hit or hits
                alike[state] = so_far * chance + alike.get(state, (0,))[0], after, has_hit or hits
        paths = list(alike.values())
    damage: dict[int, Fraction] = defaultdict(Fraction)
    for chance, fight, _ in paths:
        damage[stage.combatants[1].hp - fight.combatants[1].hp] += chance
    return Odds(sum((chance for chance, _, has_hit in paths if has_hit), Fraction()), dict(damage))


def _branches(
    fight: Fight, action: Action, script: tuple[int, ...] = ()
) -> Iterator[tuple[Fraction, Fight, bool]]:
    """Yield each possible outcome of an Action: its chance, the fight after it, and whether it hit.

    `script` fixes the number of successes of the Action's first Tests.
    """
    try:
        after, events = apply(fight, action, _Script(script))
    except _Unscripted as test:
        count, threshold = test.args
        for successes in range(count + 1):
            for chance, after, hits in _branches(fight, action, (*script, successes)):
                yield chance * _chance(successes, count, threshold), after, hits
    else:
        yield Fraction(1), after, any(isinstance(event, Attacked) and event.lands for event in events)


def _chance(successes: int, dice: int, threshold: int) -> Fraction:
    ways = comb(dice, successes) * (7 - threshold) ** successes * (threshold - 1) ** (dice - successes)
    return Fraction(ways, 6**dice)


class _Unscripted(Exception):
    """Raised when a `_Script` runs out. Its arguments are the next Test's number of dice and threshold."""


class _Script(WholeTests):
    """Dice that give each Test a preset number of successes.

    The rules treat all rolls with the same number of successes alike, so one roll stands for them all.
    """

    def __init__(self, successes: tuple[int, ...]) -> None:
        self._successes = iter(successes)

    def settle(self, count: int, threshold: int) -> tuple[int, ...]:
        if (successes := next(self._successes, None)) is None:
            raise _Unscripted(count, threshold)
        return (_SUCCESS,) * successes + (_FAILURE,) * (count - successes)

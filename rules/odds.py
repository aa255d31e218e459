"""Exact odds of an attack, found by playing every kind of roll through the engine."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb

from rules.actions import Action, Focus, require_target
from rules.attack import Attack, Plan
from rules.dice import THRESHOLD
from rules.engine import apply, check
from rules.events import Attacked, Cause
from rules.refusals import Reason, Refused
from rules.state import Fight, Phase

_ENDLESS = 10**12
_SUCCESS, _FAILURE = 6, 1


@dataclass(frozen=True)
class Odds:
    hit: Fraction
    """Of at least one success that is not dodged."""
    damage: dict[int, Fraction]
    """The chance of each total, which the target's HP does not cap."""

    @property
    def mean(self) -> Fraction:
        return sum((total * chance for total, chance in self.damage.items()), Fraction())

    def at_least(self, points: int) -> Fraction:
        """Given the target's HP, the chance to fell."""
        return sum((chance for total, chance in self.damage.items() if total >= points), Fraction())


@dataclass(frozen=True)
class Forecast:
    plan: Plan
    cost: int
    """Of the first attack, in Actions. Each of the two longer courses costs one more."""
    once: Odds
    twice: Odds | None
    """None if a house rule forbids the second attack."""
    focused: Odds | None
    """Focus and then attack. None for someone who is already focused."""


def forecast(fight: Fight, attack: Attack) -> Forecast:
    """The odds as if it were the start of the attacker's turn, with the target in range.

    Raises `Refused` if either has fallen, or if they are the same.
    """
    require_target(fight[attack.actor], fight[attack.target])
    plan = attack.plan(fight)
    # The stage has no map, so whether Cover is in the way is settled here.
    hindered = any(factor.cause is Cause.COVER for factor in plan.factors)
    attack = replace(attack, free=False, ignore_cover=not hindered)
    stage = _stage(fight, attack)
    return Forecast(
        plan,
        attack.cost(stage),
        _odds(stage, [attack]),
        _odds(stage, [attack, attack]) if _may_repeat(stage, attack) else None,
        None if stage[attack.actor].focused else _odds(stage, [Focus(attack.actor), attack]),
    )


def without_resistance(fight: Fight, target: int) -> Fight:
    """The fight as a player may reckon with it."""
    sheet = fight[target].sheet
    traits = tuple(replace(trait, resistance=0) for trait in sheet.traits)
    return fight.updated(target, sheet=replace(sheet, resistance=0, traits=traits))


def _stage(fight: Fight, attack: Attack) -> Fight:
    """The two alone, with Actions and HP to spare."""
    return Fight(
        rules=fight.rules,
        phase=Phase.FIGHTING,
        combatants=(fight[attack.actor], fight[attack.target].but(hp=_ENDLESS, max_hp=_ENDLESS)),
        active=attack.actor,
        actions_left=_ENDLESS,
    )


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
        paths = [
            (so_far * chance, after, has_hit or hits)
            for so_far, fight, has_hit in paths
            for chance, after, hits in _branches(fight, action)
        ]
    damage: dict[int, Fraction] = defaultdict(Fraction)
    for chance, fight, _ in paths:
        damage[_ENDLESS - fight.combatants[1].hp] += chance
    return Odds(sum((chance for chance, _, has_hit in paths if has_hit), Fraction()), dict(damage))


def _branches(fight: Fight, action: Action) -> Iterator[tuple[Fraction, Fight, bool]]:
    """Each way that an Action can go: its chance, the fight after it, and whether it hit.

    Rolls with as many successes are all alike to the rules, so one of them stands for the rest.
    """
    if not isinstance(action, Attack):
        yield Fraction(1), apply(fight, action, _Script([]))[0], False
        return
    plan = action.plan(fight)
    for successes in range(plan.dice + 1):
        chance = _chance(successes, plan.dice, plan.threshold)
        faces = [_SUCCESS] * successes + [_FAILURE] * (plan.dice - successes)
        after, events = apply(fight, action, _Script([*faces, _FAILURE]))
        if any(isinstance(event, Attacked) and event.dodge for event in events):
            dodged = chance * _chance(1, 1, THRESHOLD)
            yield dodged, apply(fight, action, _Script([*faces, _SUCCESS]))[0], False
            chance -= dodged
        yield chance, after, successes > 0


def _chance(successes: int, dice: int, threshold: int) -> Fraction:
    ways = comb(dice, successes) * (7 - threshold) ** successes * (threshold - 1) ** (dice - successes)
    return Fraction(ways, 6**dice)


class _Script:
    def __init__(self, faces: list[int]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        return next(self._faces)

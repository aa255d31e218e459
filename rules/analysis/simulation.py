"""Simulating a fight many times through the engine, with simple tactics.

Everyone attacks with every Action, with what is in hand, and only those whom they could hurt. The party
targets the enemy with the fewest HP; enemies pick at random, and prefer a harmful power to an attack.
Triggered powers fire, stunned combatants try to break free, hidden enemies join in, and there is no map.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from math import sqrt
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from rules.changes.attack import Attack
from rules.changes.enemy_turns import harmful_use
from rules.changes.gm import NextTurn
from rules.changes.hidden import Reveal
from rules.changes.map import without_map
from rules.changes.roster import Join
from rules.changes.saves import Escape, Survive
from rules.engine import Change, apply
from rules.mechanics import workload, wounds
from rules.model.dice import RandomDice
from rules.model.fight import Combatant, Fight, Phase, Side
from rules.model.refusals import Reason, Refused

MAX_ROUNDS = 100
"""The most rounds played in one simulated fight, counted from the current round."""
MAX_STEPS = 500_000
"""The budget of steps for a whole simulation.

A step is one change, such as an attack or a passed turn. One that causes many events counts as several.
"""

_Z_95 = 1.959964
_NEXT_TURN = NextTurn()
_HP = attrgetter("hp")


class Verdict(Enum):
    EASY = auto()
    MODERATE = auto()
    HARD = auto()
    DEADLY = auto()
    UNDECIDED = auto()

    @classmethod
    def of(cls, won: float | Fraction, costly: float | Fraction) -> "Verdict":
        """Classify a difficulty by the share of fights `won`, and the share in which a party member falls."""
        if won >= Fraction(95, 100) and costly <= Fraction(1, 4):
            return cls.EASY
        if won >= Fraction(85, 100):
            return cls.MODERATE
        return cls.HARD if won >= Fraction(1, 2) else cls.DEADLY


def wilson(successes: int, trials: int, z: float = _Z_95) -> tuple[float, float]:
    """Wilson's confidence interval for a proportion. Unlike the normal one, it has width at 0% and 100%."""
    p, square = successes / trials, z**2
    centre = (successes + square / 2) / (trials + square)
    half = z * sqrt(trials * p * (1 - p) + square / 4) / (trials + square)
    return max(0, centre - half), min(1, centre + half)


@dataclass(frozen=True)
class Risk:
    """How one party member fared across the simulated fights."""

    name: str
    falls: int
    """The number of fights in which they fell, or stayed down."""
    already_down: bool = False
    deaths: int | None = None
    """The number of fights in which they died, or None if they make no Tests against death."""


@dataclass(frozen=True)
class Report:
    asked: int
    wins: Counter[int]
    """The number of fights won, by the round in which they ended. `losses` is counted the same way."""
    losses: Counter[int]
    unfinished: int
    """The number of fights that could not end, or ran past `MAX_ROUNDS`."""
    costly: int
    """The number of fights in which a party member fell."""
    risks: tuple[Risk, ...]
    attacks: int | None = None
    """The most attacks in each enemy's turn. With None, enemies use every Action, and their powers."""

    @property
    def run(self) -> int:
        """The number of fights played, which is below `asked` if the budget ran out.

        `chance`, `interval` and `verdict` need at least one.
        """
        return self.wins.total() + self.losses.total() + self.unfinished

    @property
    def chance(self) -> Fraction:
        return Fraction(self.wins.total(), self.run)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins.total(), self.run)

    @property
    def verdict(self) -> Verdict:
        if 4 * self.unfinished > self.run:
            return Verdict.UNDECIDED
        # Round as the display does, or 84.97% would be shown as 85.0% and yet miss the 85% threshold.
        return Verdict.of(self.chance + Fraction(1, 2000), Fraction(self.costly, self.run))

    def last_round(self, percentile: int) -> int:
        """The round by which `percentile` percent of the finished fights had ended.

        One must have finished.
        """
        rounds = sorted((self.wins + self.losses).elements())
        return rounds[(len(rounds) - 1) * percentile // 100]


class Trial(NamedTuple):
    """The result of one fight."""

    won: bool
    finished: bool
    costly: bool
    """Whether a party member fell."""
    party_lost: int
    """The HP that the party lost. `enemies_lost` is the same for the enemies."""
    enemies_lost: int
    work: float
    """What it took to play, in steps of a small fight."""


def step_cost(fight: Fight) -> float:
    """The work of one step of this fight, in steps of a small fight with no Traits, powers or conditions."""
    return 0.8 + len(fight.combatants) / 45 + fmean(map(workload.checks, fight.combatants)) / 6


def simulate(
    fight: Fight,
    *,
    newcomers: Sequence[Join] = (),
    fights: int,
    seed: int = 0,
    steps: int = MAX_STEPS,
    should_stop: Callable[[], bool] = lambda: False,
    attacks: int | None = None,
) -> Report:
    """Play a fight to its end `fights` times from its current state, and report the results.

    `newcomers` join and roll initiative in each run. When the steps run out or `should_stop` returns true,
    the run in progress is left out. Raises `Refused` if the fight has ended or a newcomer may not join.
    """
    if fight.phase is Phase.ENDED:
        raise Refused(Reason.ENDED)
    fight, dice = without_map(fight), RandomDice(seed)
    if fight.hidden:
        fight, _ = apply(fight, Reveal(tuple(c.id for c in fight.hidden)), dice)
    simulator = Simulator(fight, newcomers, dice, steps, should_stop, attacks)
    wins, losses, falls, deaths = (Counter[int]() for _ in range(4))
    unfinished = costly = 0
    for _ in range(fights):
        try:
            end = simulator.play()
        except _OutOfBudget:
            break
        if not end.standing(Side.PARTY):
            losses[end.round] += 1
        elif not end.standing(Side.ENEMY):
            wins[end.round] += 1
        else:
            unfinished += 1
        fallen = simulator.fallen(end)
        deaths.update(simulator.dead(end))
        falls.update(fallen)
        costly += simulator.is_costly(end)
    risks = tuple(
        Risk(c.name, falls[c.id], not c.standing, deaths[c.id] if wounds.may_die(fight, c) else None)
        for c in sorted(simulator.party, key=lambda c: c.id)
    )
    return Report(fights, wins, losses, unfinished, costly, risks, attacks)


class _OutOfBudget(Exception):
    pass


class Simulator:
    """Plays the same fight repeatedly, within one budget of steps."""

    def __init__(
        self,
        fight: Fight,
        newcomers: Sequence[Join],
        dice: RandomDice,
        steps: int = MAX_STEPS,
        should_stop: Callable[[], bool] = lambda: False,
        attacks: int | None = None,
    ) -> None:
        self._most_attacks = attacks
        self._start, self._newcomers, self._dice = fight, newcomers, dice
        self._steps_left, self._should_stop = steps, should_stop
        for join in newcomers:
            fight, _ = apply(fight, join, dice)
        self.cast = fight
        """The fight with the newcomers in it. Its ids and names are the same in every run."""
        self.party = [c for c in fight.combatants if c.side is Side.PARTY]
        self._step_cost = step_cost(fight) if fight.combatants else 1
        self.work = self._step_cost * len(fight.combatants) * (1 + len(self.party) / 2)
        """The work so far, in steps of a small fight. It starts with that of planning everyone's attacks."""
        self._plain = not any(map(_may_alter_damage, fight.combatants))
        self._attacks = {c.id: _useful_attacks(fight, c, sure=self._plain) for c in fight.combatants}

    def play(self) -> Fight:
        """Play one fight until a side is down, nobody can do harm, or `MAX_ROUNDS` pass, and return it."""
        self._spend()
        fight = self._start
        for join in self._newcomers:
            fight = self._step(fight, join)
        if fight.phase is Phase.INITIATIVE:
            fight = self._step(fight, _NEXT_TURN)
        last_round = fight.round + MAX_ROUNDS - 1
        fight = _without_fallen(fight)
        dangerous = self._harm_is_possible(fight)
        while dangerous and fight.round <= last_round:
            if fight.active is None:
                if not fight.paused:
                    break
                fight = self._step(fight, _NEXT_TURN)
                continue
            present, turn = len(fight.combatants), fight.turn
            fight = self._play_turn(fight, fight[fight.active])
            if (
                len(fight.combatants) < present or not self._plain or fight.rules.death_tests
            ) and not self._harm_is_possible(fight):
                break
            if fight.turn == turn:
                fight = self._step(fight, _NEXT_TURN)
        return fight

    def trials(self, work: float) -> Iterator[Trial]:
        """Yield the result of one fight after another, until `work` runs out."""
        self._steps_left = int(work / self._step_cost)
        with suppress(_OutOfBudget):
            while True:
                before, end = self.work, self.play()
                left, enemies_left = _hp_of(end, Side.PARTY), _hp_of(end, Side.ENEMY)
                yield Trial(
                    won=bool(left and not enemies_left),
                    finished=not (left and enemies_left),
                    costly=self.is_costly(end),
                    party_lost=max(0, _hp_of(self.cast, Side.PARTY) - left),
                    enemies_lost=max(0, _hp_of(self.cast, Side.ENEMY) - enemies_left),
                    work=self.work - before,
                )

    def fallen(self, end: Fight) -> set[int]:
        """The ids of the party's members who fell in a fight, or stayed down."""
        now = {c.id: c for c in end.combatants}
        return {c.id for c in self.party if c.id not in now or not now[c.id].hp or now[c.id].falls > c.falls}

    def is_costly(self, end: Fight) -> bool:
        """Whether a member of the party who was standing fell in a fight."""
        return not self.fallen(end).isdisjoint(c.id for c in self.party if c.standing)

    def dead(self, end: Fight) -> list[int]:
        """The ids of the dead after a fight. Anyone still dying first makes their Tests, with no help."""
        if not end.rules.death_tests:
            return []
        for c in end.combatants:
            while end[c.id].dying:
                end, _ = Survive(c.id, free=True).resolve(end, self._dice)
        return [c.id for c in end.combatants if c.dead]

    def _play_turn(self, fight: Fight, actor: Combatant) -> Fight:
        if actor.dying:
            return self._step(fight, Survive(actor.id))
        if actor.stunned:
            return self._step(fight, Escape(actor.id))
        attacks, turn = self._attacks[actor.id], fight.turn
        most = self._most_attacks if actor.side is Side.ENEMY else None
        for _ in range(min(fight.actions_left, most or fight.actions_left)):
            targets = [c for c in fight.combatants if c.id in attacks and c.hp]
            if not targets or fight.turn != turn:
                break
            action: Change
            if actor.side is Side.PARTY:
                action = attacks[(target := min(targets, key=_HP)).id]
            else:
                action = attacks[(target := targets[self._dice.roll(len(targets)) - 1]).id]
                if actor.sheet.powers and most is None:
                    preferred = [target, *(c for c in targets if c is not target)]
                    action = harmful_use(fight, fight[actor.id], preferred) or action
            try:
                fight = self._step(fight, action)
            except Refused as refused:
                if refused.reason is not Reason.ONE_HEAVY_ATTACK:
                    raise
                break
            if not fight[target.id].hp:
                fight = _without_fallen(fight)
        return fight

    def _harm_is_possible(self, fight: Fight) -> bool:
        present = {c.id for c in fight.combatants if c.hp}
        return any(not present.isdisjoint(self._attacks[attacker]) for attacker in present)

    def _step(self, fight: Fight, change: Change) -> Fight:
        fight, events = apply(fight, change, self._dice)
        self._spend(1 + len(events) // 4)
        return fight

    def _spend(self, steps: int = 1) -> None:
        self._steps_left -= steps
        self.work += steps * self._step_cost
        if self._steps_left < 0 or self._should_stop():
            raise _OutOfBudget


def _hp_of(fight: Fight, side: Side) -> int:
    return sum(c.hp for c in fight.standing(side))


def _without_fallen(fight: Fight) -> Fight:
    """Drop fallen combatants to make each step faster.

    The dying may get up and the dead are counted, so both stay.
    """
    return fight.but(combatants=tuple([c for c in fight.combatants if c.hp or c.dying or c.dead]))


def _may_alter_damage(c: Combatant) -> bool:
    """Whether a combatant has a power, Trait or condition that may make damage differ from the plan."""
    changing = any(
        held.damage or held.until or (held.effect and held.effect.influence.incoming) for held in c.conditions
    )
    return changing or bool(c.sheet.powers) or any(trait.when for trait in c.sheet.traits)


def _useful_attacks(fight: Fight, actor: Combatant, *, sure: bool) -> dict[int, Attack]:
    """An actor's attacks that could do damage, now or after a temporary condition ends, by target id.

    Unless plans are `sure` to predict the damage, every opponent is included.
    """
    lasting = tuple(held for held in actor.conditions if held.rounds is None or not held.harms)
    if any(held.stuns_for_good for held in lasting):
        return {}
    fight = fight.updated(actor.id, conditions=lasting)
    attacks = {}
    for target in (c for c in fight.combatants if c.side is not actor.side):
        plan = Attack(actor.id, target.id, ignore_cover=True).plan(fight)
        best = plan.terms.dice * plan.weapon.damage + sum(term.amount for term in plan.bonuses)
        if not sure or wounds.after_resistance(fight, best, sum(term.amount for term in plan.resistances)):
            attacks[target.id] = Attack(actor.id, target.id)
    return attacks

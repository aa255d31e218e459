"""Estimating fights of plain attacks by drawing each attack's damage from its exact odds.

It follows the simulator's tactics about twenty times faster than the engine, so a search can afford hundreds
of fights for a lineup. It is right only while the odds cannot change during a fight: see `is_plain`.
"""

import random
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, repeat
from typing import NamedTuple

from rules.analysis import odds
from rules.analysis.simulation import MAX_ROUNDS, Trial, step_cost
from rules.changes import saves
from rules.changes.attack import Attack
from rules.changes.roster import Enlist
from rules.engine import apply
from rules.mechanics import modifiers, wounds
from rules.mechanics.modifiers import Kind
from rules.model.dice import Mode, RandomDice
from rules.model.fight import Combatant, Fight, Side
from rules.model.powers import Trigger
from rules.model.sheets import Sheet

_ATTACKS_A_STEP, _STEPS_FOR_ODDS = 24, 15
"""Costs in the simulator's steps: how many estimated attacks equal one, and how many exact odds take."""
_STRONGEST = 5
_Chances = tuple[float, ...]


def is_plain(c: Combatant) -> bool:
    """Whether a combatant only attacks in a simulation, with odds for and against them that never change."""
    unused = (p.trigger is Trigger.ACTION and (c.side is Side.PARTY or not p.harms) for p in c.sheet.powers)
    steady = (word in modifiers.OF_WEAPON for trait in c.sheet.traits for word in trait.when)
    return not c.conditions and all(unused) and all(steady)


class Blow(NamedTuple):
    """The exact odds of one combatant's attack on another."""

    damages: tuple[int, ...]
    limits: tuple[float, ...]
    """The chance of each damage or an earlier one. The last, which is 1, is left out."""
    mean: float
    repeats: bool
    """Whether the attack may be made more than once in a turn."""


class Matchup(NamedTuple):
    """A creature against a party, with a `Blow` by and on each member, in the party's order."""

    creature: Combatant
    dealt: list[Blow]
    taken: list[Blow]


class _Fighter(NamedTuple):
    attacks: float
    """The mean number of attacks in a turn."""
    blows: dict[int, Blow]
    """The odds against each opponent that they can hurt, by place in the list of fighters."""
    hurts_all: bool


class Estimator:
    """Estimates the fights of the party that is in `fight`, which has no enemies."""

    def __init__(self, fight: Fight) -> None:
        self.party = fight.combatants
        self.work = 0.0
        """The work of finding exact odds so far, in the simulator's steps."""
        self._fight, self._blows = fight, dict[object, Blow]()
        self._acts_first = [odds.of_test(modifiers.gather(fight, c, Kind.INITIATIVE)) for c in self.party]
        self._survives = [_chances_against_death(fight, c) for c in self.party]

    def matchup(self, creature: Sheet) -> Matchup:
        fight = self._fight.but(
            combatants=tuple(c.but(hp=c.hp or 1, dying=0, dead=False) for c in self.party)
        )
        fight, _ = apply(fight, Enlist(creature), RandomDice(0))
        foe = fight[fight.last_id]
        self.work += len(self.party) * step_cost(fight) / 2
        dealt = [self._blow(fight, Attack(foe.id, c.id)) for c in self.party]
        return Matchup(foe, dealt, [self._blow(fight, Attack(c.id, foe.id)) for c in self.party])

    def trials(self, enemies: Sequence[Matchup], work: float, strength: float = 1) -> Iterator[Trial]:
        """Yield the result of one fight after another, until `work` runs out.

        The enemies attack `strength` times as often as their Actions allow.
        """
        size, draw = len(self.party), random.Random(0).random
        fighters = [
            *(_fighter(c, [e.taken[place] for e in enemies], size, 1) for place, c in enumerate(self.party)),
            *(_fighter(e.creature, e.dealt, 0, min(strength, _STRONGEST)) for e in enemies),
        ]
        start = [c.hp for c in self.party] + [e.creature.hp for e in enemies]
        while work > 0:
            bands = [0 if draw() < chance else 2 for chance in self._acts_first] + [1] * len(enemies)
            run = _Run(fighters, start.copy(), self._survives, draw)
            run.dying = {at: self._survives[at][c.dying - 1 :] for at, c in enumerate(self.party) if c.dying}
            run.play(sorted(range(len(start)), key=bands.__getitem__))
            cost = (len(start) + run.attacks) / _ATTACKS_A_STEP
            work -= cost
            yield Trial(
                won=not run.enemies,
                finished=not (run.party and run.enemies),
                costly=any(start[who] for who in run.fallen),
                party_lost=max(0, sum(start[:size]) - sum(run.hp[who] for who in run.party)),
                enemies_lost=sum(start[size:]) - sum(run.hp[who] for who in run.enemies),
                work=cost,
            )

    def _blow(self, fight: Fight, attack: Attack) -> Blow:
        """An attack's odds. They are computed once for all attacks whose plans have the same numbers."""
        weapon, terms, bonuses, resistances, dodge = attack.plan(fight)
        tests = [(test.dice, test.threshold, test.rerolls) for test in (terms, dodge) if test]
        amounts = [sum(term.amount for term in added) for added in (bonuses, resistances)]
        numbers = (weapon.group, weapon.damage, *tests, *amounts)
        if numbers not in self._blows:
            target = fight[attack.target]
            fight = fight.put(target.but(sheet=replace(target.sheet, powers=())))
            once, repeats = odds.of_one_attack(fight, attack)
            limits = tuple(map(float, accumulate(once.damage.values())))[:-1]
            self._blows[numbers] = Blow(tuple(once.damage), limits, float(once.mean), repeats)
            self.work += _STEPS_FOR_ODDS * step_cost(fight)
        return self._blows[numbers]


class _Run:
    """One estimated fight. Everyone is known by their place in `fighters`, where the party comes first."""

    def __init__(
        self, fighters: list[_Fighter], hp: list[int], survives: list[_Chances], draw: Callable[[], float]
    ) -> None:
        self._fighters, self._survives, self._draw, self._party_size = fighters, survives, draw, len(survives)
        self.hp, self.attacks = hp, 0.0
        self.party = [who for who in range(self._party_size) if hp[who]]
        """The party's members who stand, as `enemies` are the enemies who do."""
        self.enemies = list(range(self._party_size, len(hp)))
        self.fallen: set[int] = set()
        self.dying: dict[int, _Chances] = {}
        """The Tests against death that each fallen member has left."""

    def play(self, order: list[int]) -> None:
        for who in chain.from_iterable(repeat(order, MAX_ROUNDS)):
            if self.hp[who] > 0:
                self._attack(who)
                if not (self.party and self.enemies):
                    return
            elif chances := self.dying.pop(who, ()):
                if self._draw() < chances[0]:
                    self.hp[who] = 1
                    self.party.append(who)
                else:
                    self.dying[who] = chances[1:]

    def _attack(self, who: int) -> None:
        """Play a turn: the party attacks the weakest enemy, and enemies attack at random."""
        (attacks, blows, hurts_all), hp, draw = self._fighters[who], self.hp, self._draw
        is_party = who < self._party_size
        foes = self.enemies if is_party else self.party
        self.attacks += attacks
        for _ in range(int(attacks + draw())):
            targets = foes if hurts_all else [foe for foe in foes if foe in blows]
            if not targets:
                return
            target = min(targets, key=hp.__getitem__) if is_party else targets[int(draw() * len(targets))]
            blow = blows[target]
            hp[target] -= blow.damages[bisect(blow.limits, draw())]
            if hp[target] <= 0:
                foes.remove(target)
                if not is_party:
                    self.fallen.add(target)
                    self.dying[target] = self._survives[target]


def attacks_a_turn(c: Combatant, blow: Blow) -> int:
    return c.actions if blow.repeats else 1


def _fighter(c: Combatant, blows: list[Blow], first: int, strength: float) -> _Fighter:
    """A combatant with these odds against the fighters from place `first` on."""
    harmful = {place: blow for place, blow in enumerate(blows, first) if blow.mean}
    return _Fighter(strength * attacks_a_turn(c, blows[0]), harmful, len(harmful) == len(blows))


def _chances_against_death(fight: Fight, c: Combatant) -> _Chances:
    """The chance to pass each Test against death, in order. Empty for someone who makes none."""
    tests = (1, 2) if wounds.may_die(fight, c) else ()
    return tuple(
        odds.of_test(saves.terms(fight.updated(c.id, dying=n), c.id, Mode.NORMAL, "")) for n in tests
    )

"""Searching a bestiary for enemy lineups of a given difficulty, within a fixed amount of work.

Exact odds say which lineup to try, and estimated fights judge it. Unless everyone in it is plain, the
simulator must then agree, and what it finds corrects the later estimates. Nothing depends on the clock.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import exp, log
from typing import NamedTuple

from rules.analysis import lineups
from rules.analysis.estimate import Estimator, is_plain
from rules.analysis.lineups import Kind, Shape
from rules.analysis.simulation import Simulator, Verdict
from rules.analysis.trials import LIKELY, POSSIBLE, SURE, Tally
from rules.changes.roster import Enlist, Join
from rules.engine import apply
from rules.model.dice import RandomDice
from rules.model.fight import Fight
from rules.model.sheets import Sheet

WORK = 22_000
"""The budget of one search, in steps of a small simulated fight."""
MOST_LINEUPS = 3
_TOLLS = {Verdict.EASY: 0.15, Verdict.MODERATE: 0.35, Verdict.HARD: 0.6, Verdict.DEADLY: 1.2}
"""The first guess for each difficulty: the share of the party's HP that the enemies take."""
_ENOUGH, _SCREENING = 300, 48
"""Numbers of fights: for a verdict, and for an estimate that the simulator checks."""
_LARGE_PARTY = 10
"""The size from which simulated fights cost so much that plain creatures are preferred."""
_ELASTICITY = 1.4
"""About how many percent `Tally.exchange` rises when the enemies attack 1% more."""

Lineup = tuple[tuple[Sheet, int], ...]


class Suggestion(NamedTuple):
    lineup: Lineup
    chance: Fraction


class Search(NamedTuple):
    found: list[Suggestion]
    exhausted: bool
    """Whether the search ran out of lineups to try, as opposed to running out of work."""
    fights: int
    work: float


def suggest(fight: Fight, newcomers: Sequence[Join], creatures: Sequence[Sheet], wanted: Verdict) -> Search:
    """Find up to three lineups of the `wanted` difficulty, with no creature in common.

    `fight` is an empty fight that supplies the house rules, and `newcomers` are the party.
    """
    return _Searcher(fight, newcomers, creatures, wanted).search()


class _Searcher:
    def __init__(
        self, fight: Fight, party: Sequence[Join], creatures: Sequence[Sheet], wanted: Verdict
    ) -> None:
        self._fight, self._party, self._wanted = fight, party, wanted
        self._estimator = Estimator(_after(fight, party))
        self._shapes = lineups.shapes(self._estimator, creatures)
        self._is_party_plain = all(map(is_plain, self._estimator.party))
        self._party_surprise = 0.0
        """The logarithm of how much harder than its odds the simulator has found this party's fights."""
        self._aim, self._stride = log(_TOLLS[wanted]), 0.15
        self._found: list[Suggestion] = []
        self._fights, self._work = 0, self._estimator.work

    def search(self) -> Search:
        while self._shapes and len(self._found) < MOST_LINEUPS and self._work < WORK:
            self._try(*self._most_promising())
        return Search(self._found, not self._shapes, self._fights, self._work)

    def _most_promising(self) -> tuple[Shape, int]:
        aim, is_thrifty = (
            self._aim - self._party_surprise,
            len(self._party) >= _LARGE_PARTY or self._work > WORK / 2,
        )
        self._work += 1 + len(self._shapes) / 4
        shape = min(self._shapes, key=lambda s: s.nearest(aim)[0] + 0.5 * (is_thrifty and not s.is_plain))
        return shape, shape.nearest(aim)[1]

    def _try(self, shape: Shape, count: int) -> None:
        squads = shape.squads(count)
        is_exact = self._is_party_plain and shape.is_plain
        tally = self._estimate(squads, _ENOUGH if is_exact else _SCREENING)
        fits = tally.fits(SURE if is_exact and tally.fights > _ENOUGH else LIKELY)
        if not fits:
            self._move_aim(shape.toll(count) + self._party_surprise, tally.error)
        if not is_exact:
            if self._work >= WORK or not (fits or count in shape.doubted):
                shape.doubted.add(count)
                return
            tally, fits = self._confirm(squads, tally)
        if fits:
            self._found.append(Suggestion(_lineup(squads), Fraction(tally.wins, tally.fights)))
            self._shapes = [s for s in self._shapes if squads.keys().isdisjoint(s.squads())]
            return
        shape.least, shape.most = (count + 1, shape.most) if tally.error < 0 else (shape.least, count - 1)
        self._shapes = [s for s in self._shapes if s.least <= s.most]

    def _move_aim(self, toll: float, error: float) -> None:
        """Aim away from a miss, in strides that grow while the misses fall on one side and else shrink."""
        length = abs(self._stride) * (1.3 if self._stride * error > 0 else 0.6)
        self._stride = min(max(length, 0.04), 0.3) * (1 if error > 0 else -1)
        self._aim = (min if error > 0 else max)(self._aim, toll - self._stride * abs(error))

    def _estimate(self, squads: dict[Kind, int], enough: int) -> Tally:
        strength = exp(self._party_surprise + sum(kind.surprise for kind in squads))
        enemies = [kind.matchup for kind in Counter(squads).elements()]
        trials = self._estimator.trials(enemies, WORK - self._work, strength)
        tally = self._new_tally().play(trials, enough, self._share)
        self._fights, self._work = self._fights + tally.fights, self._work + tally.work
        return tally

    def _confirm(self, squads: dict[Kind, int], estimated: Tally) -> tuple[Tally, bool]:
        """Simulate a lineup, and return the tally that judges it and whether it has the wanted difficulty."""
        fight = _after(self._fight, [Enlist(sheet, count) for sheet, count in _lineup(squads)])
        simulator = Simulator(fight, self._party, RandomDice(0))
        tally = self._new_tally().play(simulator.trials(WORK - self._work), _ENOUGH // 2, 0.7 * self._share)
        self._fights, self._work = self._fights + tally.fights, self._work + simulator.work
        self._learn(squads, log(tally.exchange / estimated.exchange) * tally.fights / (tally.fights + 4))
        if tally.fits(LIKELY) or not tally.fits(POSSIBLE):
            return tally, tally.fits(LIKELY)
        # The simulated fights were too few to settle it, but their damage has corrected the estimate.
        corrected = self._estimate(squads, _SCREENING)
        return tally if tally.fights >= _SCREENING else corrected, corrected.fits(LIKELY)

    def _learn(self, squads: dict[Kind, int], drift: float) -> None:
        """Share the logarithm of an estimate's error among the party and the creatures that are not plain."""
        kinds = [kind for kind in squads if not kind.is_plain]
        each = min(max(drift, -2), 2) / _ELASTICITY / (len(kinds) + (not self._is_party_plain))
        self._party_surprise += 0 if self._is_party_plain else each
        for kind in kinds:
            kind.surprise += each

    def _new_tally(self) -> Tally:
        return Tally(self._wanted, is_patient=len(self._shapes) <= MOST_LINEUPS)

    @property
    def _share(self) -> float:
        """The work that is left for each lineup that may still be found."""
        return (WORK - self._work) / min(MOST_LINEUPS - len(self._found), len(self._shapes))


def _lineup(squads: dict[Kind, int]) -> Lineup:
    return tuple((kind.matchup.creature.sheet, count) for kind, count in squads.items())


def _after(fight: Fight, arrivals: Sequence[Join | Enlist]) -> Fight:
    for arrival in arrivals:
        fight, _ = apply(fight, arrival, RandomDice(0))
    return fight

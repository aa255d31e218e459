"""Searching a bestiary for enemy lineups of a given difficulty, with as few simulated fights as possible."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import log
from typing import NamedTuple

from rules.analysis.simulation import Verdict, simulate, wilson
from rules.changes.roster import Enlist, Join
from rules.changes.strike import training
from rules.engine import apply
from rules.model import limits
from rules.model.dice import RandomDice, pool
from rules.model.fight import Fight
from rules.model.sheets import UNARMED, Sheet

FIGHTS = 4000
"""The budget of simulated fights for one search."""
MOST_LINEUPS, MOST_KINDS, MOST_OF_A_KIND = 3, 24, 30
_SAMPLES = (12, 24, 36, 72, 144, 288)
"""The sizes of the batches of fights that are played for a lineup, until its difficulty is clear."""
_SHOWN = 288
"""The fewest fights that a suggested lineup's chance of victory is based on."""
_Z = 2.3
_STRENGTHS = {Verdict.EASY: 0.1, Verdict.MODERATE: 0.3, Verdict.HARD: 0.65, Verdict.DEADLY: 1.5}
"""The search's first guess for each difficulty: the enemies' HP times damage, divided by the party's."""
_ORDER = list(_STRENGTHS)

Lineup = tuple[tuple[Sheet, int], ...]


class Suggestion(NamedTuple):
    lineup: Lineup
    chance: Fraction


class Search(NamedTuple):
    found: list[Suggestion]
    exhausted: bool
    """Whether the search ran out of lineups to try, as opposed to stopping early."""
    fights: int


@dataclass
class _Shape:
    """A family of lineups: an optional leader, and from `least` to `most` of one creature.

    The search assumes that more of that creature is never easier.
    """

    leader: Sheet | None
    follower: Sheet
    least: int = 1
    most: int = MOST_OF_A_KIND

    def lineup(self, count: int) -> Lineup:
        return (*([(self.leader, 1)] if self.leader else []), (self.follower, count))


def suggest(
    fight: Fight,
    newcomers: Sequence[Join],
    creatures: Sequence[Sheet],
    wanted: Verdict,
    should_stop: Callable[[], bool] = lambda: False,
) -> Search:
    """Find up to three lineups of the `wanted` difficulty, with no creature in common.

    `fight` is an empty fight that supplies the house rules, and `newcomers` are the party.
    """
    party = [(join.state.hp if join.state else join.sheet.total_hp, join.sheet) for join in newcomers]
    ours = max(1e-9, sum(hp for hp, _ in party) * sum(_damage(sheet) for hp, sheet in party if hp))
    shapes, aim = list(_shapes(creatures)), log(_STRENGTHS[wanted] * ours)
    worth = {c.name: (c.total_hp * (1 + c.total_resistance), _damage(c)) for c in creatures}
    found: list[Suggestion] = []
    played = 0

    def strength(lineup: Lineup) -> float:
        hp, damage = (sum(worth[sheet.name][part] * count for sheet, count in lineup) for part in (0, 1))
        return log(hp * damage)

    while shapes and len(found) < MOST_LINEUPS and played < FIGHTS and not should_stop():
        options = ((shape, count) for shape in shapes for count in range(shape.least, shape.most + 1))
        # Large groups are penalised, because they are slow both to play and to simulate.
        shape, count = min(options, key=lambda o: abs(strength(o[0].lineup(o[1])) - aim) + 0.04 * o[1])
        lineup = shape.lineup(count)
        lean, chance, cost = _judge(_staged(fight, lineup, len(newcomers)), newcomers, wanted, should_stop)
        played += cost
        if lean == 0:
            found.append(Suggestion(lineup, chance))
            used = {sheet.name for sheet, _count in lineup}
            shapes = [s for s in shapes if used.isdisjoint(sheet.name for sheet, _count in s.lineup(1))]
            continue
        # Move the aim well past this lineup's strength, so that a poor first guess is corrected quickly.
        aim = (aim + strength(lineup) - 0.5 * lean) / 2
        shape.least, shape.most = (count + 1, shape.most) if lean < 0 else (shape.least, count - 1)
        shapes = [s for s in shapes if s.least <= s.most]
    return Search(found, not shapes, played)


def _shapes(creatures: Sequence[Sheet]) -> Iterator[_Shape]:
    """Yield each creature alone, and each pair with the stronger as leader.

    A large bestiary is first reduced to an even sample, from the weakest to the strongest.
    """
    ranked = sorted(creatures, key=lambda sheet: sheet.total_hp * _damage(sheet))
    kinds = ranked[:: -(-len(ranked) // MOST_KINDS) or 1]
    yield from (_Shape(None, sheet) for sheet in kinds)
    yield from (_Shape(strong, weak) for weak, strong in combinations(kinds, 2))


def _damage(sheet: Sheet) -> float:
    """A rough estimate of a sheet's damage in one turn."""
    weapon = sheet.weapon or UNARMED
    return sheet.total_actions * max(
        0.1, pool(training(sheet, weapon).mode) * weapon.damage / 3 + sheet.bonus / 2
    )


def _staged(fight: Fight, lineup: Lineup, party: int) -> Fight | None:
    """The fight with the lineup added, or None if it and the party would exceed the limit on combatants."""
    if party + sum(count for _sheet, count in lineup) > limits.COMBATANTS:
        return None
    for sheet, count in lineup:
        fight, _ = apply(fight, Enlist(sheet, count), RandomDice(0))
    return fight


def _judge(
    fight: Fight | None, newcomers: Sequence[Join], wanted: Verdict, should_stop: Callable[[], bool]
) -> tuple[int, Fraction, int]:
    """Simulate a lineup, and return how it compares with `wanted`, the chance to win and the fights played.

    The comparison is -1 for too easy, 1 for too hard, and 0 for confidently the wanted difficulty.
    """
    wins = costly = unfinished = run = 0
    easiest = hardest = place = _ORDER.index(wanted)
    for seed, size in enumerate(_SAMPLES if fight else ()):
        assert fight
        report = simulate(fight, newcomers=newcomers, fights=size, seed=seed, should_stop=should_stop)
        wins, costly, run = wins + report.wins.total(), costly + report.costly, run + report.run
        unfinished += report.unfinished
        if report.run < size or 8 * unfinished > run:
            break
        (least_wins, most_wins), (least_falls, most_falls) = wilson(wins, run, _Z), wilson(costly, run, _Z)
        easiest, hardest = (
            _ORDER.index(Verdict.of(*ends)) for ends in ((most_wins, least_falls), (least_wins, most_falls))
        )
        if easiest == hardest == place:
            if run < _SHOWN:
                continue
            return 0, Fraction(wins, run), run
        # Stop if the lineup is clearly off, or too close to a boundary to be worth more fights.
        likeliest = _ORDER.index(Verdict.of(wins / run, costly / run))
        if not easiest <= place <= hardest or (likeliest != place and run > _SAMPLES[0]):
            return (1 if likeliest > place else -1), Fraction(wins, run), run
    return (-1 if easiest < place and hardest <= place else 1), Fraction(wins, run or 1), run

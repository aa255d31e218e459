"""The lineups of enemies that a search may try, and a first guess of each one's strength from exact odds."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import log
from statistics import fmean

from rules.analysis.estimate import Estimator, Matchup, attacks_a_turn, is_plain
from rules.model import limits
from rules.model.sheets import UNARMED, Sheet

MOST_KINDS, MOST_OF_A_KIND = 24, 30
"""A party of more than half `MOST_OF_A_KIND` may face two of a kind for each member."""


@dataclass(eq=False)
class Kind:
    """A creature, with what the exact odds say of it against the party."""

    matchup: Matchup
    rounds: float
    """The rounds that the whole party takes to fell one."""
    turns: float
    """The same, in turns of the party's members."""
    threat: float
    """The share of the party's HP that one takes in a round."""
    is_plain: bool
    surprise: float = 0
    """The logarithm of how much stronger than its odds the simulator has found it."""


@dataclass
class Shape:
    """A family of lineups: an optional leader, and from `least` to `most` of one creature.

    A search assumes that more of that creature is never easier.
    """

    leader: Kind | None
    follower: Kind
    most: int
    least: int = 1
    doubted: set[int] = field(default_factory=set)
    """The counts that an inexact estimate was against. They are tried last."""

    @property
    def is_plain(self) -> bool:
        return self.follower.is_plain and (self.leader is None or self.leader.is_plain)

    def squads(self, count: int = 1) -> dict[Kind, int]:
        return {self.leader: 1, self.follower: count} if self.leader else {self.follower: count}

    def toll(self, count: int) -> float:
        """The logarithm of the share of the party's HP that a lineup takes, if nobody in the party falls."""
        weak, strong = self.follower, self.leader
        share = weak.threat * weak.rounds * count * (count + 1) / 2
        if strong is None:
            return log(share) + weak.surprise
        share += strong.threat * (weak.rounds * count + strong.rounds)
        return log(share) + weak.surprise + strong.surprise

    def nearest(self, aim: float) -> tuple[float, int]:
        """How poor a match for the toll `aim` this shape's best lineup is, and its count."""
        counts = range(self.least, self.most + 1)
        above = bisect(counts, aim, key=self.toll)
        # Large groups and long fights are penalised, because they are slow both to play and to simulate.
        each, leader = 0.015 + 0.003 * self.follower.turns, 0.003 * self.leader.turns if self.leader else 0
        return min(
            (abs(self.toll(count) - aim) + each * count + leader + 0.5 * (count in self.doubted), count)
            for count in counts[max(0, above - 1) : above + 1]
        )


def shapes(estimator: Estimator, creatures: Sequence[Sheet]) -> list[Shape]:
    """Each creature alone, and each pair with the stronger as leader, as far as they fit in a fight.

    A large bestiary is first reduced to an even sample, from the weakest to the strongest.
    """
    room = limits.COMBATANTS - len(estimator.party)
    most = max(MOST_OF_A_KIND, 2 * len(estimator.party))
    ranked = sorted(creatures, key=lambda c: c.total_hp * c.total_actions * (c.weapon or UNARMED).damage)
    sample = ranked[:: -(-len(ranked) // MOST_KINDS) or 1] if room else []
    kinds = sorted((_kind(estimator, sheet) for sheet in sample), key=lambda kind: kind.rounds * kind.threat)
    pairs = combinations(kinds if room > 1 else [], 2)
    alone = [Shape(None, kind, min(most, room)) for kind in kinds]
    return alone + [Shape(strong, weak, min(most, room - 1)) for weak, strong in pairs]


def _kind(estimator: Estimator, sheet: Sheet) -> Kind:
    party = estimator.party
    foe, dealt, taken = matchup = estimator.matchup(sheet)
    damage = sum(attacks_a_turn(c, blow) * blow.mean for c, blow in zip(party, taken, strict=True) if c.hp)
    overkill = fmean(max(blow.damages) for blow in taken) / 6
    threat = attacks_a_turn(foe, dealt[0]) * fmean(blow.mean for blow in dealt)
    # The floors stand for what powers may do where attacks do nothing.
    rounds = (foe.hp + overkill) / max(damage, 0.1)
    share = max(threat, 0.1) / max(1, sum(c.hp for c in party))
    return Kind(matchup, rounds, rounds * len(party), share, is_plain(foe))

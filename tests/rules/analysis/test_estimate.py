from itertools import islice
from statistics import fmean, variance

import pytest

from rules import Condition, Enlist, Fight, HouseRules, Join, Knack, Power, RandomDice, Trait, Trigger, apply
from rules.analysis.estimate import Estimator, is_plain
from rules.analysis.simulation import Simulator
from tests.rules.builders import AXE, BOW, FOE, HERO, duel, foe, hero

QUICK = Trait("Alerta", initiative_advantage=True, always_dodges=True)
STEADY = Trait("Mira", bonus=1, knack=Knack.REROLL, when=("distancia",))


def after(fight, changes):
    for change in changes:
        fight, _events = apply(fight, change, RandomDice(0))
    return fight


@pytest.mark.parametrize(
    ("rules", "sheets", "creatures"),
    [
        ({}, [hero(hp=3), hero("Bia", hp=2)], [foe(hp=4), foe(hp=2), foe(hp=2)]),
        ({"death_tests": True}, [hero(hp=1), hero("Bia", hp=5, traits=(QUICK,))], [foe(hp=7, dice=3)]),
        ({"one_heavy_attack": True}, [hero(weapon=AXE, hp=4)], [foe(hp=3, weapon=AXE), foe(hp=1)]),
        ({"minimum_damage": True}, [hero(weapon=BOW, hp=3, traits=(STEADY,))], [foe(hp=4, resistance=3)]),
        ({}, [hero(hp=2, mastered=()), hero("Bia", AXE, hp=3)], [foe(hp=2, resistance=2), foe(hp=3)]),
    ],
)
def test_estimated_fights_come_out_as_the_simulators_do(rules, sheets, creatures):
    fight, party = Fight(rules=HouseRules(**rules)), [Join(sheet, n) for n, sheet in enumerate(sheets)]
    estimator = Estimator(after(fight, party))
    simulator = Simulator(after(fight, map(Enlist, creatures)), party, RandomDice(1))

    estimated = list(islice(estimator.trials(list(map(estimator.matchup, creatures)), 1e9), 4000))
    simulated = list(islice(simulator.trials(1e9), 400))

    for fact in ("won", "costly", "party_lost", "enemies_lost"):
        ours, theirs = ([float(getattr(t, fact)) for t in trials] for trials in (estimated, simulated))
        assert abs(fmean(ours) - fmean(theirs)) <= 3.5 * (variance(ours) / len(theirs)) ** 0.5, fact


def test_only_what_can_change_the_odds_in_a_simulation_is_not_plain():
    bolt, counter = Power("Raio", damage=1), Power("Troco", Trigger.MISSED, damage=1)
    fight = duel(hero(powers=(bolt,), traits=(STEADY,)), foe(powers=(bolt,)))

    assert is_plain(fight[HERO]) and not is_plain(fight[FOE])
    assert not is_plain(fight[HERO].but(conditions=(Condition("Veneno", damage=1),)))
    assert not is_plain(duel(hero(powers=(counter,)))[HERO])
    assert not is_plain(duel(hero(traits=(Trait("Fúria", bonus=1, when=("ferido",)),)))[HERO])

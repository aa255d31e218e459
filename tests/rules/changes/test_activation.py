"""Powers that fire when their bearer is hit, and the damage that they absorb."""

from fractions import Fraction

import pytest

from rules import Aim, Attack, Power, PowerTest, Trigger, UsePower
from rules.analysis.odds import forecast, without_resistance
from rules.changes.health import Reward
from tests.rules.builders import BOW, FOE, HERO, duel, foe, hero, kinds, on_map, play, step, stun

ATTACK = Attack(HERO, FOE)


def armoured(*powers, character=None, resistance=0, **house_rules):
    return duel(character, foe(powers=powers, resistance=resistance), **house_rules)


def armour(name="Malha", **fields):
    return Power(name, Trigger.STRUCK, **{"absorbs": 1, "uses": 1, **fields})


def state(fight):
    return fight[FOE].hp, [power.uses_left(fight[FOE]) for power in fight[FOE].sheet.powers]


@pytest.mark.parametrize(
    ("faces", "resistance", "after"),
    [
        ((6, 6, 6), 0, (18, [0])),
        ((6, 6, 6), 1, (19, [0])),
        ((6, 1, 1), 1, (20, [1])),
        ((1, 1, 1), 0, (20, [1])),
    ],
)
def test_armour_comes_after_resistance_and_spends_a_use_only_on_damage(faces, resistance, after):
    assert state(play(armoured(armour(), resistance=resistance), ATTACK, *faces)) == after


def test_armour_absorbs_the_minimum_damage_too():
    assert state(play(armoured(armour(), resistance=5, minimum_damage=True), ATTACK, 6, 1, 1)) == (20, [0])


def test_a_second_armour_fires_only_for_what_the_first_left():
    fight = armoured(armour(absorbs=2), armour("Elmo"))
    assert state(play(fight, ATTACK, 6, 6, 1)) == (20, [0, 1])
    assert state(play(fight, ATTACK, 6, 6, 6)) == (20, [0, 0])


def test_armour_prevents_a_fall_and_what_it_absorbed_is_not_counted_as_dealt():
    fight, events = step(armoured(armour()).updated(FOE, hp=2), ATTACK, 6, 6, 1)
    assert kinds(events) == ["attacked", "power_used"]
    assert (fight[FOE].hp, fight[HERO].dealt, events[0].damage) == (1, 1, 1)


@pytest.mark.parametrize(("parry", "hp"), [((6, 1), 19), ((1, 1), 18)])
def test_an_ability_test_decides_whether_it_absorbs(parry, hp):
    assert state(play(armoured(armour(test=PowerTest.ABILITY)), ATTACK, 6, 6, 1, *parry)) == (hp, [0])


@pytest.mark.parametrize(("picture", "hero_hp"), [("12..", 4), ("1..2", 6)])
def test_absorbing_needs_no_range_but_striking_back_does_and_both_take_one_use(picture, hero_hp):
    fight = on_map(armoured(armour(damage=2, uses=2), character=hero(weapon=BOW)), picture)
    fight = play(fight, ATTACK, 6, 6, 1)
    assert (state(fight), fight[HERO].hp) == ((19, [1]), hero_hp)


def test_thorns_fire_on_a_harmless_hit_but_not_on_a_dodged_one():
    fight = armoured(armour(absorbs=0, damage=2), resistance=9)
    assert play(fight, ATTACK, 6, 1, 1)[HERO].hp == 4
    assert play(fight.updated(FOE, dodging=True), ATTACK, 6, 1, 1, 6)[HERO].hp == 6


def test_a_used_power_that_attacks_sets_armour_off_and_a_triggered_one_does_not():
    used = armoured(armour(), character=hero(powers=(Power("Dom", test=PowerTest.ATTACK),)))
    assert state(play(used, UsePower(HERO, "Dom", (FOE,)), 6, 6, 1)) == (19, [0])
    again = hero(powers=(Power("Dom", Trigger.HIT, PowerTest.ATTACK),))
    assert state(play(armoured(armour(uses=2), character=again), ATTACK, 6, 1, 1, 6, 1, 1)) == (19, [1])


def test_a_reward_is_absorbed_by_what_the_armour_had_left():
    fight = play(play(armoured(armour(absorbs=2)), ATTACK, 6, 1, 1), Reward(1))
    assert (fight[FOE].hp, play(fight, Reward(1))[FOE].hp) == (20, 19)


def test_the_stunned_neither_dodge_nor_fire_any_trigger_but_a_last_stand():
    last_stand = Power("Teima", Trigger.FALLING, healing=1, uses=1)
    fight = armoured(armour(), Power("Revide", Trigger.MISSED, damage=2, uses=1), last_stand)
    fight = play(fight.updated(FOE, hp=1, dodging=True), stun(FOE))
    assert state(play(fight, ATTACK, 1, 1, 1)) == (1, [1, 1, 1])
    assert state(play(fight, ATTACK, 6, 1, 1)) == (1, [1, 1, 0])
    assert forecast(fight, ATTACK).once.hit == Fraction(19, 27)


def test_a_trigger_that_only_heals_waits_for_a_wound():
    drain = Power("Dreno", Trigger.HIT, aim=Aim.SELF, healing=1, uses=1)
    assert play(duel(hero(powers=(drain,))), ATTACK, 6, 1, 1)[HERO].spent == ()


def test_the_gms_odds_count_the_armours_uses_and_a_players_do_not():
    fight = armoured(armour(damage=9))
    odds = forecast(fight, ATTACK)
    assert (odds.once.mean, odds.twice.mean) == (1 - Fraction(19, 27), 2 - (1 - Fraction(8, 27) ** 2))
    assert forecast(without_resistance(fight, FOE), ATTACK).once.mean == 1


@pytest.mark.parametrize(("absorbs", "after_each_reward"), [(1, [20, 20, 19]), (2, [20, 20, 20])])
def test_a_reward_counts_minimum_damage_before_what_was_absorbed(absorbs, after_each_reward):
    fight = play(armoured(armour(absorbs=absorbs), resistance=2, minimum_damage=True), ATTACK, 6, 1, 1)
    seen = [(fight := play(fight, Reward(1)))[FOE].hp for _ in after_each_reward]
    assert seen == after_each_reward

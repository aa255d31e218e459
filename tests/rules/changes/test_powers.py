import pytest

from rules import (
    Aim,
    Attack,
    Condition,
    Damage,
    DamageType,
    Effect,
    End,
    Fight,
    Grant,
    Join,
    Power,
    PowerTest,
    Reason,
    Recharge,
    Trigger,
    UsePower,
    Volley,
)
from rules.model.character import CharacterState
from rules.model.fight import Origin
from tests.rules.builders import (
    BOW,
    FOE,
    HERO,
    duel,
    fell,
    foe,
    gather,
    hero,
    kinds,
    on_map,
    play,
    pointer,
    refusal,
    skip,
    step,
)

ATTACK, USE = Attack(HERO, FOE), UsePower(HERO, "dom", (FOE,))


def gifted(**fields):
    return hero(powers=(Power("Dom", **fields),))


@pytest.mark.parametrize(
    ("fields", "faces", "lost"),
    [
        ({}, (), 2),
        ({"damage_type": DamageType.MAGICAL}, (), 3),
        ({"test": PowerTest.ABILITY}, (1, 1), 0),
        ({"test": PowerTest.ABILITY}, (5, 1), 2),
        ({"test": PowerTest.DEFENCE}, (5, 1), 0),
        ({"test": PowerTest.DEFENCE}, (1, 1), 2),
        ({"test": PowerTest.ATTACK}, (5, 5, 1), 4),
        ({"test": PowerTest.ATTACK}, (1, 1, 1), 0),
    ],
)
def test_each_test_decides_the_damage_and_the_use_is_spent_either_way(fields, faces, lost):
    fight = play(duel(gifted(damage=3, uses=1, **fields), foe(resistance=1)), USE, *faces)
    assert (20 - fight[FOE].hp, fight[HERO].dealt) == (lost, lost) and refusal(fight, USE) is Reason.NO_USES


def test_a_power_that_fells_its_user_ends_the_turn():
    assert pointer(play(duel(gifted(aim=Aim.SELF, damage=9)), UsePower(HERO, "Dom"))) == (1, "Alvo", 2)


def test_range_is_checked_on_a_map_and_an_attack_reaches_as_its_weapon_does():
    assert refusal(on_map(duel(gifted(damage=1)), "1.2"), USE) is Reason.OUT_OF_RANGE
    assert play(on_map(duel(gifted(damage=1, range=4)), "1.2"), USE)[FOE].hp == 19


def test_a_felling_blow_carries_on_once_and_sets_off_nothing_more():
    powers = (
        Power("Roda", Trigger.FELLING, PowerTest.ATTACK),
        Power("Ferrão", Trigger.HIT, damage=5, uses=1),
    )
    fight = play(gather([hero(powers=powers)], [foe(hp=1)] * 3), ATTACK, 5, 1, 1, 5, 1, 1)
    assert [c.hp for c in fight.combatants[1:]] == [0, 0, 1] and fight[HERO].spent == ()


def test_a_counter_that_fells_an_attacker_does_not_cost_the_next_enemy_its_turn():
    fight = skip(gather([gifted(trigger=Trigger.MISSED, damage=9, uses=1)], [foe(hp=2), foe("Ogro")]))
    fight, events = step(fight, Volley(times=2), *[1] * 6)
    assert kinds(events).count("attacked") == 3 and pointer(fight) == (2, "Ana", 2)


def test_a_dodged_hit_sets_off_nothing():
    fight = duel(gifted(trigger=Trigger.HIT, damage=5), foe(powers=(Power("X", Trigger.MISSED, damage=1),)))
    assert kinds(step(fight.updated(FOE, dodging=True), ATTACK, 5, 1, 1, 6)[1]) == ["attacked"]


def test_a_last_stand_comes_before_any_fall_and_only_while_it_has_uses():
    fight = fell(duel(gifted(trigger=Trigger.FALLING, healing=2, uses=1)), HERO)
    assert (fight[HERO].hp, fight[HERO].falls, pointer(fight)) == (2, 0, (1, "Ana", 2))
    assert play(fight, Damage((HERO,), 2))[HERO].falls == 1


def test_a_stun_that_a_last_stand_renews_for_ever_leaves_the_pointer_waiting():
    trance = Condition("Transe", 2, Effect.NO_ACTION, damage=9)
    fight = fell(duel(gifted(trigger=Trigger.FALLING, healing=1, condition=trance)), FOE, HERO)
    assert fight.pointed is None


def test_all_out_puts_a_power_that_harms_before_an_attack():
    powers = (Power("Cura", healing=1), Power("Sopro", aim=Aim.SEVERAL, damage=2, uses=1))
    fight = skip(gather([hero(), hero("Bia")], [foe(powers=powers)]), 2)
    assert [c.hp for c in play(fight, Volley(times=10, powers=True), 1, 1).combatants] == [4, 4, 20]
    assert "power_used" not in kinds(step(fight, Volley(), 1, 1)[1])


def test_a_gift_adds_uses_past_the_count():
    potion = Power("Poção", healing=1, uses=1)
    fight = play(play(duel(), Grant(HERO, potion)), Grant(HERO, potion, 2))
    assert potion.uses_left(fight[HERO]) == 3


@pytest.mark.parametrize(("metres", "lost"), [(2, 0), (4, 3)])
def test_a_counter_attack_needs_the_attacker_within_its_range(metres, lost):
    counter = Power("Revide", Trigger.MISSED, range=metres, damage=3)
    fight = on_map(duel(hero(weapon=BOW), foe(powers=(counter,))), "1.2")
    assert 6 - play(fight, ATTACK, 1, 1, 1)[HERO].hp == lost


def test_a_recharge_restores_spent_uses_and_keeps_those_given_past_the_count():
    given, used = (Power(name, uses=1, recharge=Recharge.FIGHT) for name in ("Dado", "Gasto"))
    state = CharacterState(6, 6, spent=(("dado", -2), ("gasto", 1)))
    ana = play(play(Fight(), Join(hero(powers=(given, used)), 1, Origin(1, 1), state=state), 6, 6), End())[
        HERO
    ]
    assert (given.uses_left(ana), used.uses_left(ana)) == (3, 1)

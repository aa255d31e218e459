from dataclasses import replace

import pytest

from rules import (
    AddCondition,
    Attack,
    Condition,
    DamageType,
    Dodge,
    Effect,
    Enlist,
    Fight,
    Group,
    Join,
    Mode,
    Move,
    RandomDice,
    Reason,
    Sheathe,
    Sheet,
    Trait,
    Weapon,
    apply,
    events,
)
from rules.model.sheets import IMPROVISED, UNARMED
from tests.rules.builders import (
    AXE,
    BOW,
    DAGGER,
    FOE,
    HERO,
    SWORD,
    duel,
    fell,
    foe,
    gather,
    hero,
    kinds,
    play,
    pointer,
    refusal,
    skip,
    step,
)

RAY = Weapon("Raio mágico", Group.RANGED, range=30, damage_type=DamageType.MAGICAL, no_draw=True)


def damage(fight, *faces, **options):
    return fight[FOE].hp - play(fight, Attack(HERO, FOE, **options), *faces)[FOE].hp


def dice(fight, actor=HERO, target=FOE, **options):
    return len(apply(fight, Attack(actor, target, **options), RandomDice(0))[1][-1].roll.faces)


def test_the_chapters_adventurer_fells_one_cultist_and_the_other_misses():
    fight = play(Fight(), Join(hero("Aventureiro")), 5, 2)
    fight = skip(play(fight, Enlist(Sheet("Cultista", hp=2, weapon=DAGGER), 2)))

    fight, happened = step(fight, Attack(1, 2), 3, 5, 6)
    assert (happened[0].roll.successes, happened[0].damage) == (2, 2)
    assert happened[1] == events.Fell("Cultista 1")

    fight = play(skip(fight), Attack(3, 1), 2)
    assert fight[1].hp == 6
    assert pointer(skip(fight)) == (2, "Aventureiro", 2)


def test_the_chapters_trait_makes_three_light_successes_deal_four():
    assert damage(duel(hero(traits=(Trait("Forte", bonus=1),))), 5, 5, 6) == 4


@pytest.mark.parametrize(
    ("weapon", "count"), [(SWORD, 3), (DAGGER, 2), (AXE, 1), (UNARMED, 1), (IMPROVISED, 1)]
)
def test_a_master_rolls_three_dice_the_proficient_two_and_anyone_else_one(weapon, count):
    assert dice(duel(hero(mastered=(SWORD, UNARMED, IMPROVISED))), weapon=weapon) == count


@pytest.mark.parametrize(("rung", "counts"), [(3, [3, 3, 1]), (2, [2, 3, 1]), (1, [1, 1, 1])])
def test_an_enemys_dice_are_the_same_three_rungs(rung, counts):
    fight = skip(duel(enemy=foe(dice=rung)))

    assert [dice(fight, FOE, HERO, mode=mode) for mode in Mode] == counts


def test_advantage_does_not_lift_an_untrained_attack():
    assert dice(duel(), weapon=AXE, mode=Mode.ADVANTAGE) == 1


def test_a_creature_rolls_its_dice_unarmed_only_if_that_is_its_own_attack():
    assert dice(skip(duel(enemy=foe(dice=3, weapon=UNARMED))), FOE, HERO) == 3
    assert dice(skip(duel(enemy=foe(dice=3))), FOE, HERO, weapon=UNARMED) == 1


@pytest.mark.parametrize(("weapon", "dealt"), [(SWORD, 2), (AXE, 4), (BOW, 2)])
def test_each_success_deals_two_with_a_heavy_weapon_and_otherwise_one(weapon, dealt):
    assert damage(duel(hero(weapon=weapon)), 5, 4, 6) == dealt


@pytest.mark.parametrize("weapon", [UNARMED, IMPROVISED])
def test_fists_and_improvised_weapons_deal_one(weapon):
    assert damage(duel(), 6, weapon=weapon) == 1


def test_bonuses_and_resistance_apply_once_and_only_on_a_hit():
    character = hero(weapon=replace(AXE, bonus=1), bonus=2, traits=(Trait("Forte", bonus=4),))
    fight = duel(character, foe(hp=50, resistance=1, traits=(Trait("Couraça", resistance=2),)))

    assert damage(fight, 5, 5, 5, extra=8) == 3 * 2 + 1 + 2 + 4 + 8 - 3
    assert damage(fight, 1, 2, 4, extra=8) == 0


def test_resistance_does_not_reduce_magic():
    assert damage(duel(hero(weapon=RAY), foe(resistance=2)), 5, 5, 1) == 2


def test_damage_and_hp_stop_at_zero():
    assert damage(duel(enemy=foe(resistance=5)), 5, 1, 1) == 0
    assert play(duel(enemy=foe(hp=1)), Attack(HERO, FOE), 6, 6, 6)[FOE].hp == 0


def test_oneself_and_the_fallen_are_no_targets():
    assert refusal(duel(), Attack(HERO, HERO)) is Reason.SELF_TARGET
    assert refusal(fell(duel(), FOE), Attack(HERO, FOE)) is Reason.TARGET_DOWN


def test_an_ally_is_a_target():
    assert play(gather([hero(), hero("Bia")]), Attack(1, 2), 5, 1, 1)[2].hp == 5


def test_a_weapon_not_in_hand_is_drawn_first_for_two_actions_in_all():
    fight, happened = step(duel(), Attack(HERO, FOE, DAGGER), 5, 1)

    assert kinds(happened) == ["drew", "attacked"]
    assert (fight[HERO].weapon, fight.actions_left) == (DAGGER, 0)


def test_one_action_is_too_little_to_draw_and_attack():
    assert refusal(play(duel(), Move(HERO)), Attack(HERO, FOE, DAGGER)) is Reason.NO_TIME_TO_DRAW


@pytest.mark.parametrize(("weapon", "dice"), [(UNARMED, 1), (IMPROVISED, 1), (RAY, 2)])
def test_a_weapon_that_needs_no_drawing_leaves_the_hand_as_it_was(weapon, dice):
    fight = play(duel(hero(proficient_weapons=(RAY,))), Attack(HERO, FOE, weapon), *[1] * dice)

    assert (fight[HERO].weapon, fight.actions_left) == (SWORD, 1)


def test_an_empty_hand_attacks_unarmed():
    _, (attack,) = step(play(duel(), Sheathe(HERO)), Attack(HERO, FOE), 5)

    assert attack.weapon == UNARMED


def test_naming_the_weapon_in_hand_uses_the_fights_copy_of_it():
    assert damage(duel(), 5, 1, 1, weapon=replace(SWORD, damage=9)) == 1


def test_without_a_map_no_distance_is_refused():
    assert damage(duel(hero(weapon=replace(SWORD, range=0))), 5, 1, 1) == 1


def test_default_ranges_are_two_four_and_thirty_metres():
    assert [weapon.range for weapon in (SWORD, AXE, BOW)] == [2, 4, 30]


@pytest.mark.parametrize(("effect", "count"), [(Effect.ADVANTAGE, 3), (Effect.DISADVANTAGE, 1), (None, 2)])
def test_a_condition_weighs_on_its_bearers_attacks(effect, count):
    fight = play(skip(duel()), AddCondition((FOE,), Condition("Sina", effect=effect)))

    assert dice(fight, FOE, HERO) == count
    assert dice(skip(fight)) == 3


def test_under_minimum_damage_a_hit_deals_one_unless_it_is_dodged():
    fight = duel(enemy=foe(resistance=5), minimum_damage=True)

    assert damage(fight, 5, 1, 1) == 1
    assert damage(fight, 1, 1, 1) == 0
    assert damage(play(fight, Dodge(FOE, free=True)), 5, 1, 1, 6) == 0


def test_a_heavy_weapon_attacks_twice_by_default():
    assert damage(play(duel(hero(weapon=AXE)), Attack(HERO, FOE), 1, 1, 1), 5, 1, 1) == 2


def test_the_house_rule_allows_one_heavy_attack_a_turn():
    fight = play(duel(hero(weapon=AXE), one_heavy_attack=True), Attack(HERO, FOE), 1, 1, 1)

    assert refusal(fight, Attack(HERO, FOE)) is Reason.ONE_HEAVY_ATTACK
    assert damage(fight, 5, weapon=UNARMED) == 1
    assert damage(fight, 5, 1, 1, free=True) == 2
    assert damage(skip(fight, 2), 5, 1, 1) == 2


def test_a_free_heavy_attack_is_not_the_turns_one():
    fight = play(duel(hero(weapon=AXE), one_heavy_attack=True), Attack(HERO, FOE, free=True), 1, 1, 1)

    assert damage(fight, 5, 1, 1) == 2


@pytest.mark.parametrize(("weapon", "dice"), [(BOW, 2), (UNARMED, 2), (AXE, 1), (IMPROVISED, 1)])
def test_proficiency_in_a_single_weapon_covers_no_other(weapon, dice):
    fight = duel(hero(proficient_weapons=(BOW, UNARMED)))
    assert Attack(HERO, FOE, weapon).plan(fight).terms.dice == dice

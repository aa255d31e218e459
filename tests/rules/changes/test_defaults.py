"""Spells, cover on a map, automatic attacks, cures, returning to a map, stakes and renamed weapons."""

from dataclasses import replace

import pytest

from rules import (
    AddCondition,
    Attack,
    Condition,
    Damage,
    DamageType,
    Focus,
    Group,
    Join,
    Move,
    NextTurn,
    Power,
    PowerTest,
    Reason,
    Remove,
    TakeCover,
    Trigger,
    UsePower,
    Weapon,
)
from rules.changes.renaming import with_later_names, with_weapon_renamed
from rules.changes.saves import AskedRoll
from rules.model.fight import Origin
from rules.model.items import Item
from tests.rules.builders import (
    BOW,
    FIRST,
    FOE,
    HERO,
    SWORD,
    at,
    duel,
    foe,
    hero,
    on_map,
    play,
    refusal,
    step,
)

BOLT = Weapon("Raio", Group.RANGED, range=30, damage_type=DamageType.MAGICAL, no_draw=True)


def test_an_archer_knows_no_spell_but_the_gm_can_still_grant_the_attack():
    fight = duel(hero(weapon=BOW))

    assert refusal(fight, Attack(HERO, FOE, BOLT)) is Reason.UNKNOWN_SPELL
    assert refusal(fight, Join(hero("Bia", BOW), weapon=BOLT)) is Reason.UNKNOWN_SPELL
    assert play(fight, Attack(HERO, FOE, BOLT, free=True), 6, 6)[FOE].hp == 18


@pytest.mark.parametrize(
    ("sheet", "bag", "can"),
    [
        (hero(mastered=(BOLT,)), (), True),
        (hero(proficient_weapons=(BOLT,)), (), True),
        (replace(hero(), weapon=BOLT), (), True),
        (hero(), (Item("Raio", 1, granted=True),), True),
        (hero(), (Item("Raio", 1),), False),
    ],
)
def test_a_spell_is_known_from_the_sheet_or_from_an_admins_item(sheet, bag, can):
    assert duel(sheet)[HERO].but(weapon=None, bag=bag).can_use(BOLT) is can


def test_cover_needs_cover_nearby_only_on_a_map_that_marks_some():
    assert refusal(on_map(duel(), "1...o.2"), TakeCover(HERO)) is Reason.NO_COVER_NEAR
    assert play(on_map(duel(), "1o....2"), TakeCover(HERO))[HERO].in_cover
    assert play(on_map(duel(), "1.....2"), TakeCover(HERO))[HERO].in_cover


def test_walking_away_from_cover_loses_its_protection():
    covered = play(on_map(duel(enemy=foe(weapon=BOW)), "1o....2 ....... ....... ......."), TakeCover(HERO))
    away = play(covered, Move(HERO, square=at("A4")))

    assert [Attack(FOE, HERO).plan(fight).terms.dice for fight in (covered, away)] == [1, 2]


def test_a_counter_attack_neither_uses_nor_spends_focus():
    riposte = Power("Revide", Trigger.MISSED, PowerTest.ATTACK)
    fight = play(play(duel(hero(powers=(riposte,))), Focus(HERO)), NextTurn())

    fight = play(fight, Attack(FOE, HERO), 1, 1, 4, 4, 5)

    assert (fight[FOE].hp, fight[HERO].focused) == (19, True)


def test_an_automatic_powers_test_leaves_focus_alone_under_the_house_rule():
    luck = Power("Sorte", Trigger.MISSED, PowerTest.ABILITY, damage=1)
    fight = play(play(duel(hero(powers=(luck,)), focus_on_tests=True), Focus(HERO)), NextTurn())

    fight = play(fight, Attack(FOE, HERO), 1, 1, 4, 4)

    assert (fight[FOE].hp, fight[HERO].focused) == (20, True)


@pytest.mark.parametrize("healing", [0, 2])
def test_a_cure_with_nothing_to_cure_is_refused(healing):
    fight = duel(hero(powers=(Power("Chá", removes=("Febre",), healing=healing, uses=1),)))
    feverish = play(fight, AddCondition((HERO,), Condition("febre")))

    assert refusal(fight, UsePower(HERO, "Chá", (HERO,))) is Reason.NOTHING_TO_CURE
    assert play(feverish, UsePower(HERO, "Chá", (HERO,)))[HERO].conditions == ()


def test_someone_who_rejoins_a_map_is_back_on_their_square():
    bia = Join(hero("Bia"), origin=Origin(7, 70))
    fight = on_map(play(duel(), bia, *FIRST), "1.....3.2")

    assert play(play(fight, Remove(3)), bia)[3].square == at("G1")


@pytest.mark.parametrize(("faces", "hp", "conditions"), [((4, 1), 4, 1), ((5, 1), 6, 0)])
def test_an_asked_rolls_stakes_apply_only_to_a_failure(faces, hp, conditions):
    asked = AskedRoll(HERO, damage=2, condition=Condition("Preso"))

    c = play(duel(), asked, *faces)[HERO]

    assert (c.hp, len(c.conditions)) == (hp, conditions)


def test_stakes_do_nothing_more_to_the_fallen():
    fight = play(duel(), Damage((HERO,), 6))

    _fight, events = step(fight, AskedRoll(HERO, damage=2, condition=Condition("Preso")), 1, 1)

    assert [event.kind for event in events] == ["rolled"]


def test_a_renamed_weapon_is_still_mastered_and_in_hand_also_in_a_snapshot():
    snapshot, sabre = duel(), replace(SWORD, name="Sabre")
    renamed = with_weapon_renamed(snapshot, SWORD.name, "Sabre")

    for fight in (renamed, with_later_names(snapshot, renamed), with_later_names(renamed, renamed)):
        attack = Attack(HERO, FOE, sabre)
        assert (attack.plan(fight).terms.dice, attack.cost(fight)) == (3, 1)

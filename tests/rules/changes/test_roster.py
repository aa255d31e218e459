import pytest

from rules import (
    AddCondition,
    Attack,
    Band,
    Condition,
    Edit,
    Enlist,
    Fight,
    Focus,
    Join,
    Mode,
    Move,
    Reason,
    Remove,
    Sheet,
    Side,
    Trait,
    events,
)
from rules.model.character import CharacterState
from rules.model.fight import Origin
from tests.rules.builders import (
    BOW,
    FIRST,
    FOE,
    HERO,
    LAST,
    duel,
    facts,
    foe,
    gather,
    hero,
    names,
    play,
    refusal,
    skip,
    step,
)


def ana(hp=6, player=10):
    return Join(hero(), player, Origin(sheet=1, owner=10), state=CharacterState(hp, 6))


def goblins(count=1):
    return Enlist(foe("Goblin"), count)


@pytest.mark.parametrize(
    ("faces", "band"), [((5, 1), Band.BEFORE), ((6, 6), Band.BEFORE), ((4, 4), Band.AFTER)]
)
def test_one_success_at_initiative_acts_before_the_enemies(faces, band):
    assert play(Fight(), ana(), *faces)[HERO].band is band


def test_initiative_may_have_advantage_or_disadvantage():
    alert = hero(traits=(Trait("Alerta", initiative_advantage=True),))

    assert play(Fight(), Join(alert), 1, 1, 5)[HERO].band is Band.BEFORE
    assert play(Fight(), Join(alert, mode=Mode.DISADVANTAGE), 1)[HERO].band is Band.AFTER


def test_enemies_never_roll():
    assert play(Fight(), goblins())[1].band is Band.ENEMIES


def test_each_allied_npc_rolls_and_belongs_to_no_player():
    fight = play(Fight(), Enlist(foe("Guarda"), 2, Side.PARTY), *LAST, *FIRST)

    assert [(c.name, c.band, c.player) for c in fight.standing(Side.PARTY)] == [
        ("Guarda 2", Band.BEFORE, None),
        ("Guarda 1", Band.AFTER, None),
    ]


def test_a_character_has_six_hp_and_two_actions_plus_their_traits():
    plain = play(Fight(), Join(Sheet("Ana")), *FIRST)[HERO]
    gifted = play(Fight(), Join(Sheet("Ana", traits=(Trait("Dom", hp=2, actions=1),))), *FIRST)[HERO]

    assert (plain.hp, plain.actions) == (6, 2)
    assert (gifted.hp, gifted.actions) == (8, 3)


@pytest.mark.parametrize("hp", [2, 0, 6])
def test_a_character_brings_their_wounds(hp):
    c = play(Fight(), ana(hp), *FIRST)[HERO]

    assert (c.hp, c.max_hp) == (hp, 6)


def test_a_character_may_join_with_another_weapon_in_hand():
    assert play(Fight(), Join(hero(), weapon=BOW), *FIRST)[HERO].weapon == BOW


@pytest.mark.parametrize("again", [ana(), ana(player=None), Join(hero("Bia"), 10, Origin(2, 10))])
def test_neither_a_player_nor_a_sheet_joins_twice(again):
    assert facts(play(Fight(), ana(), *FIRST), again) == (Reason.ALREADY_JOINED, {"who": "Ana"})


def test_rejoining_keeps_the_first_roll():
    fight = play(play(Fight(), ana(), *LAST), Remove(HERO))

    assert step(fight, ana())[1] == (events.Joined("Ana", Band.AFTER, None, player=10),)


def test_rejoining_gives_no_second_turn_and_sheds_no_condition():
    fight = skip(play(play(Fight(), ana(), *FIRST), Join(hero("Bia")), *FIRST))
    fight = play(play(fight, AddCondition((HERO,), Condition("Veneno"))), Focus(HERO))
    fight = play(play(fight, Remove(HERO)), ana())

    assert refusal(fight, Move(HERO)) is Reason.TURN_OVER
    assert (fight[HERO].conditions, fight[HERO].focused) == ((Condition("Veneno"),), False)


def test_one_enemy_keeps_its_name_and_several_or_a_repeat_are_numbered():
    assert names(play(Fight(), goblins(2)).combatants) == ["Goblin 1", "Goblin 2"]
    assert names(play(play(Fight(), goblins()), goblins()).combatants) == ["Goblin", "Goblin 2"]


def test_numbers_are_never_reused():
    fight = play(play(Fight(), goblins(2)), Remove(2))

    assert names(play(fight, goblins()).combatants) == ["Goblin 1", "Goblin 3"]


def test_namesakes_are_told_apart_whatever_their_case_and_accents():
    assert names(gather([hero("João"), hero("JOAO")]).combatants) == ["João", "JOAO 2"]


def test_the_gm_may_override_a_creatures_hp_and_actions():
    c = play(Fight(), Enlist(foe(), hp=3, actions=1))[1]

    assert (c.hp, c.max_hp, c.actions) == (3, 3, 1)


@pytest.mark.parametrize(
    "change",
    [
        Enlist(foe(), 0),
        Enlist(foe(), hp=-1),
        Enlist(foe(), hp=1000),
        Enlist(foe(), actions=0),
        Enlist(foe(), actions=11),
        Enlist(foe(dice=4)),
        Join(hero(dice=0)),
    ],
)
def test_impossible_numbers_are_refused(change):
    assert refusal(Fight(), change) is Reason.OUT_OF_BOUNDS


def test_a_fight_holds_a_hundred():
    fight = play(Fight(), goblins(99))

    assert facts(fight, goblins(2)) == (Reason.TOO_MANY_COMBATANTS, {"most": 100, "count": 1})
    assert refusal(play(fight, goblins()), ana()) is Reason.TOO_MANY_COMBATANTS


def test_removing_the_last_of_a_side_says_so():
    fight, happened = step(duel(), Remove(FOE))

    assert happened == (events.Left("Alvo"), events.SideDown(Side.ENEMY))
    assert refusal(fight, Attack(HERO, FOE)) is Reason.NOT_IN_FIGHT


def test_a_player_who_was_handed_an_npc_still_joins_with_their_own_character():
    fight = play(Fight(), Enlist(foe("Guia"), side=Side.PARTY), *FIRST)
    fight = play(fight, Edit(1, player=7))

    fight = play(fight, Join(hero(), 7, Origin(sheet=1, owner=7)), *FIRST)

    assert [c.player for c in fight.combatants] == [7, 7]

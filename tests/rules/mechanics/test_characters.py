"""Showing a sheet's state in a fight, and reading it back."""

import pytest
from hypothesis import given

from rules import (
    AddCondition,
    Condition,
    Damage,
    Edit,
    End,
    Enlist,
    Fight,
    Join,
    Power,
    Reason,
    Recharge,
    Remove,
    Until,
)
from rules.mechanics import characters
from rules.model.character import CharacterState, TemporaryMaximum
from rules.model.fight import Origin
from tests.rules.builders import FIRST, HERO, foe, hero, play, refusal, skip
from tests.rules.states import in_order, states

SHEET, FIGHT = 7, 3
WELL, HURT = CharacterState(6, 6), CharacterState(4, 6)
FRIGHT, FEVER = Condition("Susto"), Condition("Febre", until=Until.REST)
LASSO = Power("Laço", uses=1, recharge=Recharge.FIGHT)


def fight_of(state):
    fight = play(Fight(), Join(hero(powers=(LASSO,)), 1, Origin(SHEET, 1), state=state), *FIRST)
    return play(fight, Enlist(foe()))


def after(state, change, fight_id=FIGHT):
    fight = play(fight_of(state), change)
    (c,) = (c for c in (*fight.combatants, *fight.departed) if c.origin)
    return characters.state_after(fight, fight_id, c, state)


@given(states(), states())
def test_a_state_that_is_shown_reads_back_unchanged_and_showing_it_again_does_nothing(old, new):
    fight = characters.apply_states(fight_of(old), {SHEET: new})
    assert in_order(characters.state_after(fight, FIGHT, fight[HERO], new)) == in_order(new)
    assert in_order(characters.state_between_fights(fight[HERO], new)) == in_order(new)
    assert characters.apply_states(fight, {SHEET: new}) is fight


def test_a_character_whose_sheet_is_gone_keeps_what_the_fight_last_showed():
    fight = fight_of(HURT)
    assert characters.apply_states(fight, {SHEET + 1: WELL}) is fight


def test_only_lasting_conditions_of_a_fight_reach_the_sheet():
    assert after(WELL, AddCondition((HERO,), FRIGHT)) == WELL
    assert after(WELL, AddCondition((HERO,), FEVER)) == WELL.but(conditions=(FEVER,))


def test_a_brief_condition_from_the_sheet_stays_there_until_the_end_and_leaves_the_fight_with_it():
    scared, own = WELL.but(conditions=(FRIGHT,)), Condition("Cego")
    assert after(scared, Damage((HERO,), 2)) == scared.but(hp=4) and after(scared, End()) == WELL
    fight = play(fight_of(scared), AddCondition((HERO,), own))
    assert characters.apply_states(fight, {SHEET: WELL})[HERO].conditions == (own,)


def test_an_edited_maximum_is_temporary_and_keeps_the_wounds():
    raised = after(HURT, Edit(HERO, max_hp=10))
    assert raised == CharacterState(8, 6, temporary=TemporaryMaximum(10, FIGHT))
    assert after(raised, Edit(HERO, max_hp=6)) == HURT
    assert refusal(fight_of(HURT), Edit(HERO, max_hp=2)) is Reason.MAXIMUM_TOO_LOW


@pytest.mark.parametrize("change", [End(), Remove(HERO)])
def test_a_temporary_maximum_ends_only_with_the_fight_that_gave_it(change):
    raised = HURT.with_temporary(TemporaryMaximum(10, FIGHT))
    assert (after(raised, change), after(raised, change, FIGHT + 1)) == (HURT, raised)


def test_the_end_recharges_someone_who_left_and_spares_their_newer_conditions():
    left, luck = WELL.but(spent=(("laco", 1),), conditions=(FRIGHT, FEVER)), Condition("Sorte")
    state = characters.ended_away(fight_of(left)[HERO], left.but(conditions=(FRIGHT, FEVER, luck)))
    assert state == WELL.but(conditions=(FEVER, luck))


@pytest.mark.parametrize(("hp", "actions"), [(1, 2), (0, 0)])
def test_a_fall_from_elsewhere_ends_the_turn_and_a_wound_does_not(hp, actions):
    assert characters.apply_states(skip(fight_of(WELL)), {SHEET: WELL.but(hp=hp)}).actions_left == actions

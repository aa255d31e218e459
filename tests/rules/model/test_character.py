"""A character's state, and its temporary maximum."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Condition, Power, Recharge, Until
from rules.model.character import CharacterState, TemporaryMaximum
from rules.model.items import Item
from tests.rules.states import states


def health(state):
    return state.hp, state.max_hp


@pytest.mark.parametrize(
    ("hp", "maximum", "after"), [(4, 10, 8), (4, 3, 1), (2, 3, 1), (0, 10, 0), (6, 1, 1)]
)
def test_a_new_maximum_keeps_the_wounds_as_far_as_nobody_falls_or_gets_up(hp, maximum, after):
    state = CharacterState(hp, 6)
    assert health(state.with_own_maximum(maximum)) == (after, maximum)
    assert health(state.with_temporary(TemporaryMaximum(maximum, 1))) == (after, maximum)


def test_the_own_maximum_returns_when_the_temporary_one_ends_or_the_own_one_is_edited():
    raised = CharacterState(4, 6).with_temporary(TemporaryMaximum(10, 1))
    assert raised.with_temporary(None) == CharacterState(4, 6)
    assert raised.with_own_maximum(7) == CharacterState(5, 7)


@given(states(), st.integers(1, 20))
def test_no_maximum_changes_who_stands_or_anything_but_the_hp(state, maximum):
    for new in (state.with_own_maximum(maximum), state.with_temporary(TemporaryMaximum(maximum, 1))):
        assert bool(new.hp) == bool(state.hp) and new.hp <= new.max_hp == maximum
        assert new.but(hp=state.hp, own_max_hp=state.own_max_hp, temporary=state.temporary) == state


@pytest.mark.parametrize(("death_tests", "dying"), [(True, 1), (False, 0)])
def test_a_fall_starts_dying_only_with_tests_against_death(death_tests, dying):
    assert CharacterState(2, 6).with_hp(-3, death_tests=death_tests) == CharacterState(0, 6, dying=dying)


@pytest.mark.parametrize("fields", [{}, {"dying": 2}, {"dead": True}])
def test_more_damage_changes_nothing_for_the_fallen_and_any_healing_raises_them(fields):
    fallen = CharacterState(0, 6, **fields)
    assert fallen.with_hp(-1, death_tests=True) == fallen
    assert fallen.with_hp(99, death_tests=True) == CharacterState(6, 6)


def test_a_full_rest_keeps_the_bag_the_uses_that_never_return_and_the_conditions_until_removed():
    known = tuple(Power(recharge.value, uses=1, recharge=recharge) for recharge in Recharge)
    curse, bag = Condition("Praga", until=Until.REMOVED), (Item("PO", 3),)
    conditions = (Condition("Febre", until=Until.REST), curse, Condition("Susto"))
    tired = CharacterState(1, 6, tuple((power.name, 1) for power in known), bag, conditions)
    assert tired.after_full_rest(known) == CharacterState(6, 6, (("nunca", 1),), bag, (curse,))

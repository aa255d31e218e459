"""Reversing a change to a character's state, at once or after other changes."""

import pytest
from hypothesis import given

from rules import Condition
from rules.model import limits
from rules.model.character import CharacterState, TemporaryMaximum
from rules.model.items import BAG_AMOUNT, BAG_KINDS, Item
from rules.model.state_changes import StateChange
from tests.rules.states import BAGS, in_order, no_secrets, states, stock

WELL = CharacterState(6, 6)
TEN = TemporaryMaximum(10, 1)


def undone(before, after, now):
    return StateChange.between(before, after).undone(now, death_tests=True)


def bag_undone(before, after, now, is_secret=no_secrets):
    change = StateChange.between(WELL.but(bag=tuple(before)), WELL.but(bag=tuple(after)))
    return change.bag_undone(tuple(now), is_secret)


@given(states(), states())
def test_undoing_at_once_restores_the_state(old, new):
    back = undone(old, new, new).but(bag=bag_undone(old.bag, new.bag, new.bag))
    assert in_order(back) == in_order(old)


@given(states(), states())
def test_a_change_is_empty_only_if_nothing_differs(old, new):
    assert StateChange.between(old, new).is_empty == (in_order(old) == in_order(new))
    assert StateChange.between(old, old.but(bag=new.bag)).is_only_of_bag


@given(states(), states(), states())
def test_a_late_undo_gives_a_possible_state(old, new, now):
    back = undone(old, new, now)
    assert 0 <= back.hp <= back.max_hp and sum(map(bool, (back.hp, back.dying, back.dead))) <= 1
    assert len({held.name for held in back.conditions}) == len(back.conditions) and back.bag == now.bag


@given(states(), BAGS, states())
def test_undoing_a_change_of_items_touches_nothing_else(old, bag, now):
    assert undone(old, old.but(bag=bag), now) == now


@given(BAGS, BAGS, BAGS)
def test_items_go_back_exactly_or_not_at_all(old, new, now):
    due = stock([now, old])
    due.subtract(stock([new]))
    back = bag_undone(old, new, now)
    assert back is None if min(due.values(), default=0) < 0 else stock([back]) == +due


def test_an_undo_keeps_what_the_bag_has_gained_and_the_order_of_its_items():
    gold, rope, torch = Item("PO", 10), Item("corda", 2), Item("tocha", 1)
    assert bag_undone([], [gold], [Item("po", 25, True), rope]) == (Item("po", 15, True), rope)
    assert bag_undone([gold, rope, torch], [rope], [rope]) == (gold, rope, torch)


def test_an_undo_adds_to_an_item_that_came_back_in_the_singular():
    assert bag_undone([Item("tochas", 2)], [], [Item("tocha", 1)]) == (Item("tocha", 3),)


def test_items_do_not_go_back_into_a_full_bag():
    assert bag_undone([Item("PO", 1)], [], [Item("PO", BAG_AMOUNT)]) is None
    assert bag_undone([Item("PO", 1)], [], [Item(f"gema {n}", 1) for n in range(BAG_KINDS)]) is None


def test_an_undo_never_mixes_secret_items_with_plain_ones_of_their_name():
    secret, plain = Item("Raio", 1, granted=True), Item("Raio", 99)
    assert bag_undone([secret], [], [plain], lambda item: item.granted) is None
    assert bag_undone([plain], [], [secret], lambda item: item.granted) is None


def test_an_undo_leaves_a_condition_that_was_replaced_since():
    weak, strong = (WELL.but(conditions=(Condition("Febre", damage=n),)) for n in (1, 3))
    assert undone(WELL, weak, strong) == strong


def test_an_undo_gives_back_only_the_rounds_that_its_change_counted():
    three, two, one = (WELL.but(conditions=(Condition("Sono", rounds),)) for rounds in (3, 2, 1))
    assert (undone(three, two, one), undone(three, two, WELL), undone(WELL, three, one)) == (two, WELL, WELL)


def test_a_removed_condition_does_not_return_past_the_limit():
    full = WELL.but(conditions=tuple(Condition(f"Mal {n}") for n in range(limits.CONDITIONS)))
    assert undone(WELL.but(conditions=(Condition("Febre"),)), WELL, full) == full


def test_undoing_a_wound_raises_nobody_who_died_since_and_undoing_a_cure_may_fell():
    dead = WELL.but(hp=0, dead=True)
    assert undone(WELL, WELL.but(hp=4), dead) == dead
    assert undone(WELL.but(hp=2), WELL, WELL.but(hp=1)) == WELL.but(hp=0, dying=1)


@pytest.mark.parametrize(
    ("before", "after", "now", "back"),
    [(0, 1, 0, 0), (0, 1, 2, 1), (1, 0, 1, 2), (-2, -1, -1, -2), (0, -2, -1, 1)],
)
def test_an_undo_returns_a_use_unless_a_rest_already_has(before, after, now, back):
    *stages, expected = (WELL.but(spent=(("reza", n),) if n else ()) for n in (before, after, now, back))
    assert undone(*stages) == expected


def test_undoing_a_temporary_maximum_keeps_later_wounds_and_a_later_maximum():
    raised, later = WELL.with_temporary(TEN), WELL.with_temporary(TemporaryMaximum(12, 2))
    assert undone(WELL, raised, raised.but(hp=7)) == WELL.but(hp=3)
    assert undone(WELL, raised, later) == later
    assert undone(WELL, raised, CharacterState(8, 8)) == CharacterState(8, 8)


def test_undoing_the_end_of_a_temporary_maximum_restores_wounds_that_the_own_one_could_not_hold():
    hurt = CharacterState(1, 6, temporary=TEN)
    assert undone(hurt, hurt.with_temporary(None), WELL.but(hp=1)) == hurt


def test_nobody_falls_because_a_maximum_was_lowered_between_a_cure_and_its_undo():
    assert undone(WELL.but(hp=2), WELL, CharacterState(3, 3)) == CharacterState(1, 3)


def test_undoing_the_cure_of_a_fallen_character_fells_them_whatever_their_maximum_now():
    fallen = WELL.but(hp=0, dying=2)
    assert undone(fallen, WELL.but(hp=2), CharacterState(6, 10)) == CharacterState(0, 10, dying=2)

"""Random bags and states of characters, for property tests."""

from collections import Counter

from hypothesis import strategies as st

from rules import Condition, Until
from rules.model.character import CharacterState, TemporaryMaximum
from rules.model.items import Item

NAMES = st.sampled_from(["corda", "tocha", "raio"])


def _distinct(things):
    named = st.lists(things, unique_by=lambda thing: thing[0] if isinstance(thing, tuple) else thing.name)
    return named.map(tuple)


BAGS = _distinct(st.builds(Item, NAMES, st.integers(1, 9), st.booleans()))


@st.composite
def states(draw):
    """States whose own maximum is 6."""
    temporary = draw(st.none() | st.builds(TemporaryMaximum, st.sampled_from([3, 10]), st.integers(1, 2)))
    hp = draw(st.integers(0, temporary.hp if temporary else 6))
    dying, dead = (0, False) if hp else draw(st.sampled_from([(0, False), (1, False), (2, False), (0, True)]))
    spent = draw(_distinct(st.tuples(NAMES, st.sampled_from([-1, 1, 2]))))
    until = st.sampled_from([None, Until.REST])
    conditions = draw(_distinct(st.builds(Condition, NAMES, st.none() | st.integers(1, 3), until=until)))
    return CharacterState(hp, 6, tuple(sorted(spent)), draw(BAGS), conditions, dying, dead, temporary)


def in_order(state):
    conditions = tuple(sorted(state.conditions, key=lambda held: held.name))
    return state.but(bag=tuple(sorted(state.bag)), conditions=conditions)


def stock(bags):
    """The total amount of each item in these bags."""
    return sum((Counter({item.name: item.amount for item in bag}) for bag in bags), Counter())


def no_secrets(item):
    return False

"""Undoing a command: reversing its changes on the sheets as they are now, and restoring a fight's snapshot.

Items go back all or not at all, so that an undo neither creates nor destroys any.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.mechanics import characters
from rules.mechanics.characters import States
from rules.model.character import CharacterState
from rules.model.fight import Fight
from rules.model.items import Bag, Item
from rules.model.state_changes import IsSecret, StateChange

Changes = Mapping[int, StateChange]
"""What one command changed, by the id of each sheet."""


class UndoneStep(NamedTuple):
    fight: Fight
    states: States
    kept_bags: bool
    """Whether every bag was left as it is, because an item could not go back."""


def states_undone(
    states: States, changes: Changes, is_secret: IsSecret, *, death_tests: bool
) -> tuple[dict[int, CharacterState], list[int]]:
    """Reverse a command's changes. Returns the new states, and the sheets whose items cannot go back.

    If there is any such sheet, no bag changes. A sheet that is missing from `states` was deleted.
    """
    new, bags, stuck = dict(states), {}, []
    for sheet, change in changes.items():
        bag = change.bag_undone(states[sheet].bag, is_secret) if sheet in states else None
        if sheet in states:
            new[sheet] = change.undone(states[sheet], death_tests=death_tests)
        if bag is not None:
            bags[sheet] = bag
        elif change.bag:
            stuck.append(sheet)
    return (new if stuck else new | {sheet: new[sheet].but(bag=bag) for sheet, bag in bags.items()}), stuck


def step_undone(
    current: Fight, snapshot: Fight, states: States, changes: Changes, is_secret: IsSecret
) -> UndoneStep:
    """Undo a fight's last step. `snapshot` is the fight before it, and `changes` is what it did to sheets.

    `states` has the present state of each sheet that is in the snapshot or in `changes`.
    """
    now = {c.id: c for c in current.combatants}
    sheetless = [
        (c, later)
        for c in snapshot.combatants
        if (later := now.get(c.id)) and not (c.origin and c.origin.sheet in states)
        if (c.bag, c.unreturned) != (later.bag, later.unreturned)
    ]
    due = {c.id: _sum(c.bag, later.unreturned, less=c.unreturned) for c, later in sheetless}
    new, stuck = states_undone(states, changes, is_secret, death_tests=snapshot.rules.death_tests)
    kept_bags = bool(stuck) or any(item.amount < 0 for bag in due.values() for item in bag)
    if kept_bags:
        new = {sheet: state.but(bag=states[sheet].bag) for sheet, state in new.items()}
    for c, later in sheetless:
        bag = later.bag if kept_bags else due[c.id]
        snapshot = snapshot.put(c.but(bag=bag, unreturned=_sum(bag, c.unreturned, less=c.bag)))
    return UndoneStep(characters.apply_states(snapshot, new), new, kept_bags)


def _sum(first: Bag, second: Bag, *, less: Iterable[Item]) -> Bag:
    """Add two lists of items and subtract a third. An amount in the result may be negative."""
    totals, granted = Counter[str](), set[str]()
    for item in (*first, *second, *(item._replace(amount=-item.amount) for item in less)):
        totals[item.name] += item.amount
        granted |= {item.name} if item.granted else set()
    return tuple(Item(name, amount, name in granted) for name, amount in totals.items() if amount)

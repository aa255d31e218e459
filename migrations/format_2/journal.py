"""The document of a journal row: what one step changed on one sheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from migrations.format_2 import Json
from migrations.format_2.states import State


def document(before: State, after: State, learned: Sequence[str] = ()) -> Json | None:
    """The row for a change between two format-2 states, or None if nothing changed."""
    if before == after and not learned:
        return None
    change = {
        "before": _differing(before, after),
        "after": _differing(after, before),
        "bag": _swaps(*({item.name: list(item) for item in state.bag} for state in (before, after))),
        "conditions": _swaps(
            *({held["name"]: held for held in state.conditions} for state in (before, after))
        ),
        "learned": learned,
    }
    return {"format": 2, "change": {name: value for name, value in change.items() if value}}


def _differing(state: State, other: State) -> Json:
    """A state without its bag and conditions, and with only the spent uses that differ from the other's."""
    spent = {name: count for name, count in state.spent.items() if other.spent.get(name) != count}
    return replace(state, spent=spent, bag=(), conditions=()).document()


def _swaps(before: dict[str, Any], after: dict[str, Any]) -> list[Json]:
    """The items or conditions that differ: the new ones, and then the others in their old order."""
    added = [{"before": None, "after": thing} for name, thing in after.items() if name not in before]
    changed = [
        {"before": thing, "after": after.get(name), "place": place}
        for place, (name, thing) in enumerate(before.items())
        if thing != after.get(name)
    ]
    return added + changed

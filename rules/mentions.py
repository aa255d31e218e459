"""Whom an event speaks of."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from itertools import zip_longest
from typing import Any, NamedTuple

from rules.events import EnemiesArrived, Event


class Mention(NamedTuple):
    role: str
    """The field that holds the name."""
    name: str
    id: int | None


def mentions(event: Event) -> list[Mention]:
    if isinstance(event, EnemiesArrived):
        return [Mention("names", name, id) for name, id in zip_longest(event.names, event.ids)]
    return [mention for mention, _fields in _declared(event)]


def anonymised(event: Event, is_theirs: Callable[[Mention], bool], alias: str) -> Event:
    """The event with `alias` for some combatants' names, and without what they wrote."""
    changes: dict[str, Any] = {}
    for mention, declared in _declared(event):
        if is_theirs(mention):
            changes |= {name: alias for name in declared["names"] if getattr(event, name)}
            changes |= {declared["wrote"]: ""} if declared["wrote"] else {}
    return replace(event, **changes) if changes else event


def _declared(event: Event) -> Iterator[tuple[Mention, Any]]:
    for field in fields(event):
        if field.metadata and (name := getattr(event, role := field.metadata["names"][0])) is not None:
            yield Mention(role, name, getattr(event, field.name)), field.metadata

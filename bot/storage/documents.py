"""Fights, their events and entries as JSON.

A new field with a default needs no new format. Any other change raises `FORMAT` and adds a step here that
upgrades the older documents as they are read: they live on in snapshots, logs and backups.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from cachetools import LRUCache
from pydantic import BaseModel, Field

from bot.models.archive import MAX_CONTENT
from bot.models.compendium import E
from bot.models.entries import Entry
from rules.events import Event
from rules.state import Fight

FORMAT: Literal[1] = 1


class _FightDocument(BaseModel):
    format: Literal[1]
    fight: Fight


class _EventsDocument(BaseModel):
    format: Literal[1]
    events: tuple[Annotated[Event, Field(discriminator="kind")], ...]


def dump_fight(fight: Fight) -> str:
    return _FightDocument(format=FORMAT, fight=fight).model_dump_json()


def load_fight(document: str) -> Fight:
    return _FightDocument.model_validate_json(document).fight


class ParsedFights:
    """The last parse of each recent fight. It is checked against the stored text, so it is never stale."""

    def __init__(self, budget: int = 8 << 20) -> None:
        """`budget` is in characters of documents. The default holds about 1,000 fights of ten."""
        self._recent = LRUCache[int, tuple[str, Fight]](budget, lambda kept: min(budget, len(kept[0])))

    def load(self, fight_id: int, document: str) -> Fight:
        known, fight = self._recent.get(fight_id, (None, None))
        if fight is None or known != document:
            fight = load_fight(document)
            self._recent[fight_id] = document, fight
        return fight

    def dump(self, fight_id: int, fight: Fight) -> str:
        document = dump_fight(fight)
        self._recent[fight_id] = document, fight
        return document


def dump_events(events: Sequence[Event]) -> str:
    return _EventsDocument(format=FORMAT, events=tuple(events)).model_dump_json()


def load_events(document: str) -> tuple[Event, ...]:
    return _EventsDocument.model_validate_json(document).events


_entries = LRUCache[tuple[type[Entry], str], tuple[int, Any]](MAX_CONTENT // 2, lambda kept: kept[0])


def load_entry(kind: type[E], document: str) -> E:
    """Recent ones are kept by their text, so campaigns share those that they have in common."""
    kept = _entries.get((kind, document))
    if kept is None:
        kept = _entries[kind, document] = len(document) + 400, kind.model_validate_json(document)
    entry: E = kept[1]
    return entry

"""Fights and their events as versioned JSON.

A new field with a default needs no new format. Any other change raises `FORMAT` and adds a step here that
upgrades the older documents as they are read: they live on in snapshots, logs and backups.
"""

from collections import OrderedDict
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field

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

    BUDGET = 8 << 20
    """Characters of documents: about 1,000 fights of ten."""

    def __init__(self) -> None:
        self._recent: OrderedDict[int, tuple[str, Fight]] = OrderedDict()
        self._size = 0

    def load(self, fight_id: int, document: str) -> Fight:
        known, fight = self._recent.get(fight_id, (None, None))
        if fight is None or known != document:
            fight = load_fight(document)
            self._keep(fight_id, document, fight)
        return fight

    def dump(self, fight_id: int, fight: Fight) -> str:
        document = dump_fight(fight)
        self._keep(fight_id, document, fight)
        return document

    def _keep(self, fight_id: int, document: str, fight: Fight) -> None:
        self._size += len(document) - len(self._recent.pop(fight_id, ("",))[0])
        self._recent[fight_id] = document, fight
        while self._size > self.BUDGET:
            self._size -= len(self._recent.popitem(last=False)[1][0])


def dump_events(events: Sequence[Event]) -> str:
    return _EventsDocument(format=FORMAT, events=tuple(events)).model_dump_json()


def load_events(document: str) -> tuple[Event, ...]:
    return _EventsDocument.model_validate_json(document).events

"""Fights and their events as versioned JSON.

A new field with a default needs no new format. Any other change raises `FORMAT` and adds a step here that
upgrades the older documents as they are read: they live on in snapshots, logs and backups.
"""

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


def dump_events(events: Sequence[Event]) -> str:
    return _EventsDocument(format=FORMAT, events=tuple(events)).model_dump_json()


def load_events(document: str) -> tuple[Event, ...]:
    return _EventsDocument.model_validate_json(document).events

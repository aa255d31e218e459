"""Fights and their events as JSON documents.

A new field with a default needs no new format. A fight's document omits default values, so no default may
ever change. Any other change raises `FORMAT`, with a migration that converts fights, snapshots and logs.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from cachetools import LRUCache
from pydantic import BaseModel, Field, TypeAdapter

from rules.events import Event
from rules.model.fight import Fight, Phase

FORMAT: Literal[2] = 2


class _FightDocument(BaseModel):
    format: Literal[2]
    fight: Fight


@dataclass
class _EventsDocument:
    format: Literal[2]
    events: tuple[Annotated[Event, Field(discriminator="kind")], ...]


_EVENTS = TypeAdapter(_EventsDocument)


def dump_fight(fight: Fight) -> str:
    return _FightDocument.model_construct(format=FORMAT, fight=fight).model_dump_json(exclude_defaults=True)


def load_fight(document: str) -> Fight:
    return _FightDocument.model_validate_json(document).fight


def compress(document: str) -> bytes:
    """Compress a fight's document for an undo snapshot.

    `memLevel` is low because clearing zlib's default tables takes longer than compressing a fight.
    """
    packer = zlib.compressobj(1, memLevel=4)
    return packer.compress(document.encode()) + packer.flush()


def decompress(snapshot: bytes) -> str:
    return zlib.decompress(snapshot).decode()


class _Cached(NamedTuple):
    document: str
    fight: Fight


class ParsedFights:
    """A cache of each recent channel's parsed fight. A hit must match the stored text, so it is never stale.

    Ended fights go in a separate, much smaller cache, since they are seldom read for long.
    """

    def __init__(self, budget: int = 4 << 20, ended_budget: int = 128 << 10) -> None:
        """Create the caches of open and of ended fights, with their sizes in characters of JSON.

        The default holds about 1,000 open fights of ten combatants.
        """
        self._open, self._ended = (
            LRUCache[int, _Cached](size, lambda kept: len(kept.document)) for size in (budget, ended_budget)
        )

    def load(self, channel: int, document: str) -> Fight:
        for cache in (self._open, self._ended):
            if (kept := cache.get(channel)) and kept.document == document:
                return kept.fight
        return self._cache(channel, _Cached(document, load_fight(document))).fight

    def dump(self, channel: int, fight: Fight) -> str:
        """Write a fight's document, and cache the two."""
        return self._cache(channel, _Cached(dump_fight(fight), fight)).document

    def _cache(self, channel: int, kept: _Cached) -> _Cached:
        self._open.pop(channel, None)
        self._ended.pop(channel, None)
        cache = self._ended if kept.fight.phase is Phase.ENDED else self._open
        if len(kept.document) <= cache.maxsize:
            cache[channel] = kept
        return kept


def dump_events(events: Sequence[Event]) -> str:
    return _EVENTS.dump_json(_EventsDocument(FORMAT, tuple(events))).decode()


def load_events(document: str) -> tuple[Event, ...]:
    return _EVENTS.validate_json(document).events

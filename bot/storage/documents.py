"""Fights, their events and entries as JSON.

A new field with a default needs no new format; a fight leaves defaults out, so none may ever change.
Any other change raises `FORMAT` and adds a step here that upgrades the older documents as they are read:
they live on in snapshots, logs and backups.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from cachetools import LRUCache
from pydantic import BaseModel, Field, TypeAdapter

from bot.models.archive import MAX_CONTENT
from bot.models.compendium import E
from bot.models.entries import Entry
from rules.events import Event
from rules.state import Combatant, Fight

FORMAT: Literal[1] = 1


class _FightDocument(BaseModel):
    format: Literal[1]
    fight: Fight


@dataclass
class _EventsDocument:
    format: Literal[1]
    events: tuple[Annotated[Event, Field(discriminator="kind")], ...]


_OPENING = f'{{"format":{FORMAT},"fight":{{"combatants":['
_FIGHT, _COMBATANT, _EVENTS = TypeAdapter(Fight), TypeAdapter(Combatant), TypeAdapter(_EventsDocument)


def dump_fight(fight: Fight) -> str:
    return _joined(fight, _combatants(fight, {}))


def _combatants(fight: Fight, written: Mapping[int, str]) -> list[str]:
    """`written` has the JSON of some of them already, by their `id()`."""
    return [
        written.get(id(c)) or _COMBATANT.dump_json(c, exclude_defaults=True).decode()
        for c in fight.combatants
    ]


def _joined(fight: Fight, combatants: list[str]) -> str:
    rest = _FIGHT.dump_json(fight.but(combatants=()), exclude_defaults=True).decode()[1:]
    return f"{_OPENING}{','.join(combatants)}]{',' * (rest != '}')}{rest}}}"


def load_fight(document: str) -> Fight:
    return _FightDocument.model_validate_json(document).fight


def compress(document: str) -> bytes:
    """For a snapshot. zlib's usual tables take longer to clear than a fight does to compress."""
    packer = zlib.compressobj(1, memLevel=4)
    return packer.compress(document.encode()) + packer.flush()


def decompress(snapshot: bytes) -> str:
    return zlib.decompress(snapshot).decode()


class _Kept(NamedTuple):
    document: str
    fight: Fight
    sizes: Sequence[int] = ()
    """Of each combatant's JSON, if the document was written here."""

    def written(self) -> dict[int, str]:
        found, start = {}, len(_OPENING)
        for c, size in zip(self.fight.combatants, self.sizes, strict=False):
            found[id(c)], start = self.document[start : start + size], start + size + 1
        return found


class ParsedFights:
    """The last parse in each recent channel. It is checked against the stored text, so it is never stale.

    A step changes few combatants, so the others' JSON is taken from the document before.
    """

    def __init__(self, budget: int = 4 << 20) -> None:
        """`budget` is in characters of documents. The default holds about 1,000 fights of ten."""
        self._recent = LRUCache[int, _Kept](budget, lambda kept: min(budget, len(kept.document)))

    def load(self, channel: int, document: str) -> Fight:
        kept = self._recent.get(channel)
        if kept is None or kept.document != document:
            kept = self._recent[channel] = _Kept(document, load_fight(document))
        return kept.fight

    def dump(self, channel: int, fight: Fight) -> str:
        kept = self._recent.get(channel)
        combatants = _combatants(fight, kept.written() if kept else {})
        kept = self._recent[channel] = _Kept(_joined(fight, combatants), fight, list(map(len, combatants)))
        return kept.document


def dump_events(events: Sequence[Event]) -> str:
    return _EVENTS.dump_json(_EventsDocument(FORMAT, tuple(events))).decode()


def load_events(document: str) -> tuple[Event, ...]:
    return _EVENTS.validate_json(document).events


_entries = LRUCache[tuple[type[Entry], str], tuple[int, Any]](MAX_CONTENT // 2, lambda kept: kept[0])


def load_entry(kind: type[E], document: str) -> E:
    """Recent ones are kept by their text, so campaigns share those that they have in common."""
    kept = _entries.get((kind, document))
    if kept is None:
        kept = _entries[kind, document] = len(document) + 400, kind.model_validate_json(document)
    entry: E = kept[1]
    return entry

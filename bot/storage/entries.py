"""Storage of a campaign's entries. There may be megabytes of them, so they are read by kind or by name.

An entry is *live*, or else *retired*: removed from the campaign, but kept for those who still use it.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from threading import Lock
from typing import Any, NamedTuple, cast

from cachetools import LRUCache, cached
from sqlalchemy import ColumnElement, Text, delete, func, insert, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import GenericFunction

from bot.models.compendium import SHEET_PARTS, Compendium, E, Shelf
from bot.models.encounters import EncounterEntry
from bot.models.entries import Entry
from bot.storage.engine.transaction import Transaction
from bot.storage.size import require_room
from bot.storage.tables import entries
from rules.model.names import key


class Heading(NamedTuple):
    """An entry's name and secrecy, which is all that a list of names needs."""

    name: str
    is_secret: bool


class _JsonValue(GenericFunction[str]):
    """The SQL function `_JsonValue(document, key)`, which gives a JSON object's value as text."""

    type = Text()
    inherit_cache = True


@compiles(_JsonValue)
def _json_value(element: _JsonValue, compiler: Any, **options: Any) -> str:
    document, name = (compiler.process(clause, **options) for clause in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"CAST(json_extract({document}, '$.' || {name}) AS TEXT)"
    return f"(CAST({document} AS json) ->> {name})"


def _parsed(kind: type[Entry], document: str) -> tuple[Any, int]:
    """An entry, and the bytes of memory that its text takes."""
    return kind.model_validate_json(document), sys.getsizeof(document)


_SMALL_BYTES = 2000
_small = lru_cache(maxsize=2048)(_parsed)
_large = cached(LRUCache(6 << 20, itemgetter(1)), lock=Lock())(_parsed)
"""A slower cache that is limited in bytes, because each edit of a large sheet adds up to 120 kB."""


def parse(kind: type[E], document: str) -> E:
    """Parse a stored entry. Recent ones are cached by their text, except encounters, which can be huge."""
    recent = _small if sys.getsizeof(document) <= _SMALL_BYTES else _large
    return cast(E, (_parsed if kind is EncounterEntry else recent)(kind, document)[0])


class _Unparsed(Mapping[str, E]):
    """Entries by key, parsed only as they are asked for."""

    def __init__(self, kind: type[E], documents: dict[str, str]) -> None:
        self._documents = documents
        self._parse: Callable[[str], E] = partial(parse, kind)

    def __getitem__(self, name: str) -> E:
        return self._parse(self._documents[name])

    def __contains__(self, name: object) -> bool:
        return name in self._documents

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)


async def shelves(
    db: Transaction, campaign: int, kinds: Collection[type[Entry]]
) -> dict[type[Entry], Shelf[Any]]:
    """Read all of a campaign's entries of these kinds, live and retired. Each is parsed when it is used."""
    documents: dict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
    query = select(entries.c.kind, entries.c.retired, entries.c.key, entries.c.document).where(
        entries.c.campaign_id == campaign, entries.c.kind.in_([kind.kind.code for kind in kinds])
    )
    for code, retired, name, document in await db.execute(query):
        documents[code, retired][name] = document
    return {
        kind: Shelf(*(_Unparsed(kind, documents[kind.kind.code, retired]) for retired in (False, True)))
        for kind in kinds
    }


class EntryCache:
    """The entries that one command has read, so that it reads each kind only once."""

    def __init__(self, db: Transaction) -> None:
        self._db = db
        self._shelves: dict[int, dict[type[Entry], Shelf[Any]]] = defaultdict(dict)

    async def compendium(self, campaign: int, *more: type[Entry]) -> Compendium:
        """A campaign's weapons, Traits and powers, and any `more` kinds."""
        return Compendium(await self._load(campaign, {*SHEET_PARTS, *more}))

    async def shelf(self, campaign: int, kind: type[E]) -> Shelf[E]:
        return (await self._load(campaign, {kind}))[kind]

    def forget(self, campaign: int) -> None:
        """Read a campaign's entries again the next time, because the command changed them."""
        self._shelves.pop(campaign, None)

    async def _load(self, campaign: int, kinds: set[type[Entry]]) -> dict[type[Entry], Shelf[Any]]:
        loaded = self._shelves[campaign]
        if missing := kinds - loaded.keys():
            loaded |= await shelves(self._db, campaign, missing)
        return loaded


async def headings(db: Transaction, campaign: int, kind: type[Entry]) -> list[Heading]:
    """List the live entries of a kind in order of name, without loading their documents."""
    name, secret = (_JsonValue(entries.c.document, alias) for alias in ("nome", "so_mestre"))
    rows = await db.execute(select(name, secret).where(*_live(campaign, kind)))
    return sorted((Heading(name, flag in ("1", "true")) for name, flag in rows), key=lambda h: key(h.name))


async def count_public(db: Transaction, campaign: int) -> dict[str, int]:
    """Count a campaign's live entries that are not secret, by the code of their kind."""
    is_public = ~entries.c.document.contains('"so_mestre":true')
    query = select(entries.c.kind, func.count()).where(
        entries.c.campaign_id == campaign, ~entries.c.retired, is_public
    )
    return dict((await db.execute(query.group_by(entries.c.kind))).all())


async def named(db: Transaction, campaign: int, kind: type[E], names: Collection[str]) -> list[E]:
    """Read the live entries that have these names, in order of name."""
    query = select(entries.c.key, entries.c.document).where(
        *_live(campaign, kind), entries.c.key.in_(list(map(key, names)))
    )
    return [parse(kind, document) for _key, document in sorted(map(tuple, await db.execute(query)))]


def _live(campaign: int, kind: type[Entry]) -> tuple[ColumnElement[bool], ...]:
    return entries.c.campaign_id == campaign, entries.c.kind == kind.kind.code, ~entries.c.retired


async def put(db: Transaction, campaign: int, batch: Sequence[Entry], *, retired: bool = False) -> None:
    """Store entries of one kind, replacing any of the same names. Raises `Problem` if they do not fit."""
    if not batch:
        return
    await remove(db, campaign, batch)
    shared = {"campaign_id": campaign, "kind": batch[0].kind.code, "retired": retired}
    await db.execute(
        insert(entries), [shared | {"key": key(e.name), "document": e.document()} for e in batch]
    )
    await require_room(db, campaign)


async def remove(db: Transaction, campaign: int, batch: Sequence[Entry]) -> None:
    """Delete entries of one kind."""
    if batch:
        named: ColumnElement[bool] = entries.c.key.in_([key(entry.name) for entry in batch])
        await db.execute(
            delete(entries).where(
                entries.c.campaign_id == campaign, entries.c.kind == batch[0].kind.code, named
            )
        )

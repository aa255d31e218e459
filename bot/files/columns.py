"""The columns of each kind of file, and the headings that people give them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from bot.files import values
from bot.files.values import LONGEST_WORD, Number, Text, Value
from bot.i18n import Language, pgettext, speaking
from bot.models.columns import Declared
from bot.models.entries import Kind
from bot.models.gists import gist, gists, words
from bot.models.kinds import TABULAR

K = TypeVar("K")

MAX_COLUMNS = 200


@dataclass(frozen=True, eq=False)
class FileColumn:
    """A column that files may have. `alias` is its name in exports; `headings` are those accepted for it."""

    alias: str
    value: Value
    headings: frozenset[str]
    weight: int = 1


@dataclass(frozen=True, eq=False)
class Layout:
    """The columns of one kind of entry. `titles` are the words that people use for that kind."""

    kind: Kind
    columns: tuple[FileColumn, ...]
    titles: frozenset[str]


@dataclass(frozen=True)
class Heading:
    """A heading as a file wrote it, the column that it names, and any unit in it, as in `Alcance (m)`."""

    text: str
    column: FileColumn
    unit: str = ""


NAME = FileColumn("nome", Text(), gists("nome, name, nomes, names"))


def _column(field: Declared) -> FileColumn:
    with speaking(Language.ENGLISH):
        option = pgettext("name", field.alias)
    known = gists(f"{field.alias}, {option}, {field.column.headings or field.alias}")
    return FileColumn(field.alias, values.of(field), known, field.column.weight)


LAYOUTS = {
    model: Layout(model.kind, (NAME, *map(_column, model.fields())), gists(model.kind.titles))
    for model in TABULAR
}

_NOTE = re.compile(r"(.+?)[(\[](.*)[)\]]\W*", re.DOTALL)
_REMARKS = gists("opcional, obrigatório, optional, required, base, máx, máximo, total, bônus, extra")
_MAP_UNITS = gists("quadrado, quadrados, casa, casas, square, squares, sq, hex, hexes")


def headings(layout: Layout, texts: Mapping[K, object]) -> dict[K, Heading]:
    """Match texts to the layout's columns, and return the recognised ones under their original keys.

    If none heads the names, a title of the kind, such as "Armas", is taken as that heading.
    """
    short = {at: text for at, text in texts.items() if isinstance(text, str) and len(text) <= LONGEST_WORD}
    found = {at: heading for at, text in short.items() if (heading := _heading(layout, text))}
    if not any(heading.column is NAME for heading in found.values()):
        found |= {at: Heading(text, NAME) for at, text in short.items() if gist(text) in layout.titles}
    return found


def aliases(found: Iterable[Heading]) -> set[str]:
    return {heading.column.alias for heading in found}


def other_titles(layout: Layout) -> set[str]:
    """The words that people use for every kind of entry but this layout's."""
    return {title for kind in LAYOUTS.values() if kind is not layout for title in kind.titles}


def other_kind(layout: Layout, texts: Iterable[object]) -> Layout | None:
    """The layout of another kind of entry that fits these headings clearly better, if there is one."""
    numbered = dict(enumerate(texts))

    def columns(candidate: Layout) -> set[FileColumn]:
        return {heading.column for heading in headings(candidate, numbered).values()} - {NAME}

    def score(candidate: Layout) -> int:
        return sum(column.weight for column in columns(candidate))

    best = max(LAYOUTS.values(), key=score)
    return best if len(columns(best)) > 1 and score(best) > score(layout) + bool(score(layout)) else None


@lru_cache(maxsize=4096)
def _heading(layout: Layout, text: str) -> Heading | None:
    parts = words(text)
    whole = "".join(parts)
    if any(whole in (f"nome{title}", f"{title}name") for title in layout.titles):
        return Heading(text, NAME)
    for column in layout.columns:
        if whole in column.headings:
            return Heading(text, column)
    noted = _NOTE.fullmatch(text)
    for column in layout.columns:
        if noted and gist(noted[1]) in column.headings:
            note = gist(noted[2])
            is_unit = isinstance(column.value, Number) and note not in _REMARKS and not note.isdigit()
            return Heading(text, column, note if is_unit else "")
        if isinstance(column.value, Number):
            for cut in range(1, len(parts)):
                unit = "".join(parts[cut:])
                known = unit in column.value.units or unit in _MAP_UNITS
                if known and "".join(parts[:cut]) in column.headings:
                    return Heading(text, column, unit)
    return None

"""The one reader of entries: all that a file holds, or every fault."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from pydantic import ValidationError

from bot.files import values
from bot.files.columns import LAYOUTS, NAME, Layout, aliases
from bot.files.delimited import read_delimited
from bot.files.documents import is_json, read_document
from bot.files.faults import BadValue, Fault, complaint, refusal
from bot.files.records import Contents, Record, cell_place, no_entries
from bot.files.uploads import check_size, decode, is_zip
from bot.i18n import _
from bot.models.compendium import Compendium
from bot.models.entries import Entry, explain
from bot.models.gists import gist, gists
from bot.problem import Problem
from rules.names import key

E = TypeVar("E", bound=Entry)

_TOTALS = gists("total, totais, totals, total geral, soma, sum")


@dataclass(frozen=True)
class Imported(Generic[E]):
    entries: list[E]
    ignored: list[str]
    """The names of the columns that were not read, unescaped."""


@dataclass(frozen=True)
class _Reading(Generic[E]):
    entry: E | None
    """Made of the sound values alone, so that it can be checked even when others are wrong."""
    given: dict[str, object]
    wrong: dict[str, str]


def read_entries(
    kind: type[E],
    data: bytes,
    check: Callable[[E], Iterable[tuple[str, str]]],
    campaign: Compendium | None = None,
) -> Imported[E]:
    """Read JSON, XLSX or CSV, or raise a `Problem` that names every bad line.

    `check` yields the column and the text of each fault that takes the campaign to see. An entry that the
    campaign already has keeps what the file has no column for.
    """
    campaign = campaign or Compendium()
    contents = _contents(LAYOUTS[kind], data)
    records = _reassigned(LAYOUTS[kind], [record for record in contents.records if not record.above_header])
    if not records:
        raise no_entries()
    faults = [
        Fault(record.place, _("looks like an entry, but is above the header; move it below"))
        for record in contents.records
        if record.above_header and _is_entry(kind, _read(kind, record, campaign))
    ]
    entries: list[E] = []
    seen: dict[str, str] = {}
    for record in records:
        if record.flaws:
            faults += record.flaws
            continue
        reading = _read(kind, record, campaign)
        wrong = list(reading.wrong.items())
        if name := reading.given.get(NAME.alias):
            first = seen.setdefault(key(str(name)), record.place)
            if first != record.place:
                ending = _("repeats the name of {place}; rename or remove one", place=first)
                wrong.append((NAME.alias, complaint(name, ending)))
        if record is records[-1] and _is_total(reading, entries):
            wrong = [(NAME.alias, _("this line adds up the others and is not an entry; remove it"))]
        elif reading.entry is not None:
            entries.append(reading.entry)
            wrong += check(reading.entry)
        written = {heading.column.alias: heading.text for heading, _cell in record.cells}
        faults += [Fault(cell_place(record.place, written.get(alias, alias)), text) for alias, text in wrong]
    if faults:
        _check_required(kind, records, entries)
        raise refusal(faults)
    return Imported(entries, contents.ignored)


def _contents(layout: Layout, data: bytes) -> Contents:
    check_size(data)
    if is_zip(data):
        from bot.files.workbooks import read_workbook

        return read_workbook(layout, data)
    text = decode(data)
    return read_document(layout, text) if is_json(text) else read_delimited(layout, text)


def _reassigned(layout: Layout, records: list[Record]) -> list[Record]:
    """A column of choices that holds those of a missing one, as `Type` may hold groups, is that one."""
    cells = [(heading, cell) for record in records for heading, cell in record.cells]
    choices = {column: column.value for column in layout.columns if isinstance(column.value, values.Choice)}
    missing = [
        column for column in choices if column.alias not in aliases(heading for heading, _cell in cells)
    ]
    meant = {
        heading.column: other
        for heading, cell in cells
        for other in missing
        if heading.column in choices
        and choices[other].holds(cell)
        and not choices[heading.column].holds(cell)
    }
    return [
        replace(
            record,
            cells=[(replace(h, column=meant.get(h.column, h.column)), cell) for h, cell in record.cells],
        )
        for record in records
    ]


def _check_required(kind: type[Entry], records: list[Record], entries: list[E]) -> None:
    """A column that the whole file lacks, and that every line needs, is one fault and not one for each."""
    present = set() if entries else aliases(heading for record in records for heading, _cell in record.cells)
    for field in kind.model_fields.values():
        if present and field.is_required() and field.alias not in present:
            raise Problem(
                _("The file lacks the column `{column}`. Add it and send it again.", column=field.alias)
            )


def _read(kind: type[E], record: Record, campaign: Compendium) -> _Reading[E]:
    given: dict[str, object] = {}
    wrong: dict[str, str] = {}
    cells = {}
    for heading, cell in record.cells:
        alias = heading.column.alias
        try:
            value = values.read(heading.column.value, cell, heading.unit)
        except BadValue as bad:
            wrong[alias] = complaint(cell, str(bad))
        else:
            if value is not None:
                given[alias], cells[alias] = value, cell
    given = _without_dashes(kind, given, campaign)
    old = campaign.shelf(kind).live.get(key(str(given.get(NAME.alias, ""))))
    present = aliases(heading for heading, _cell in record.cells)
    kept = {
        alias: value for alias, value in (old.model_dump() if old else {}).items() if alias not in present
    }
    while True:
        try:
            return _Reading(kind.model_validate(kept | given), given, wrong)
        except ValidationError as invalid:
            errors = {str(error["loc"][0]): error for error in invalid.errors()}
        for alias, error in errors.items():
            wrong.setdefault(alias, complaint(cells.get(alias), explain(error)))
        if not errors.keys() & given.keys():
            return _Reading(None, given, wrong)
        given = {alias: value for alias, value in given.items() if alias not in errors}


def _without_dashes(kind: type[Entry], given: dict[str, object], campaign: Compendium) -> dict[str, object]:
    """A dash means none, unless an entry that the column may refer to is called so."""
    empty = {
        field.alias
        for field in kind.fields()
        for dash in "-–—"
        if given.get(field.alias) in (dash, [dash])
        and not (field.column.refers_to and campaign.get(field.column.refers_to, dash))
    }
    return {alias: value for alias, value in given.items() if alias not in empty}


def _is_total(reading: _Reading[E], entries: list[E]) -> bool:
    if gist(str(reading.given.get(NAME.alias))) not in _TOTALS or len(entries) < 2:
        return False
    above = [entry.model_dump() for entry in entries]
    numbers = {alias: value for alias, value in reading.given.items() if type(value) is int and value}
    sums = [value == sum(item[alias] for item in above) for alias, value in numbers.items()]
    return reading.entry is None or (bool(sums) and all(sums))


def _is_entry(kind: type[E], reading: _Reading[E]) -> bool:
    """Whether a line is too like an entry to be a title: "Versão; 2" is not, "Adaga; leve" is."""
    telling = len(reading.given) > 2 or any(field.required for field in kind.fields())
    return reading.entry is not None and not reading.wrong and telling

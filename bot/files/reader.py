"""Reading entries from a file. An import gives either all of its entries or a list of every error."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from pydantic import ValidationError

from bot.files import values
from bot.files.columns import LAYOUTS, NAME, Layout, aliases
from bot.files.delimited import read_delimited
from bot.files.documents import is_json, read_document
from bot.files.faults import BadValue, Fault, complaint, quoted, refusal
from bot.files.records import Contents, Record, cell_place, no_entries
from bot.files.uploads import check_size, decode, is_zip
from bot.i18n import _
from bot.markup import listed
from bot.models.compendium import Compendium
from bot.models.entries import Entry, explain
from bot.models.gists import gist, gists
from bot.problem import Problem
from rules.model.names import key

E = TypeVar("E", bound=Entry)

_TOTALS = gists("total, totais, totals, total geral, soma, sum")
_SAMPLED_LINES = 5
"""How many lines are searched for the values of a missing column."""


@dataclass(frozen=True)
class Imported(Generic[E]):
    entries: list[E]
    ignored: list[str]
    """The names of the columns that were not read, unescaped."""
    warnings: Sequence[str] = ()
    """Sentences for the user about defaults that were used because the file lacked a column."""


@dataclass(frozen=True)
class _Reading(Generic[E]):
    """One record after parsing: its entry, and the values (`given`) and errors (`wrong`) by column."""

    entry: E | None
    """The entry built from the valid values alone, so that it can be checked even when others are wrong."""
    given: dict[str, object]
    wrong: dict[str, str]


def read_entries(
    kind: type[E],
    data: bytes,
    check: Callable[[E], Iterable[tuple[str, str]]],
    campaign: Compendium | None = None,
) -> Imported[E]:
    """Read JSON, XLSX or CSV, or raise a `Problem` that names every bad line.

    `check` validates an entry against the campaign, and yields the column and the text of each error. An
    entry that the campaign already has keeps its values in the columns that the file lacks.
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
    above: list[Mapping[str, object]] = []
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
        if record is records[-1] and _is_total(reading, above, entries):
            wrong = [(NAME.alias, _("this line adds up the others and is not an entry; remove it"))]
        elif reading.entry is not None:
            entries.append(reading.entry)
            wrong += check(reading.entry)
        above.append(reading.given)
        written = {heading.column.alias: heading.text for heading, _cell in record.cells}
        faults += [Fault(cell_place(record.place, written.get(alias, alias)), text) for alias, text in wrong]
    if faults:
        _check_required(kind, records, entries)
        raise refusal(faults)
    return Imported(entries, contents.ignored, list(_defaulted(kind, records, entries, above, campaign)))


def _contents(layout: Layout, data: bytes) -> Contents:
    check_size(data)
    if is_zip(data):
        from bot.files.workbooks import read_workbook

        return read_workbook(layout, data)
    text = decode(data)
    return read_document(layout, text) if is_json(text) else read_delimited(layout, text)


def _reassigned(layout: Layout, records: list[Record]) -> list[Record]:
    """Treat a choice column as another, missing one when it holds that one's values.

    For example, a column headed `Type` may hold weapon groups.
    """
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
    """Refuse a file that lacks a required column with one message, instead of an error for each line.

    If a column with an unknown heading holds the missing values, the message says to rename it.
    """
    present = aliases(heading for record in records for heading, _cell in record.cells)
    if not present or len(entries) == len(records):
        return
    required = {field.alias for field in kind.model_fields.values() if field.is_required()}
    for column in LAYOUTS[kind].columns:
        if column.alias not in required - present:
            continue
        for heading, cell in (unread for record in records[:_SAMPLED_LINES] for unread in record.unread):
            if isinstance(column.value, values.Choice) and column.value.holds(cell):
                raise Problem(
                    _(
                        "The file lacks the column `{column}`. Values such as {value} are under {heading}, "
                        "a heading that I do not read. Rename it to `{column}` and send the file again.",
                        column=column.alias,
                        value=quoted(cell),
                        heading=quoted(heading),
                    )
                )
        if not entries:
            raise Problem(
                _("The file lacks the column `{column}`. Add it and send it again.", column=column.alias)
            )


def _defaulted(
    kind: type[E],
    records: list[Record],
    entries: list[E],
    readings: list[Mapping[str, object]],
    campaign: Compendium,
) -> Iterator[str]:
    """Warn of entries that took the default of the kind's `expected` column, which is missing or blank."""
    if not (alias := kind.kind.expected):
        return
    new = [
        entry
        for record, entry in zip(records, entries, strict=True)
        if alias not in aliases(heading for heading, _cell in record.cells)
        and key(entry.name) not in campaign.shelf(kind).live
    ]
    if new:
        yield _(
            "I found no column `{column}`, so I used {default} for: {names}. To change that, add the column, "
            "or give that heading to the one that holds the values, and import again.",
            column=alias,
            default=new[0].model_dump()[alias],
            names=listed(entry.name for entry in new),
        )
    blank = [
        entry
        for record, entry, given in zip(records, entries, readings, strict=True)
        if alias in aliases(heading for heading, _cell in record.cells) and alias not in given
    ]
    if blank:
        yield _(
            "The column `{column}` has no number for these, so I used {default}: {names}. To change that, "
            "fill it in and import again.",
            column=alias,
            default=blank[0].model_dump()[alias],
            names=listed(entry.name for entry in blank),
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
            if alias == "efeito" and isinstance(cell, str):
                wrong[alias] += _(". Free text goes in `descricao`: rename this column, or move the text")
        else:
            if value is not None:
                given[alias], cells[alias] = value, cell
    given = _without_dashes(kind, given, campaign)
    old = campaign.shelf(kind).live.get(key(str(given.get(NAME.alias, ""))))
    present = aliases(heading for heading, _cell in record.cells)
    kept = {
        alias: value for alias, value in (old.model_dump() if old else {}).items() if alias not in present
    }
    kept |= {field.alias: None for field in kind.fields() if field.optional and field.alias in present}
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
    """Drop the values that are only a dash, unless the column refers to an entry named with that dash."""
    empty = {
        field.alias
        for field in kind.fields()
        for dash in "-–—"
        if given.get(field.alias) in (dash, [dash])
        and not (field.column.refers_to and campaign.get(field.column.refers_to, dash))
    }
    return {alias: value for alias, value in given.items() if alias not in empty}


def _is_total(reading: _Reading[E], above: list[Mapping[str, object]], entries: list[E]) -> bool:
    """Whether a line is a row of totals: named like "Total", and invalid or the sum of the lines `above`.

    The sum may count a blank cell as 0, as a spreadsheet does, or as its column's default.
    """
    if gist(str(reading.given.get(NAME.alias))) not in _TOTALS or len(above) < 2:
        return False
    tables = (above, [entry.model_dump() for entry in entries])
    numbers = {alias: amount for alias, value in reading.given.items() if (amount := _amount(value))}
    whole = {alias: amount for alias, amount in numbers.items() if isinstance(amount, int)}
    sums = [
        any(math.isclose(amount, sum(_amount(line.get(alias)) for line in table)) for table in tables)
        for alias, amount in (whole or numbers).items()
    ]
    return reading.entry is None or (bool(sums) and all(sums))


def _amount(value: object) -> float:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else 0


def _is_entry(kind: type[E], reading: _Reading[E]) -> bool:
    """Whether a line above the header is an entry, like "Adaga; leve", and not a title, like "Versão; 2"."""
    telling = len(reading.given) > 2 or any(field.required for field in kind.fields())
    return reading.entry is not None and not reading.wrong and telling

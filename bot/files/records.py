"""The common form that CSV, XLSX and JSON files are converted to before their values are read."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.files.columns import MAX_COLUMNS, Heading, Layout, other_kind
from bot.files.faults import Fault, label
from bot.files.values import Number
from bot.i18n import _, option_name
from bot.markup import clip
from bot.problem import Problem
from rules.model.names import tidy


@dataclass(frozen=True)
class Record:
    """One line of a table, or one item of a JSON list."""

    place: str
    cells: list[tuple[Heading, object]]
    flaws: list[Fault] = field(default_factory=list)
    """Errors in the record's structure, such as too many cells. If there are any, its cells are not read."""
    above_header: bool = False
    unread: list[tuple[object, object]] = field(default_factory=list)
    """The heading and the cell of each column that was not recognised."""


@dataclass(frozen=True)
class Contents:
    """A file's records, and the names of the columns that were not recognised."""

    records: list[Record]
    ignored: list[str]


def cell_place(place: str, heading: str) -> str:
    return _("{place}, column {column}", place=place, column=label(heading))


def shown_name(heading: object) -> str:
    """An ignored column's heading, shortened to one line and not escaped."""
    return clip(tidy(str(heading)[:200]), 100)


def heading_faults(place: str, found: Iterable[Heading]) -> list[Fault]:
    """The errors in a header: two headings for one column, or a unit that the column does not take."""
    faults = []
    first: dict[str, Heading] = {}
    for heading in found:
        at, value = cell_place(place, heading.text), heading.column.value
        if earlier := first.get(heading.column.alias):
            text = _("means the same as column {other}; keep only one", other=label(earlier.text))
            faults.append(Fault(at, text))
        elif isinstance(value, Number) and heading.unit and heading.unit not in value.units:
            faults.append(Fault(at, _(value.hint)))
        first.setdefault(heading.column.alias, heading)
    return faults


def check_kind(layout: Layout, texts: Iterable[object]) -> None:
    """Refuse a file whose headings show that it holds another kind of entry."""
    if other := other_kind(layout, texts):
        raise Problem(
            _(
                "By its columns, this file holds {found}, not {wanted}. Import it with `/{command} import`"
                ", or use these columns: {columns}.",
                found=_(other.kind.contents),
                wanted=_(layout.kind.contents),
                command=option_name(other.kind.command),
                columns=column_list(layout),
            )
        )


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise Problem(
            _("The file has more than {most} columns. Remove those that are not needed.", most=MAX_COLUMNS)
        )


def column_list(layout: Layout) -> str:
    return ", ".join(f"`{column.alias}`" for column in layout.columns)


def no_entries() -> Problem:
    return Problem(_("The file has no entries. Put a header in it, then one entry on each line."))

"""Reading CSV files: detecting the separator, and reporting lines that do not match their header."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from bot.files.columns import LAYOUTS, Layout
from bot.files.faults import Fault, quoted, refusal
from bot.files.records import Contents, check_width
from bot.files.tables import MAX_ROWS, TITLE_ROWS, Header, Row, filled, find_header, read_table
from bot.files.values import Number
from bot.i18n import _
from bot.problem import Problem

SEPARATORS = ";,\t"

_DECLARED = re.compile(r'"?sep=([;,\t|])"?[;,\t ]*', re.IGNORECASE)
_SPLIT_DECIMAL = re.compile(r"[0-9]+,0*[1-9][0-9]* ?[a-z]*")


def read_delimited(layout: Layout, text: str) -> Contents:
    # The ``` lines around a table copied from a chat message count as blank.
    # The extra line makes a quote left open on the last line span two, as it does anywhere else.
    lines = ["\n" if line.startswith("```") else line for line in io.StringIO(text, newline="")] + ["\n"]
    candidates = SEPARATORS
    if declared := _DECLARED.fullmatch(lines[0].rstrip("\r\n")):
        candidates, lines[0] = declared[1] + SEPARATORS, "\n"
    separator = max(candidates, key=lambda candidate: _header_score(lines, candidate))
    rows = list(islice(_rows(lines, separator), MAX_ROWS + 1))
    header = find_header(layout, rows)
    if not header or len(header.aliases) == 1:
        _refuse_markdown(lines)
    if header:
        rows = _with_flaws(header, rows, separator)
    return read_table(layout, rows)


def _refuse_markdown(lines: list[str]) -> None:
    """Refuse a Markdown table, recognised by the line of dashes and bars under its header."""
    for number, (line, under) in enumerate(pairwise(lines), 1):
        if "|" in line and "|" in under and "-" in under and not under.strip("|-:+ \t\r\n"):
            raise Problem(
                _(
                    "Line {line} starts a Markdown table, which I do not read. Replace each `|` with `;`, "
                    "delete the line of dashes and any text around the table, and send it again.",
                    line=number,
                )
            )


def _header_score(lines: list[str], separator: str) -> tuple[int, int]:
    """Score a separator by the best header that it gives: its known columns, then its width.

    Counting separator characters would not work, because titles and decimal commas distort the count.
    """
    rows: list[Row] = []
    with suppress(Problem):
        for row in islice(_rows(lines, separator), TITLE_ROWS):
            rows.append(row)
    found = (find_header(layout, rows) for layout in LAYOUTS.values())
    return max(((len(header.aliases), header.row.width) for header in found if header), default=(0, 0))


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                # Only rows that span lines are parsed strictly: there a stray quote would hide entries.
                spanned = lines[done : reader.line_num]
                list(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            if any(cells) and (row := filled(enumerate(cells))):
                check_width(len(row))
                yield Row(done + 1, row, len(cells))
            done = reader.line_num
    except csv.Error:
        text = _("a quotation mark is left open, or a cell is far too long; close the quote or shorten it")
        raise refusal([Fault(_("line {line}", line=done + 1), text)]) from None


def _with_flaws(header: Header, rows: list[Row], separator: str) -> list[Row]:
    """The rows, with `flaw` set on those that do not match the header."""
    body = [row for row in rows if row.line > header.row.line]
    # Trailing separators can widen a line, so the width of any line with no split decimal is normal.
    sound = {header.row.width} | {row.width for row in body if not _split_decimal(header, row, separator)}
    flaws = {row.line: _flaw(header, row, separator, sound) for row in body}
    return [replace(row, flaw=flaws.get(row.line, "")) for row in rows]


def _flaw(header: Header, row: Row, separator: str, sound: set[int]) -> str:
    """The message that says how a row fails to match the header, or "" if it matches."""
    last = max(header.row.cells)
    extra = [cell for at, cell in row.cells.items() if at > last]
    decimal = _split_decimal(header, row, separator)
    if decimal and (extra or (row.width > header.row.width and row.width not in sound)):
        return _(
            "has more cells than the header, as if the decimal comma of {value} had split it; "
            "put the number in quotes or use a decimal point",
            value=quoted(decimal),
        )
    if extra and row.width != header.row.width:
        return _(
            "has more cells than the header, from {value} on; put quotes around any value that "
            "holds the separator, such as a decimal comma or a list",
            value=quoted(extra[0]),
        )
    if (
        len(row.cells) == 1
        and row.cells.keys() <= header.headings.keys()
        and _has_other_separator(header, row)
    ):
        return _("seems to be all in one cell; separate its values as the header does")
    return ""


def _has_other_separator(header: Header, row: Row) -> bool:
    """Whether a row's only cell seems to hold several values, joined by another separator.

    A comma before a space and a word, as in `Zé, o Terrível`, is usually part of a name.
    """
    (cell,) = map(str, row.cells.values())
    columns = len(header.row.cells)
    for other in SEPARATORS:
        _name, *rest = cell.split(other)
        if rest and any(part.strip()[:1].isdigit() for part in rest):
            return True
        if (
            rest
            and columns > 1
            and ((row.width == 1 and len(rest) + 1 == columns) or not rest[0].startswith(" "))
        ):
            return True
    return False


def _split_decimal(header: Header, row: Row, separator: str) -> str:
    """The number, such as `1,5`, that a comma separator seems to have split across two cells, or ""."""
    for at, heading in header.headings.items():
        if separator == "," and isinstance(value := heading.column.value, Number) and not value.whole:
            joined = f"{row.cells.get(at)},{row.cells.get(at + 1)}"
            return joined if _SPLIT_DECIMAL.fullmatch(joined) else ""
    return ""

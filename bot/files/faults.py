"""Errors found in an imported file, and the single message that lists them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.i18n import _, ngettext
from bot.markup import clip, plain
from bot.models.archive import PackedEncounter
from bot.models.entries import MAX_ENTRIES
from bot.problem import Problem
from rules.model.names import tidy

MOST_SHOWN = 10
MOST_CHARACTERS = 1600
LONGEST_LINE = 400

_MARKUP = re.compile(r"\\(.)|\*\*|[`\u200b]")
_INERT = re.compile(r"[^\W_]+(?:[ _][^\W_]+)*")


class BadValue(Exception):
    """A value that cannot be read. Its message, such as "must be text", is shown after the quoted value."""


class NotANumber(BadValue):
    """A value for a numeric field that is not a number, or has a unit that the field does not take."""


@dataclass(frozen=True)
class Unreadable:
    """A placeholder for a cell with no usable value. It is an error only if its column is imported."""

    why: str


@dataclass(frozen=True)
class Fault:
    """One error in a file, and where it is, such as "line 3"."""

    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


def label(heading: str) -> str:
    """Shorten and escape a heading for a message.

    An underscore inside a word is not Markdown, so it stays.
    """
    short = clip(tidy(heading[:200]), 40)
    return short if _INERT.fullmatch(short) else plain(short)


def quoted(value: object) -> str:
    """A cell's value for a message: shortened, escaped and in quotes."""
    match value:
        case list() | tuple():
            text = "[…]"
        case dict() | PackedEncounter():
            text = "{…}"
        case float():
            text = str(value).removesuffix(".0")
        case _:
            text = clip(tidy(str(value)[:200]), 60)
    return plain(f"“{text}”")


def complaint(value: object, ending: str) -> str:
    """The error text for a bad value: the quoted value, then `ending`."""
    if isinstance(value, Unreadable):
        return value.why
    return ending if value is None else f"{quoted(value)} {ending}"


def refusal(faults: Sequence[Fault]) -> Problem:
    """The `Problem` that refuses an import.

    It lists the first faults, and attaches all if some do not fit.
    """
    opening = ngettext(
        "Nothing was imported. Fix this problem and send the file again:",
        "Nothing was imported. Fix these {n} problems and send the file again:",
        len(faults),
    )
    lines = [opening]
    for fault in faults[:MOST_SHOWN]:
        line = clip(f"- {fault}", LONGEST_LINE)
        if len("\n".join([*lines, line])) > MOST_CHARACTERS:
            break
        lines.append(line)
    rest = len(faults) - len(lines) + 1
    if not rest:
        return Problem("\n".join(lines))
    lines.append(_("And {rest} more. The attached file lists them all.", rest=rest))
    report = "".join(_MARKUP.sub(r"\1", str(fault)) + "\n" for fault in faults)
    return Problem("\n".join(lines), (_("problems.txt"), report.encode("utf-8-sig", "replace")))


def too_many_entries() -> Problem:
    return Problem(
        _(
            "The file has more than {most} entries of one kind, which is the limit of a campaign. "
            "Remove some and send it again.",
            most=MAX_ENTRIES,
        )
    )

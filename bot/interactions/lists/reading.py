"""Reading a typed list into entries, each with its sign, count and name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from bot.i18n import _
from bot.interactions.lists import counts, new_names, splitting
from bot.interactions.lists.counts import Count
from bot.interactions.lists.new_names import Doubt, Setting
from bot.markup import bold, clip
from bot.problem import Problem
from rules.model import limits
from rules.model.names import key, tidy

_SIGN = re.compile(r"([-+−–—]?) ?(.*)")
_QUOTED = re.compile(splitting.QUOTED)
_NUMBERED = re.compile(r"(.+) ([0-9]+)")


class Entry(NamedTuple):
    """One part of a list."""

    typed: str
    name: str
    how_many: Count | None = None
    is_negative: bool = False

    @property
    def shown(self) -> str:
        """The entry as it was typed, ready to go in a message."""
        return bold(clip(self.typed, limits.NAME))


class Reader:
    """Reads lists, given the names that the table already has."""

    def __init__(
        self,
        names: Iterable[str],
        is_known: Callable[[str], object],
        example: str,
        is_stocked: Callable[[str], object] = lambda name: False,
    ) -> None:
        """`is_known` says whether typed text means one of the `names`. `example` is a list for refusals.

        `is_stocked` says whether it means something that the table has several of.
        """
        self._names, self._example = list(names), example
        self._is_known, self._is_stocked = cache(is_known), is_stocked

    def read(self, text: str) -> list[Entry]:
        """Read a list. Raises a `Problem` for the first entry that is not fully understood."""
        return self.checked([self.entry(part) for part in self.split(text)])

    def split(self, text: str) -> list[str]:
        """Split a list into the text of each entry, without any full stop at its end."""
        text = tidy(";".join(filter(str.strip, text.splitlines())))
        if not any(name.endswith(".") and text.lower().endswith(name.lower()) for name in self._names):
            text = text.rstrip(".…")
        widest = splitting.most_pieces(self._names, splitting.BETWEEN_ENTRIES)
        return splitting.split(
            text, splitting.BETWEEN_ENTRIES, widest, lambda run: self._is_known(self.entry(run).name)
        )

    def entry(self, part: str) -> Entry:
        """Take the sign and the count off one entry. A reading that leaves a known name wins."""
        found = _SIGN.fullmatch(part)
        if not found or len(part) > splitting.LONGEST_ENTRY or self._is_known(part):
            return Entry(part, part)
        rest, last = found[2], counts.after(found[2])
        first = counts.before(rest)
        readings: list[tuple[Count | None, str]] = [(None, rest), *filter(None, (last, first))]
        if first and re.match("[0-9]+[xX]", rest) and first[1].startswith(("x", "X")):
            # The x means "times" in `2xlobo`, and is part of the name in `2xamãs`.
            readings.append((first[0], first[1][1:]))
        known = (reading for reading in readings if self._is_known(reading[1]))
        count, name = next(known, first or last or (None, rest))
        return Entry(part, name, count, is_negative=found[1] not in ("", "+"))

    def checked(self, entries: list[Entry]) -> list[Entry]:
        """Refuse any entry whose name is new and doubtful, and take the quotes off the quoted names."""
        numbers = defaultdict(set)
        for name in (*self._names, *(entry.name for entry in entries)):
            if found := _NUMBERED.fullmatch(name[: limits.NAME]):
                numbers[key(found[1])].add(found[2])
        series = {stem for stem, seen in numbers.items() if len(seen) > 1}
        return [self._checked(entry, series) for entry in entries]

    def _checked(self, entry: Entry, series: set[str]) -> Entry:
        name = entry.name
        is_quoted = _QUOTED.fullmatch(name) and not self._is_known(name)
        bare = name[1:-1].strip() if is_quoted else name
        if len(bare) > limits.NAME and not (len(bare) <= splitting.LONGEST_ENTRY and self._is_known(bare)):
            raise Problem(
                _("{entry} is too long. A name takes {most} characters.", entry=entry.shown, most=limits.NAME)
            )
        if not key(bare):
            raise self._refusal(entry, Doubt.NO_NAME)
        if not (is_quoted or self._is_known(name)) and (doubt := self._doubt(entry, series)):
            raise self._refusal(entry, doubt)
        return entry._replace(name=bare)

    def _doubt(self, entry: Entry, series: set[str]) -> Doubt | None:
        in_series = key(entry.name.rpartition(" ")[0]) in series
        setting = Setting(
            entry.typed, entry.how_many is not None, self._is_known, self._is_stocked, in_series
        )
        return new_names.doubt_about(entry.name, setting)

    def _refusal(self, entry: Entry, doubt: Doubt) -> Problem:
        text = _(doubt.value, entry=entry.shown, example=f"`{self._example}`")
        if doubt is not Doubt.NO_NAME:
            text += " " + _("If that is really its name, put the name in quotes.")
        return Problem(text)

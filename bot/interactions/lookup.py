"""Finding the thing, or the group of things, that a typed name refers to."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple

from bot.i18n import _
from bot.interactions.lists import splitting
from bot.markup import bold, clip, listed, unmarked
from bot.problem import Problem
from rules.model import limits, plurals
from rules.model.names import N, key, starts

FACTS = " · "
"""The separator between the name and the details in an autocomplete label."""
LONGEST = 2 * limits.NAME

_NUMBERED = re.compile(r"(.*?) ?([0-9]*)")
_RANGE = re.compile(r"(.*?) ?([0-9]{1,9})(?: ?(?:[-–—]|\.\.|a|to) ?(?:\1 ?)?([0-9]{1,9}))?", re.IGNORECASE)


class _Kind(NamedTuple):
    """A name without its number: `Goblin` for `Goblin 2`."""

    name: str


class Lookup(Generic[N]):
    """Finds things by a typed name: a whole name first, then a label, a group, or the start of one name."""

    def __init__(
        self,
        things: Iterable[N],
        labels: Mapping[str, N] | None = None,
        groups: Mapping[str, list[N]] | None = None,
    ) -> None:
        """Index things by name. `labels` are other names for single things, and `groups` name several.

        Plurals and ranges, such as `goblins` and `Goblin 1-3`, are understood only if `groups` is given.
        """
        self._things = {key(thing.name): thing for thing in things}
        self._labels = {key(unmarked(t.name)): t for t in self._things.values() if "<" in t.name}
        self._labels |= {key(label): thing for label, thing in (labels or {}).items()}
        self._groups = groups

    def exact(self, typed: str) -> N | None:
        """Find a thing by its whole name or a label, ignoring any autocomplete details after it."""
        typed = typed[:LONGEST]
        while typed:
            if found := self._things.get(key(typed)) or self._labels.get(key(typed)):
                return found
            typed = typed.rpartition(FACTS)[0]
        return None

    def one(self, typed: str) -> N:
        """Find one thing by its name, its label or the start of its name.

        Raises a `Problem` that lists the candidates if nothing matches, or `Ambiguous` if several things do.
        """
        if found := self.exact(typed):
            return found
        begun = self.starting(typed)
        if len(begun) == 1:
            return begun[0]
        raise Ambiguous(typed, [thing.name for thing in begun]) if begun else self._unknown(typed)

    def starting(self, typed: str) -> list[N]:
        start = key(typed := typed[:LONGEST])
        return [
            t
            for known, t in self._things.items()
            if start and known.startswith(start) and starts(t.name, typed)
        ]

    def several(
        self, typed: str, affects: Callable[[N], object] = bool, *, all_starting: bool = False
    ) -> list[N]:
        """Find the things in a typed list, each once.

        A group includes only the members for which `affects` is true. With `all_starting`, a prefix selects
        every name that starts with it.
        """
        found: dict[str, N] = {}
        stem = ""
        for part in self.parts(typed):
            if (
                not self.exact(part)
                and not self.starting(part)
                and (run := _RANGE.fullmatch(part))
                and not run[1]
            ):
                part = f"{stem} {part}".strip()
            stem = run[1] if (run := _RANGE.fullmatch(part)) else ""
            group = (self.starting(part) if all_starting else []) or self._group(part)
            members = [self.one(part)] if group is None else filter(affects, group)
            found |= {thing.name: thing for thing in members}
        if not found:
            raise Problem(
                _(
                    "Nobody in {typed} can be affected by this. Check who is there, and type their names.",
                    typed=_shown(typed),
                )
            )
        return list(found.values())

    def parts(self, typed: str) -> list[str]:
        """Split a typed list at its commas, semicolons, `e` and `and`, except those inside a known name."""
        if typed.endswith(".") and not any(k.endswith(".") and key(typed).endswith(k) for k in self._things):
            typed = typed.rstrip(".") or typed
        joined = {k: t for k, t in self._things.items() if splitting.BETWEEN_NAMES.search(t.name)}
        kinds = plurals.Index(_Kind(split_number(thing.name)[0]) for thing in joined.values())

        def is_one_name(run: str) -> bool:
            """Whether the text is such a name, its label, its plural, a range of it or the start of it."""
            name, _dot, facts = run.partition(FACTS)
            if splitting.BETWEEN_NAMES.search(facts):
                return False
            start, numbered = key(name), _RANGE.fullmatch(name)
            is_start = "," not in name and any(known.startswith(start) for known in joined)
            return start in joined or is_start or bool(kinds.alike(numbered[1] if numbered else name))

        widest = splitting.most_pieces((thing.name for thing in joined.values()), splitting.BETWEEN_NAMES)
        parts = (
            part[:LONGEST] for part in splitting.split(typed, splitting.BETWEEN_NAMES, widest, is_one_name)
        )
        return list(dict.fromkeys(filter(key, parts))) or [typed]

    def _group(self, typed: str) -> list[N] | None:
        """The members of a named group, a plural or a numbered range, or None for any other text."""
        if self._groups is None or self.exact(typed):
            return None
        if (named := self._groups.get(key(typed.partition(FACTS)[0]))) is not None:
            return named
        run = _RANGE.fullmatch(typed)
        stem = run[1] if run else typed
        low, high = sorted((int(run[2]), int(run[3] or run[2]))) if run else (0, 0)
        members = []
        for thing in self._things.values():
            base, number = split_number(thing.name)
            if run:
                belongs = (
                    number is not None
                    and low <= number <= high
                    and (plurals.stands_for(stem, base) or (stem and starts(base, stem)))
                )
            else:
                belongs = plurals.stands_for(stem, base) and key(base) != key(typed)
            members += [thing] if belongs else []
        # An abbreviation that fits two kinds, as `G 1-2` does goblins and guards, names neither.
        closest = [t for t in members if plurals.stands_for(stem, split_number(t.name)[0])] or members
        return closest if len({key(split_number(thing.name)[0]) for thing in closest}) == 1 else None

    def _unknown(self, typed: str) -> Problem:
        if not self._things:
            return Problem(
                _(
                    "I found no {typed}, as there is nothing to choose from yet. Create or add one first.",
                    typed=_shown(typed),
                )
            )
        likeness = difflib.SequenceMatcher(b=key(typed[: limits.NAME])[: limits.NAME])

        def distance(known: str) -> float:
            likeness.set_seq1(known[: limits.NAME])
            return -likeness.quick_ratio()

        names = listed(self._things[known].name for known in sorted(self._things, key=distance))
        return Problem(
            _("I could not find {typed}. You can choose: {names}.", typed=_shown(typed), names=names)
        )


class Ambiguous(Problem):
    def __init__(self, typed: str, names: list[str]) -> None:
        super().__init__(
            _("{typed} could be {names}. Type more of the name.", typed=_shown(typed), names=listed(names))
        )
        self.typed, self.names = typed, names


def split_number(name: str) -> tuple[str, int | None]:
    """Split a name from its trailing number: `Goblin 2` gives `("Goblin", 2)`."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found and found[2] else (name, None)


def find(typed: str, things: Iterable[N]) -> N:
    return Lookup(things).one(typed)


def find_all(typed: str, things: Iterable[N]) -> list[N]:
    return Lookup(things).several(typed)


def _shown(typed: str) -> str:
    return bold(clip(typed, limits.NAME))

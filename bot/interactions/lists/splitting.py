"""Splitting a typed list at its separators, except inside brackets, quotes, numbers and known names."""

import re
from collections.abc import Callable, Iterable

from bot.i18n import _
from bot.interactions.lists.counts import TWO_WORDS
from bot.markup import TAG
from bot.problem import Problem
from rules.model import limits

MOST_ENTRIES = 200
LONGEST_ENTRY = 2 * limits.NAME
"""The longest text that may be a name with its count."""

QUOTES = (('"', '"'), ("“", "”"), ("«", "»"))
QUOTED = "|".join(
    [
        *(rf"(?<![0-9]){left}[^{right}]{{0,{LONGEST_ENTRY}}}{right}" for left, right in QUOTES),
        # A single quote inside or at the end of a word is an apostrophe: `d'água`, `thieves' tools`.
        rf"(?<!\w)['‘][^'‘’]{{1,{LONGEST_ENTRY}}}['’](?!\w)",
    ]
)
BRACKETED = r"\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*+\]|\{[^{}]*+\}"
ENCLOSED = rf"{TAG.pattern}|{QUOTED}|{BRACKETED}"
"""Matches text that is never split: a mention, a custom emoji, or what quotes or brackets enclose."""

_CONJUNCTION = r"(?:[,;] ?| )(?:e|and)(?= )"
BETWEEN_NAMES = re.compile(rf"(?P<separator>{_CONJUNCTION}|[,;])", re.IGNORECASE)
"""Finds the separators in a list of names, which has no counts: `Ana, Goblin 1,2 e Bia`."""
BETWEEN_ENTRIES = re.compile(
    rf"{ENCLOSED}|[0-9],(?=[0-9])|d[0-9]+ ?\+ ?(?=[0-9])|\b{TWO_WORDS}\b"
    rf"|(?P<separator>{_CONJUNCTION}|[,;•]| [&/] |(?<=[^ ,;]) ?\+(?= .|[^\W\d]))",
    re.IGNORECASE,
)
"""Finds the separators in a list with counts. It skips the comma of `1,5` and the plus of `1d4 + 1`."""


def most_pieces(names: Iterable[str], separators: re.Pattern[str]) -> int:
    """The most pieces into which the separators would cut any of these names."""
    return max((len(_pieces(name, separators)) for name in names), default=1)


def split(
    text: str, separators: re.Pattern[str], widest: int, is_known: Callable[[str], object]
) -> list[str]:
    """Split a list into its parts. Up to `widest` pieces stay together if `is_known` accepts them as one."""
    pieces, parts = _pieces(text, separators), []
    if len(pieces) > MOST_ENTRIES:
        raise Problem(_("That lists more than {most} items. List fewer at a time.", most=MOST_ENTRIES))
    while pieces:
        runs = (
            (size, text[pieces[0][0] : pieces[size - 1][1]])
            for size in range(min(widest, len(pieces)), 1, -1)
        )
        size = next((size for size, run in runs if len(run) <= LONGEST_ENTRY and is_known(run.strip())), 1)
        parts.append(text[pieces[0][0] : pieces[size - 1][1]].strip())
        del pieces[:size]
    return [part for part in parts if part]


def _pieces(text: str, separators: re.Pattern[str]) -> list[tuple[int, int]]:
    """Where each piece between two separators starts and ends."""
    edges = [edge for found in separators.finditer(text) if found["separator"] for edge in found.span()]
    return list(zip([0, *edges[1::2]], [*edges[::2], len(text)], strict=True))

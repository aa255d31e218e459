"""Reading and printing a list of items, such as `35 PO, 2d6 tochas, -1 corda`."""

import contextlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.i18n import _
from bot.interactions.lists.counts import Count
from bot.interactions.lists.new_names import comes_in_numbers
from bot.interactions.lists.reading import Entry, Reader
from bot.interactions.lists.splitting import QUOTES
from bot.markup import listed
from bot.problem import Problem
from bot.ui import words
from rules import Dice
from rules.events import Amount
from rules.model import plurals
from rules.model.items import BAG_AMOUNT

MOST_DICE = 100
"""The most dice that one list rolls."""
_JOINS_NEIGHBOURS = re.compile(r"^[&/]|(?<!\w)['‘]")
"""Matches a name that reads well alone, but in a list may look like a separator or open a quotation."""


class Known(NamedTuple):
    """The names that a list may refer to. Give only those that the person who typed it may see."""

    carried: Iterable[Amount] = ()
    """What is in the bags that the command changes."""
    potions: Iterable[str] = ()
    """The campaign's powers that are used up as items."""
    entries: Iterable[str] = ()
    """The campaign's other weapons and powers."""


class Reading(NamedTuple):
    """What a typed list asks for."""

    amounts: tuple[Amount, ...]
    """One for each item, in its typed spelling. A negative count takes away."""
    rolls: tuple[str, ...]
    """A line of Markdown for each count that was rolled, for the reply to show. It names no item."""


def read(typed: str, known: Known, dice: Dice) -> Reading:
    """Read a typed list of items, roll its dice, and add up the counts of any item that is repeated.

    A list that is not fully understood raises a `Problem`, before any die is rolled.
    """
    totals: dict[str, Amount] = {}
    rolls: list[str] = []
    for entry in _entries(typed, known):
        total = (entry.how_many or Count(1)).roll(dice, rolls)
        earlier = plurals.named(entry.name, totals.values()) or Amount(entry.name, 0)
        totals[earlier.name] = Amount(earlier.name, earlier.count + (-total if entry.is_negative else total))
    if amounts := tuple(amount for amount in totals.values() if amount.count):
        return Reading(amounts, tuple(rolls))
    raise Problem(_("That list changes nothing. Write it like `35 GP, 2 torches, rope`."))


def written(amounts: Iterable[Amount]) -> str:
    """Print a list as plain text that `read` reads back in any bag. A name is quoted if it needs to be."""
    return ", ".join(
        "-" * (amount.count < 0) + words.item(_quoted_if_needed(amount.name), abs(amount.count))
        for amount in amounts
    )


def _quoted_if_needed(name: str) -> str:
    with contextlib.suppress(Problem):
        entries = _entries(words.item(name, 2), Known())
        if [entry.name for entry in entries] == [name] and not _JOINS_NEIGHBOURS.search(name):
            return name
    return next((left + name + right for left, right in QUOTES if right not in name), name)


def _entries(typed: str, known: Known) -> list[Entry]:
    # A potion counts as in stock even if nobody carries two, so `Garrafada +2` is never a new item.
    things = [*known.carried, *(Amount(n, 2) for n in known.potions), *(Amount(n, 0) for n in known.entries)]
    # Many bags may hold the same item, so keep each name once, with its largest count.
    things = list({thing.name: thing for thing in sorted(things, key=lambda thing: thing.count)}.values())
    index = plurals.Index(things)

    def meant_by(name: str) -> list[Amount]:
        return plurals.all_named(name, index.alike(name))

    def is_stocked(name: str) -> bool:
        return any(thing.count > 1 for thing in meant_by(name))

    reader = Reader((thing.name for thing in things), meant_by, _("35 GP, 2d6 torches, -1 rope"), is_stocked)
    entries = reader.read(typed)
    if sum(entry.how_many.dice for entry in entries if entry.how_many) > MOST_DICE:
        raise Problem(_("One list rolls at most {most} dice. Roll fewer at a time.", most=MOST_DICE))
    for entry in entries:
        _require_clear_count(entry)
        _require_one_spelling(entry, meant_by(entry.name))
    return entries


def _require_clear_count(entry: Entry) -> None:
    count = entry.how_many or Count(1)
    if count.least < 1 or count.most > BAG_AMOUNT:
        raise Problem(
            _(
                "The amount in {item} is out of range. Use a number from 1 to {most}.",
                item=entry.shown,
                most=BAG_AMOUNT,
            )
        )
    ends_in_dice = count.dice and entry.typed.lstrip("-+ ").startswith(entry.name) and entry.typed[-1] in ")]"
    if ends_in_dice and not comes_in_numbers(entry.name):
        raise Problem(
            _(
                "The dice in {item} may be its count or its damage. Put a count before the name, or put the "
                "whole name in quotes.",
                item=entry.shown,
            )
        )


def _require_one_spelling(entry: Entry, candidates: list[Amount]) -> None:
    """Refuse a name without accents that fits two different things, as `maca` does `maçã` and `maça`."""
    if any(plurals.named(other.name, candidates[:1]) is None for other in candidates[1:]):
        names = listed(dict.fromkeys(candidate.name for candidate in candidates))
        raise Problem(_("{item} could be {names}. Type its accents.", item=entry.shown, names=names))

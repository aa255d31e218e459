"""Reading a typed list of items, such as `35 PO, 2 tochas, -1 corda`."""

import re
from collections.abc import Iterable, Iterator

from bot.i18n import _
from bot.interactions.options import MOST_ITEMS
from bot.problem import Problem
from bot.ui.markup import bold, clip
from rules.events import Amount
from rules.model import limits, plurals
from rules.model.items import BAG_AMOUNT
from rules.model.names import key, tidy

_SIGN = r"(?P<sign>[-+−–—]?) ?"
_COUNT = r"(?P<count>[0-9]{1,3}(?:[., ][0-9]{3})+(?![0-9])|[0-9]+)"
_COUNT_FIRST = re.compile(rf"{_SIGN}{_COUNT}(?![0-9ºª°])(?: ?[xX] | ?× ?| ?)(?P<name>.*)")
_COUNT_LAST = re.compile(rf"{_SIGN}(?P<name>.+?)(?: [xX]| ?×) ?{_COUNT}")
_NO_COUNT = re.compile(rf"{_SIGN}(?P<name>.*)")
_NOT_WHOLE = re.compile(
    rf"{_SIGN}(?:[0-9]+(?:[.,][0-9]{{1,2}}|/[0-9]+|[.,][0-9]{{4,}})|[0-9]+[dD][0-9]+)(?![0-9])"
)
_OPEN_NUMBER = re.compile(rf"{_SIGN}[0-9,]+")
_SEPARATOR = re.compile(r";| (?:e|and) (?=[-+−]?[0-9])")


def read(typed: str, known: Iterable[str] = ()) -> tuple[Amount, ...]:
    """Parse a typed list of items, adding up the counts of any that is repeated.

    Commas separate items, except inside one of the `known` names.
    """
    parts = list(_parts(tidy(typed), [name for name in known if "," in name]))
    if len(parts) > MOST_ITEMS:
        raise Problem(_("That lists more than {most} items. List fewer at a time.", most=MOST_ITEMS))
    totals: dict[str, Amount] = {}
    for item in map(_item, parts):
        earlier = plurals.named(item.name, totals.values()) or Amount(item.name, 0)
        totals[earlier.name] = Amount(earlier.name, earlier.count + item.count)
    if items := tuple(item for item in totals.values() if item.count):
        return items
    raise Problem(_("That list changes nothing. Write it like `35 GP, 2 torches, rope`."))


def _parts(typed: str, with_commas: list[str]) -> Iterator[str]:
    """Split a list into items, but not at a comma inside a number (`1,000`) or a name in `with_commas`."""
    for name in with_commas:
        typed = re.sub(re.escape(name), lambda found: found[0].replace(",", "\0"), typed, flags=re.IGNORECASE)
    for run in _SEPARATOR.split(typed):
        pieces: list[str] = []
        for piece in run.split(","):
            if pieces and piece[:1].isdigit() and _OPEN_NUMBER.fullmatch(pieces[-1].strip()):
                pieces[-1] += f",{piece}"
            else:
                pieces.append(piece)
        yield from (piece.strip().replace("\0", ",") for piece in pieces if piece.strip())


def _item(part: str) -> Amount:
    shown = bold(clip(part, limits.NAME))
    if _NOT_WHOLE.match(part):
        raise Problem(_("{item} needs a whole number for its count, as in `2 torches`.", item=shown))
    found = _COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part) or _NO_COUNT.fullmatch(part)
    assert found is not None
    name, digits = found["name"].strip(), re.sub("[., ]", "", found.groupdict().get("count", "1"))
    if not key(name):
        raise Problem(_("{item} names no item. Put a name after the count, as in `35 GP`.", item=shown))
    if len(name) > limits.NAME:
        raise Problem(
            _("{item} is too long. An item's name takes {most} characters.", item=shown, most=limits.NAME)
        )
    if len(digits) > limits.NAME or not 1 <= int(digits) <= BAG_AMOUNT:
        raise Problem(
            _(
                "The amount in {item} is out of range. Use a number from 1 to {most}.",
                item=shown,
                most=BAG_AMOUNT,
            )
        )
    return Amount(name, int(digits) * (1 if found["sign"] in ("", "+") else -1))

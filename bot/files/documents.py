"""Reading JSON files: parsing them safely, and finding the entries that they list."""

import json
import re
from collections.abc import Callable

from bot.files.columns import NAME, Layout, aliases, headings, other_titles
from bot.files.faults import Fault, Unreadable, quoted, too_many_entries
from bot.files.records import Contents, Record, check_kind, check_width, heading_faults, shown_name
from bot.i18n import _
from bot.models.entries import MAX_ENTRIES
from bot.models.gists import gist
from bot.problem import Problem

LONGEST_INTEGER = 20

# Not just any bracket: a CSV file may begin with a title such as "[Campanha] Armas".
_OPENING = re.compile(r'\s*(?://[^\r\n]*[\r\n]\s*)?(?:\{|\[\s*(?:[\[\]{"/]|null|$))')
_ANOTHER_OBJECT = re.compile(r",?\s*\{")


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def parse(text: str, finish: Callable[[dict[str, object]], object] = lambda found: found) -> object:
    """Parse JSON, or raise `Problem`. Each object is replaced by what `finish` makes of it as it is read."""
    text = re.sub("\r\n?", "\n", text)
    try:
        return json.loads(text, object_pairs_hook=lambda pairs: finish(_object(pairs)), parse_int=_integer)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and _ANOTHER_OBJECT.match(error.doc, error.pos):
            raise Problem(
                _(
                    "The file has one JSON object after another (JSON Lines), and I read a single list. "
                    "Put `[` before the first object, `]` after the last, and a comma between each two."
                )
            ) from None
        raise Problem(
            _(
                "The JSON is broken at line {line}, column {column}. "
                "Check the commas, quotes and brackets there.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except RecursionError:
        raise Problem(_("The JSON is nested too deeply. Send it in the form that an export has.")) from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Build a JSON object, with `Unreadable` as the value of any repeated key."""
    found: dict[str, object] = {}
    for name, value in pairs:
        found[name] = Unreadable(_("the key appears twice; keep only one")) if name in found else value
    return found


def _integer(digits: str) -> float:
    """Parse a JSON integer, as a float if it is very long.

    Python is slow to read, and refuses to print, integers of thousands of digits.
    """
    return int(digits) if len(digits) <= LONGEST_INTEGER else float(digits)


def read_document(layout: Layout, text: str) -> Contents:
    items = _items(layout, parse(text))
    if len(items) > MAX_ENTRIES:
        raise too_many_entries()
    names = dict.fromkeys(name for item in items if isinstance(item, dict) for name in item)
    check_width(len(names))
    check_kind(layout, names)
    records = []
    ignored: dict[str, None] = {}
    for position, item in enumerate(items, 1):
        place = _("item {position}", position=position)
        if isinstance(item, dict):
            found = headings(layout, {name: name for name in item})
            cells = [(heading, item[name]) for name, heading in found.items()]
            unread = [(name, cell) for name, cell in item.items() if name not in found]
            records.append(Record(place, cells, heading_faults(place, found.values()), unread=unread))
            ignored |= {shown_name(name): None for name in item if name not in found}
        elif item is not None:
            flaw = _("{value} must be an object with the key `nome`", value=quoted(item))
            records.append(Record(place, [], [Fault(place, flaw)]))
    return Contents(records, list(ignored))


def _items(layout: Layout, document: object) -> list[object]:
    """Find the list of entries in a JSON document.

    The document may be a list, an object keyed by name, either of those under one key, or a single entry.
    """
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or not document:
        return []
    if keyed := _keyed(layout, document):
        return keyed
    check_width(len(document))
    if "format" in document:
        raise Problem(
            _(
                "This is the export of a whole campaign or of a fight, not a list of {wanted}. "
                "Import a campaign with `/campaign import`.",
                wanted=_(layout.kind.contents),
            )
        )
    tables = {
        name: _keyed(layout, value) or value
        for name, value in document.items()
        if _keyed(layout, value)
        or (isinstance(value, list) and any(isinstance(item, dict) for item in value))
    }
    others = other_titles(layout)
    lists = [items for name, items in tables.items() if gist(name[:100]) not in others]
    if len(lists) == 1:
        return list(lists[0])
    if tables or not headings(layout, {name: name for name in document}):
        raise Problem(
            _("The JSON must be one list of objects, one for each entry, in the form that an export has.")
        )
    return [document]


def _keyed(layout: Layout, document: object) -> list[object]:
    """The entries of an object keyed by name, like `{"Adaga": {"grupo": "leve"}}`; else an empty list."""
    if not isinstance(document, dict) or not all(
        isinstance(item, dict | Unreadable) for item in document.values()
    ):
        return []
    if len(document) > MAX_ENTRIES:
        raise too_many_entries()
    items: list[object] = []
    for name, item in document.items():
        if isinstance(item, Unreadable):
            item = {NAME.alias: item}
        check_width(len(item))
        known = aliases(headings(layout, {each: each for each in item}).values())
        if item and all(isinstance(value, dict) for value in item.values()):
            return []
        items.append(item if NAME.alias in known else {NAME.alias: name} | item)
    return items

"""A whole campaign as versioned JSON. It holds no GMs, roles or channels, so it grants no rights."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.files.archive_format_1 import with_potions_in_bags
from bot.files.documents import is_json, parse
from bot.files.faults import Fault, complaint, label, refusal, too_many_entries
from bot.files.uploads import check_size, decode
from bot.i18n import _
from bot.models.archive import LISTS, MAX_ARCHIVE, MAX_CONTENT, Archive, ArchivedSheet, PackedEncounter
from bot.models.encounters import EncounterEntry
from bot.models.entries import MAX_ENTRIES, Entry, explain
from bot.models.sheets import MOST_COMPANIONS
from bot.problem import Problem
from rules.model.names import key

FORMAT = 2
MAX_FAULTS = 5000
MAX_CONTAINERS = MAX_CONTENT // 25
MAX_VALUES = MAX_CONTENT // 6
"""Bounds on the cost of parsing. The densest campaign, full of encounters, stores more than 25 bytes for each
list or object and more than 6 for each value."""

_STRINGS = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def write_archive(archive: Archive) -> bytes:
    """A campaign as JSON, one entry to a line and without defaults, so that it is legible and small."""
    head = {"format": FORMAT, "nome": archive.name, "preferencias": archive.preferences.model_dump()}
    # In bytes, because one emoji makes a string take four bytes for every character.
    parts = {name: _compact(value) for name, value in head.items()}
    for name, items in archive.lists().items():
        parts[name] = b"[%b]" % b",".join(b"\n" + _compact(item.compact()) for item in items)
    if archive.pictures:
        parts["imagens"] = json.dumps(archive.pictures, indent=0).encode()
    return b"{\n%b\n}\n" % b",\n".join(b'"%b": %b' % (name.encode(), part) for name, part in parts.items())


def _compact(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def read_archive(data: bytes) -> Archive:
    """Read a campaign's export of any release, or raise a `Problem` that names every fault."""
    document = _document(data)
    if any(isinstance(items := document.get(name), list) and len(items) > MAX_ENTRIES for name in LISTS):
        raise too_many_entries()
    try:
        archive = Archive.model_validate(document, by_name=False)
    except ValidationError as invalid:
        # Listing the errors of a file that is nothing but errors takes hundreds of megabytes.
        if invalid.error_count() > MAX_FAULTS:
            raise _not_an_archive() from None
        raise refusal([_fault(error) for error in invalid.errors()]) from None
    if faults := [*_entry_faults(archive), *_owner_faults(archive)]:
        raise refusal(faults)
    return with_potions_in_bags(archive) if document["format"] == 1 else archive


def _not_an_archive() -> Problem:
    return Problem(_("This is not a campaign export. Send the JSON file that `/campaign export` gives."))


def _document(data: bytes) -> dict[str, Any]:
    check_size(data, MAX_ARCHIVE)
    try:
        text = decode(data)
    except Problem:
        raise _not_an_archive() from None
    document = parse(text, _packed) if is_json(text) and _is_cheap_to_parse(text) else None
    if not isinstance(document, dict) or type(version := document.get("format")) is not int:
        raise _not_an_archive()
    if version > FORMAT:
        raise Problem(
            _(
                "This export is in format {found}, newer than the format {known} that I read. "
                "Ask whoever hosts the bot to update it.",
                found=version,
                known=FORMAT,
            )
        )
    if version < 1 or not document.keys() & set(LISTS):
        raise _not_an_archive()
    return document


def _packed(found: dict[str, object]) -> object:
    """Pack a JSON object if it is a valid encounter. An invalid one stays, to be reported with its place."""
    if isinstance(found.get("grupos"), list):
        with suppress(ValidationError):
            return PackedEncounter.of(EncounterEntry.model_validate(found, by_name=False))
    return found


def _is_cheap_to_parse(text: str) -> bool:
    structure = _STRINGS.sub("", text)
    containers = structure.count("[") + structure.count("{")
    return containers <= MAX_CONTAINERS and structure.count(",") <= MAX_VALUES


def _place(*path: str | int) -> str:
    steps = (_("item {position}", position=s + 1) if isinstance(s, int) else label(s) for s in path)
    return ", ".join(steps) or "JSON"


def _fault(error: ErrorDetails) -> Fault:
    place = _place(*error["loc"])
    match error["type"]:
        case "missing":
            return Fault(place, explain(error))
        case "extra_forbidden":
            return Fault(place, _("is not a key that I know; fix or remove it"))
        case "user_id":
            return Fault(place, complaint(error["input"], _("must be the id of a Discord user")))
        case _:
            return Fault(place, complaint(error["input"], explain(error)))


def _entry_faults(archive: Archive) -> Iterator[Fault]:
    """The faults among an archive's entries: repeated or built-in names, and then unknown references."""
    entries = [
        (_place(name, index), item.entry if isinstance(item, ArchivedSheet) else item)
        for name, items in archive.lists().items()
        for index, item in enumerate(items)
    ]
    seen: dict[tuple[type, str], str] = {}
    for place, entry in entries:
        first = seen.setdefault((type(entry), key(entry.name)), place)
        if isinstance(entry, Entry) and key(entry.name) in entry.built_in:
            yield Fault(
                place, complaint(entry.name, _("is a built-in weapon, and cannot be redefined; remove it"))
            )
        elif first != place:
            ending = _("repeats the name of {place}; rename or remove one", place=first)
            yield Fault(place, complaint(entry.name, ending))
    for place, entry in entries:
        if isinstance(entry, PackedEncounter):
            continue  # It may have been saved with a weapon, Trait or power that was deleted since.
        for kind, name in dict.fromkeys((kind, name) for _field, kind, name in entry.references()):
            if (kind, key(name)) not in seen and key(name) not in kind.built_in:
                yield Fault(place, complaint(name, _(kind.kind.not_in_file)))


def _owner_faults(archive: Archive) -> Iterator[Fault]:
    current: dict[int, int] = {}
    companions = Counter[int]()
    for index, sheet in enumerate(archive.sheets):
        if sheet.companion:
            companions[sheet.owner] += 1
            if companions[sheet.owner] > MOST_COMPANIONS:
                ending = _(
                    "is one companion too many; leave `companheiro` on at most {most} of its owner's sheets",
                    most=MOST_COMPANIONS,
                )
                yield Fault(_place("fichas", index), complaint(sheet.entry.name, ending))
        elif sheet.current and current.setdefault(sheet.owner, index) != index:
            ending = _("is its owner's second current sheet; leave `atual` on only one")
            yield Fault(_place("fichas", index), complaint(sheet.entry.name, ending))

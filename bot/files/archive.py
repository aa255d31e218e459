"""A whole campaign as versioned JSON. It holds no GMs, roles or channels, so it grants no rights."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer, ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError

from bot.files.documents import is_json, parse
from bot.files.faults import Fault, complaint, label, refusal, too_many_entries
from bot.files.uploads import check_size, decode
from bot.i18n import _
from bot.models.compendium import BUILT_IN
from bot.models.entries import (
    MAX_ENTRIES,
    Amount,
    CreatureEntry,
    Document,
    Entry,
    Name,
    Preferences,
    SheetEntry,
    TraitEntry,
    WeaponEntry,
    explain,
)
from bot.problem import Problem
from rules.names import key

FORMAT = 1
MAX_FAULTS = 5000

_LISTS = ("armas", "bestiario", "tracos", "fichas", "armas_removidas", "tracos_removidos")


def _user_id(value: object) -> int:
    if isinstance(value, int | str) and re.fullmatch("[0-9]{1,19}", str(value)) and 0 < int(value) < 2**63:
        return int(value)
    raise PydanticCustomError("user_id", "not a Discord user id")


# Written as a string, because many JSON tools round integers this large.
UserId = Annotated[int, BeforeValidator(_user_id), PlainSerializer(str, when_used="json")]


class ArchivedSheet(Document):
    model_config = ConfigDict(extra="ignore")

    entry: SheetEntry = Field(alias="ficha")
    owner: UserId = Field(alias="dono")
    hp: Amount | None = Field(None, alias="pv_atual")
    """None when unhurt."""
    current: bool = Field(False, alias="atual")


class Archive(Document):
    model_config = ConfigDict(extra="ignore")

    name: Name = Field(alias="nome")
    preferences: Preferences = Field(Preferences(), alias="preferencias")
    weapons: tuple[WeaponEntry, ...] = Field((), alias="armas")
    creatures: tuple[CreatureEntry, ...] = Field((), alias="bestiario")
    traits: tuple[TraitEntry, ...] = Field((), alias="tracos")
    sheets: tuple[ArchivedSheet, ...] = Field((), alias="fichas")
    retired_weapons: tuple[WeaponEntry, ...] = Field((), alias="armas_removidas")
    """Removed from the campaign, but still used by a sheet or a creature. So are `retired_traits`."""
    retired_traits: tuple[TraitEntry, ...] = Field((), alias="tracos_removidos")


def write_archive(archive: Archive) -> bytes:
    """One entry to a line and no defaults, to stay legible and under the limit of an upload."""
    document = archive.model_dump(mode="json", exclude_defaults=True)
    # A weapon's damage and range default to its group's, not to the fields' own defaults.
    for name, weapons in (("armas", archive.weapons), ("armas_removidas", archive.retired_weapons)):
        for item, weapon in zip(document.get(name, []), weapons, strict=True):
            item |= weapon.model_dump(mode="json", include={"damage", "range"})
    head = {"format": FORMAT, "nome": archive.name, "preferencias": archive.preferences.model_dump()}
    parts = [f'"{name}": {_compact(value)}' for name, value in head.items()]
    for name in _LISTS:
        items = ",".join(f"\n{_compact(item)}" for item in document.get(name, []))
        parts.append(f'"{name}": [{items}]')
    return ("{\n" + ",\n".join(parts) + "\n}\n").encode()


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def read_archive(data: bytes) -> Archive:
    """Read what `write_archive` wrote, or raise a `Problem` that names every fault."""
    document = _document(data)
    if any(isinstance(items := document.get(name), list) and len(items) > MAX_ENTRIES for name in _LISTS):
        raise too_many_entries()
    try:
        archive = Archive.model_validate(document, by_name=False)
    except ValidationError as invalid:
        # Listing the errors of a file that is nothing but errors takes hundreds of megabytes.
        if invalid.error_count() > MAX_FAULTS:
            raise _not_an_archive() from None
        raise refusal([_fault(error) for error in invalid.errors()]) from None
    if faults := [*_name_faults(archive), *_reference_faults(archive), *_owner_faults(archive)]:
        raise refusal(faults)
    return archive


def _not_an_archive() -> Problem:
    return Problem(_("This is not a campaign export. Send the JSON file that `/campaign export` gives."))


def _document(data: bytes) -> dict[str, Any]:
    check_size(data)
    try:
        text = decode(data)
    except Problem:
        raise _not_an_archive() from None
    document = parse(text) if is_json(text) else None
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
    if version != FORMAT or not document.keys() & set(_LISTS):
        raise _not_an_archive()
    return document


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


def _name_faults(archive: Archive) -> Iterator[Fault]:
    kinds: list[dict[str, Sequence[Entry]]] = [
        {"armas": archive.weapons, "armas_removidas": archive.retired_weapons},
        {"tracos": archive.traits, "tracos_removidos": archive.retired_traits},
        {"bestiario": archive.creatures},
        {"fichas": [sheet.entry for sheet in archive.sheets]},
    ]
    for lists in kinds:
        seen: dict[str, str] = {}
        for name, entries in lists.items():
            for index, entry in enumerate(entries):
                place = _place(name, index)
                first = seen.setdefault(key(entry.name), place)
                if isinstance(entry, WeaponEntry) and key(entry.name) in BUILT_IN:
                    ending = _("always exists and cannot be redefined; remove it")
                    yield Fault(place, complaint(entry.name, ending))
                elif first != place:
                    ending = _("repeats the name of {place}; rename or remove one", place=first)
                    yield Fault(place, complaint(entry.name, ending))


def _reference_faults(archive: Archive) -> Iterator[Fault]:
    weapons = BUILT_IN.keys() | {key(weapon.name) for weapon in archive.weapons + archive.retired_weapons}
    traits = {key(trait.name) for trait in archive.traits + archive.retired_traits}
    users: dict[str, Sequence[CreatureEntry | SheetEntry]] = {
        "bestiario": archive.creatures,
        "fichas": [sheet.entry for sheet in archive.sheets],
    }
    for name, entries in users.items():
        for index, entry in enumerate(entries):
            mastered = entry.mastered if isinstance(entry, SheetEntry) else ()
            for weapon in dict.fromkeys([entry.weapon, *mastered]):
                if weapon and key(weapon) not in weapons:
                    ending = _("is not among the file's weapons; add it or stop using it")
                    yield Fault(_place(name, index), complaint(weapon, ending))
            for trait in entry.traits:
                if key(trait) not in traits:
                    ending = _("is not among the file's traits; add it or stop using it")
                    yield Fault(_place(name, index), complaint(trait, ending))


def _owner_faults(archive: Archive) -> Iterator[Fault]:
    current: dict[int, int] = {}
    for index, sheet in enumerate(archive.sheets):
        if sheet.current and current.setdefault(sheet.owner, index) != index:
            ending = _("is its owner's second current sheet; leave `atual` on only one")
            yield Fault(_place("fichas", index), complaint(sheet.entry.name, ending))

"""Buttons and forms, and the payloads that their ids hold.

An id is `peleja:VERB:FIELD:...` and holds all that its handler needs, so it works after a restart. An id that
is no longer understood gets a private answer. When a payload's fields change their meaning, change its verb.
"""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, dataclass_transform

import discord
from discord import ButtonStyle
from pydantic import TypeAdapter, ValidationError

from bot.markup import clip, unmarked
from bot.ui.reply import Row

PREFIX = "peleja"
PER_ROW = 3
"""How many buttons fit the width of a phone."""
MOST_PER_ROW = MOST_ROWS = 5
"""Discord's limits on the buttons in a row and the rows in a message."""
LONGEST_ID = 100
COPY = "#copy"
"""The id suffix of a move's button that was copied onto another message.

The reply to such a button must not replace that message.
"""


@dataclass(slots=True)
class Button:
    """A button as plain data. Rows are cached and shared, whereas a discord.py item belongs to one view."""

    label: str
    custom_id: str
    style: ButtonStyle
    disabled: bool = False

    def to_item(self) -> discord.ui.Button[Any]:
        return discord.ui.Button(
            label=self.label, custom_id=self.custom_id, style=self.style, disabled=self.disabled
        )


_BY_VERB: dict[str, type["Payload"]] = {}


def _id_field(value: object) -> str:
    if type(value) is tuple:
        return ":".join(map(str, value))
    return "" if value is None else str(int(value) if type(value) is bool else value)


@dataclass_transform(frozen_default=True)
class Payload:
    """The data in a button's or a form's id.

    A subclass is a frozen dataclass of integers, booleans, enums and strings without `:` or `#`. Its last
    field may be a tuple, which receives all the values chosen in a select menu.
    """

    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str = "") -> None:
        dataclass(frozen=True)(cls)
        if verb:
            assert verb not in _BY_VERB, f"two payloads have the verb {verb}"
            cls.verb, _BY_VERB[verb] = verb, cls

    def __str__(self) -> str:
        return ":".join([self.verb, *map(_id_field, vars(self).values())]).rstrip(":")

    @property
    def custom_id(self) -> str:
        return f"{PREFIX}:{self}"


class FightButton(Payload):
    """The payload of a button that works only while its fight is the channel's latest."""

    fight: int


def payload_classes() -> list[type[Payload]]:
    """Every declared payload that has a verb."""
    return list(_BY_VERB.values())


def parse(custom_id: str, picked: Sequence[str] = ()) -> Payload | None:
    """Parse the payload in an id, or return None if it is invalid.

    `picked` holds the values chosen in a select menu, which are read as if they were appended to the id.
    """
    match ":".join((custom_id.partition("#")[0], *picked)).split(":"):
        case [prefix, verb, *parts] if prefix == PREFIX and verb in _BY_VERB:
            names, adapter = _parser(verb)
            given: dict[str, object] = {n: p for n, p in zip(names, parts, strict=False) if p}
            if names and getattr(_BY_VERB[verb], names[-1], None) == ():
                given[names[-1]] = parts[len(names) - 1 :]
            try:
                return adapter.validate_python(given)
            except ValidationError:
                return None
    return None


@cache
def _parser(verb: str) -> tuple[tuple[str, ...], TypeAdapter[Payload]]:
    kind: Any = _BY_VERB[verb]
    return kind.__match_args__, TypeAdapter(kind)


def button(label: str, payload: Payload, *, lit: bool = False, danger: bool = False) -> Button:
    """Make a button that carries `payload`. It is red with `danger`, blue with `lit`, and otherwise grey."""
    style = ButtonStyle.danger if danger else ButtonStyle.primary if lit else ButtonStyle.secondary
    return Button(clip(unmarked(label), 80), payload.custom_id, style)


def in_rows(items: Row, width: int = PER_ROW) -> list[Row]:
    return [items[start : start + width] for start in range(0, len(items), width)]


def form(title: str, payload: Payload, *fields: discord.ui.Item[Any]) -> discord.ui.Modal:
    """Build a form. Its handler gets each field's value as a keyword named by the field's `custom_id`.

    The form's id ends with a checksum of its contents, because a phone may show whatever it first saw under
    an id.
    """
    modal = discord.ui.Modal(title=clip(unmarked(title), 45), custom_id=payload.custom_id)
    for field in fields:
        modal.add_item(field)
    contents = zlib.crc32(json.dumps(modal.to_dict()).encode())
    modal.custom_id = f"{payload.custom_id}#{contents:08x}"[:LONGEST_ID]
    # Submissions are routed by their ids. discord.py does not store a stopped modal, so nothing leaks.
    modal.stop()
    return modal

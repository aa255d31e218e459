"""Buttons and pickers.

A component's id is `peleja:VERB:NUMBER:...` and holds all that its handler needs, so it works after a
restart. Old messages keep their ids for ever: never change a verb's numbers, add a new verb.
"""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import discord
from discord import ButtonStyle

from bot.i18n import _
from bot.ui.markup import clip
from bot.ui.reply import Reply, Row
from rules.dice import Mode
from rules.names import key

PER_ROW = 3
"""What fits a phone."""
MOST_BUTTONS = 12
MOST_OPTIONS = 25
MOST_SELECTS = 5


class Verb(StrEnum):
    """Beside each verb, its numbers. `[x]` is what a picker adds."""

    OPEN = "open"
    JOIN = "join"  # fight [weapon]
    ATTACK = "attack"  # fight
    STRIKE = "strike"  # fight, actor, manner, extra, weapon [target]
    FOCUS = "focus"  # fight
    DODGE = "dodge"  # fight
    COVER = "cover"  # fight
    DISTRACT = "distract"  # fight [target]
    MOVE = "move"  # fight
    APPROACH = "approach"  # fight, actor, manner [target]
    MORE = "more"  # fight
    DRAW = "draw"  # fight [weapon]
    SHEATHE = "sheathe"  # fight
    ABILITY = "ability"  # fight
    IMPROVISE = "improvise"  # fight
    NEXT = "next"  # fight, turn
    VOLLEY = "volley"  # fight
    UNDO = "undo"  # fight, version
    REWARD = "reward"  # fight, version, hit
    SCREEN = "screen"  # fight, page
    END = "end"  # fight [ending]
    LOG = "log"  # fight, page
    LIST = "list"  # campaign, kind, page
    EXPORT_CAMPAIGN = "export"  # campaign
    DELETE_CAMPAIGN = "delete"  # campaign
    CONFIDE = "confide"
    PEEK = "peek"  # fight, message
    FORGET_ME = "forget-me"
    FORGET_SERVER = "forget-server"


@dataclass(frozen=True)
class Manner:
    """How an Action was asked for, packed into one number of a picker's id."""

    mode: Mode = Mode.NORMAL
    free: bool = False
    ignore_cover: bool = False
    named: bool = False
    """The actor was named, so a GM may act for them."""

    def pack(self) -> int:
        return list(Mode).index(self.mode) << 3 | self.free << 2 | self.ignore_cover << 1 | self.named

    @classmethod
    def unpack(cls, packed: int) -> "Manner":
        return cls(list(Mode)[packed >> 3], bool(packed & 4), bool(packed & 2), bool(packed & 1))


def code_of(name: str) -> int:
    """A name as a number that fits in an id. Never 0, which stands for none."""
    return zlib.crc32(key(name).encode()) + 1


def custom_id(verb: Verb, *numbers: int) -> str:
    return ":".join(("peleja", verb, *map(str, numbers)))


def parse(identifier: str, picked: Sequence[str]) -> tuple[Verb, list[int]] | None:
    """The verb and the numbers of a press, a select's pick last; None if they are not ours."""
    try:
        prefix, verb, *numbers = identifier.partition("#")[0].split(":")
        return (Verb(verb), [int(number) for number in (*numbers, *picked)]) if prefix == "peleja" else None
    except ValueError:
        return None


def button(
    label: str, verb: Verb, *numbers: int, style: ButtonStyle = ButtonStyle.secondary, disabled: bool = False
) -> discord.ui.Button[Any]:
    return discord.ui.Button(
        label=clip(label, 80), custom_id=custom_id(verb, *numbers), style=style, disabled=disabled
    )


def in_rows(items: Sequence[discord.ui.Item[Any]]) -> list[Row]:
    return [items[start : start + PER_ROW] for start in range(0, len(items), PER_ROW)]


def picker(
    prompt: str, options: Sequence[tuple[str, int]], verb: Verb, *numbers: int, lit: Collection[int] = ()
) -> Reply:
    """A private choice: buttons, which take one tap, or selects when there are too many for that."""
    if len(options) <= MOST_BUTTONS:
        styles = {
            value: ButtonStyle.primary if value in lit else ButtonStyle.secondary for _label, value in options
        }
        rows = in_rows(
            [button(label, verb, *numbers, value, style=styles[value]) for label, value in options]
        )
        return Reply(prompt, rows=rows, private=True)
    pages = [options[start : start + MOST_OPTIONS] for start in range(0, len(options), MOST_OPTIONS)]
    selects = [
        discord.ui.Select[Any](
            custom_id=f"{custom_id(verb, *numbers)}#{index}",
            placeholder=clip(f"{page[0][0]} … {page[-1][0]}", 150),
            options=[discord.SelectOption(label=clip(label, 100), value=str(value)) for label, value in page],
        )
        for index, page in enumerate(pages[:MOST_SELECTS])
    ]
    rest = "\n-# " + _("There are more: type the name in the command.") if len(pages) > MOST_SELECTS else ""
    return Reply(prompt + rest, rows=[[select] for select in selects], private=True)


def paged(title: str, text: str, page: int, pages: int, verb: Verb, *numbers: int) -> Reply:
    """One private page, counted from 0, with buttons that turn it in place."""
    embed = discord.Embed(title=clip(title, 256), description=text)
    if pages <= 1:
        return Reply(embed=embed, private=True, in_place=True)
    embed.set_footer(text=_("Page {page} of {pages}", page=page + 1, pages=pages))
    back = button(_("◀ Back"), verb, *numbers, page - 1, disabled=page == 0)
    forward = button(_("Forward ▶"), verb, *numbers, page + 1, disabled=page == pages - 1)
    return Reply(embed=embed, rows=[[back, forward]], private=True, in_place=True)


def leaf(title: str, pages: Sequence[str], page: int, verb: Verb, *numbers: int) -> Reply:
    """Like `paged`, given every page; one past the end gives the last."""
    page = max(0, min(page, len(pages) - 1))
    return paged(title, pages[page] if pages else _("Nothing here yet."), page, len(pages), verb, *numbers)

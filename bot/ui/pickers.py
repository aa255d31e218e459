"""Pickers: private messages that offer a choice with buttons or selects, so that nothing has to be typed."""

from collections.abc import Collection, Sequence
from typing import Any

import discord

from bot.i18n import _
from bot.markup import bold, clip, unmarked
from bot.ui.components import PREFIX, Button, Payload, button, in_rows
from bot.ui.reply import Pressed, Reply, Row

MOST_BUTTONS = 12
MOST_OPTIONS = 25
MOST_SELECTS = 5


def picker(prompt: str, options: Sequence[tuple[str, Payload]], lit: Collection[Payload] = ()) -> Reply:
    """Offer the options as buttons, which take one tap, or as selects if there are too many for buttons."""
    if len(options) <= MOST_BUTTONS:
        return question(
            prompt, in_rows([button(label, payload, lit=payload in lit) for label, payload in options])
        )
    rows = selects(options)
    rest = "\n-# " + _("There are more: type the name in the command.") if len(rows) > MOST_SELECTS else ""
    return question(prompt + rest, rows[:MOST_SELECTS])


def question(prompt: str, rows: Sequence[Row]) -> Reply:
    """Make a private prompt with components, which are removed when play moves on.

    If it answers a button on a private message, it replaces that message.
    """
    return Reply(prompt, rows=rows, private=True, pressed=Pressed.REPLACED, spent_rows=())


def as_select(buttons: Sequence[Button], placeholder: str) -> list[Row]:
    """Turn buttons into a select whose options do what the buttons do."""
    return selects([(each.label, each.custom_id.removeprefix(f"{PREFIX}:")) for each in buttons], placeholder)


def selects(options: Sequence[tuple[str, Payload | str]], placeholder: str = "") -> list[Row]:
    """Make select menus for the options, one menu a row, with up to `MOST_OPTIONS` in each."""
    pages = [options[start : start + MOST_OPTIONS] for start in range(0, len(options), MOST_OPTIONS)]
    return [
        [
            discord.ui.Select[Any](
                custom_id=f"{PREFIX}#{index}",
                placeholder=clip(
                    unmarked(placeholder or " … ".join(page[end][0].split(" · ")[0] for end in (0, -1))), 150
                ),
                options=[
                    discord.SelectOption(label=clip(unmarked(label), 100), value=str(payload))
                    for label, payload in page
                ],
            )
        ]
        for index, page in enumerate(pages)
    ]


def confirm_deletion(name: str, confirmation: Payload) -> Reply:
    text = _("You typed only part of a name. Delete {name}?", name=bold(name))
    return Reply(text, rows=[[button(_("Delete"), confirmation, danger=True)]], private=True)

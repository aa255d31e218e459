"""A private choice that takes the place of typing."""

from collections.abc import Collection, Sequence
from typing import Any

import discord

from bot.i18n import _
from bot.ui.components import PREFIX, Payload, button, in_rows
from bot.ui.markup import bold, clip, unmarked
from bot.ui.reply import Reply

MOST_BUTTONS = 12
MOST_OPTIONS = 25
MOST_SELECTS = 5


def picker(prompt: str, options: Sequence[tuple[str, Payload]], lit: Collection[Payload] = ()) -> Reply:
    """Buttons, which take one tap, or selects when there are too many for that."""
    if len(options) <= MOST_BUTTONS:
        buttons = [button(label, payload, lit=payload in lit) for label, payload in options]
        return Reply(prompt, rows=in_rows(buttons), private=True)
    pages = [options[start : start + MOST_OPTIONS] for start in range(0, len(options), MOST_OPTIONS)]
    selects = [
        discord.ui.Select[Any](
            custom_id=f"{PREFIX}#{index}",
            placeholder=clip(unmarked(f"{page[0][0]} … {page[-1][0]}"), 150),
            options=[
                discord.SelectOption(label=clip(unmarked(label), 100), value=str(payload))
                for label, payload in page
            ],
        )
        for index, page in enumerate(pages[:MOST_SELECTS])
    ]
    rest = "\n-# " + _("There are more: type the name in the command.") if len(pages) > MOST_SELECTS else ""
    return Reply(prompt + rest, rows=[[select] for select in selects], private=True)


def confirm_deletion(name: str, confirmation: Payload) -> Reply:
    text = _("You typed only part of a name. Delete {name}?", name=bold(name))
    return Reply(text, rows=[[button(_("Delete"), confirmation, danger=True)]], private=True)

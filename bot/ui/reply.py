"""A message, ready to send."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.ui.markup import unmarked

Row = Sequence[discord.ui.Item[Any]]

EMBED_TEXT = 4000
"""An embed's description holds 4,096 characters."""


@dataclass(slots=True)
class Reply:
    text: str = ""
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    files: dict[str, bytes] = field(default_factory=dict)
    alt_text: str | None = None
    """Describes the attached picture."""
    private: bool = False
    in_place: bool = False
    """In answer to a button of a private message, it replaces that message."""
    pings: Sequence[int] = ()
    """The only users whom the message may notify."""
    aside: "Reply | None" = None
    """A private message for the caller, sent after this one."""

    def arguments(self, *, editing: bool = False) -> dict[str, Any]:
        """Keywords for discord.py's `send` and `edit` methods. A file can be sent once, so call this anew."""
        mentions = discord.AllowedMentions.none()
        if self.pings:
            mentions.users = [discord.Object(user) for user in self.pings]
        given: dict[str, Any] = {"content": self.text or None, "allowed_mentions": mentions}
        optional = {
            "embed": self.embed,
            "view": self._view(),
            "attachments" if editing else "files": [self._file(*named) for named in self.files.items()],
        }
        return given | {name: value for name, value in optional.items() if editing or value}

    def _view(self) -> discord.ui.View | None:
        if not self.rows:
            return None
        view = discord.ui.View(timeout=None)
        for index, row in enumerate(self.rows):
            for item in row:
                item.row = index
                view.add_item(item)
        # Presses are routed by their ids. discord.py does not store a stopped view, so nothing leaks.
        view.stop()
        return view

    def _file(self, name: str, data: bytes) -> discord.File:
        alt_text = self.alt_text and name.endswith(".png") and unmarked(self.alt_text)
        return discord.File(io.BytesIO(data), name, description=alt_text or None)

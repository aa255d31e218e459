"""A message, ready to send."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import discord

Row = Sequence[discord.ui.Item[Any]]


@dataclass(slots=True)
class Reply:
    text: str = ""
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    files: dict[str, bytes] = field(default_factory=dict)
    alt_text: str | None = None
    """Describes the attached picture."""
    private: bool = False
    pings: Sequence[int] = ()
    """The only users whom the message may notify."""
    aside: "Reply | None" = None
    """A private message for the caller, sent after this one."""

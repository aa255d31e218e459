"""`Reply`: a message's content and how to deliver it, and its conversion to discord.py's arguments."""

import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

import discord

from bot.i18n import _
from bot.markup import clip, unmarked
from bot.ui.decorations import decorated

logger = logging.getLogger(__name__)


class Part(Protocol):
    """A component as plain data. Unlike a discord.py item, it can be used in many messages."""

    def to_item(self) -> discord.ui.Item[Any]: ...


Row = Sequence[Part | discord.ui.Item[Any]]

CONTENT = 2000
"""Discord's limit on a message's `content`, in characters."""
_DESCRIPTION = 4096
EMBED_TEXT = 4000
"""The most characters that views put in an embed's description. It leaves room for one more line."""


class Picture(NamedTuple):
    name: str
    data: bytes
    alt_text: str


class Pressed(Enum):
    """What a reply does to a private message whose button it answers."""

    USUAL = auto()
    """A private reply leaves it. A public reply is posted separately, and a receipt replaces it."""
    REPLACED = auto()
    """The reply takes its place."""
    KEPT = auto()
    """It stays, even when the reply is posted separately."""
    ANSWERED = auto()
    """A public reply answers it directly, and is not posted separately."""

    @classmethod
    def replaced_if(cls, condition: bool) -> "Pressed":
        return cls.REPLACED if condition else cls.USUAL


@dataclass(slots=True)
class Reply:
    text: str = ""
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    files: dict[str, bytes] = field(default_factory=dict)
    picture: Callable[[], Awaitable[Picture | None]] | Picture | None = None
    """The embed's image, or a function that draws it. Drawing is slow, so `draw` runs after the commit."""
    private: bool = False
    pressed: Pressed = Pressed.USUAL
    pings: Sequence[int] = ()
    """The only users whom the message may notify."""
    aside: "Reply | None" = None
    """A private message for the caller, sent with this one."""
    discreet: bool = False
    """Whether to post this public reply as a separate message, and not as the command's response.

    Anyone can read the options of a command that has a public response.
    """
    receipt: str = ""
    """The caller's private confirmation when this reply is posted separately. The default says "Done"."""
    spent_rows: Sequence[Row] | None = None
    """The rows to leave on a picker, or on a message with copied moves, once play has moved on."""
    wants_moves: bool = False
    """Whether this public reply gets a copy of the next moves, since it pushes the live message up."""
    keeps_text: bool = False
    """Whether an edit with this reply leaves the message's `content` as it is."""
    revision: int = 0
    """If above 0, the reply replaces the pressed public message, unless that shows a higher revision."""

    def keeping_pressed(self) -> "Reply":
        """Copy this reply so that no receipt replaces the pressed message, for a screen that stays open."""
        return replace(self, pressed=Pressed.KEPT) if self.pressed is Pressed.USUAL else self

    def revising(self, revision: int) -> "Reply":
        """Copy this reply as an update of the public message whose button was pressed."""
        return replace(self, revision=revision)

    @property
    def upload_size(self) -> int:
        """The bytes of the files and of the picture, once that is drawn."""
        picture = self.picture.data if isinstance(self.picture, Picture) else b""
        return len(picture) + sum(map(len, self.files.values()))

    async def draw(self) -> None:
        """Draw the picture, if that is still to do. If it fails, the message goes without one."""
        if callable(drawing := self.picture):
            self.picture = None
            try:
                self.picture = await drawing()
            except Exception:
                logger.exception("A picture could not be drawn")

    def arguments(self, *, editing: bool = False) -> dict[str, Any]:
        """Build the keywords for discord.py's `send` and `edit` methods.

        Call it again for each request, because a file can be sent only once. Text past Discord's limits is
        cut, since Discord would refuse the whole message.
        """
        given: dict[str, Any] = {
            "content": decorated(clip(self.text, CONTENT), CONTENT) or None,
            "allowed_mentions": allowing(self.pings),
        }
        if self.embed is not None and (description := self.embed.description):
            self.embed.description = decorated(clip(description, _DESCRIPTION), EMBED_TEXT)
        files = [_Upload(io.BytesIO(data), name) for name, data in self.files.items()]
        embed = self.embed
        if isinstance(picture := self.picture, Picture):
            files.insert(
                0, _Upload(io.BytesIO(picture.data), picture.name, description=unmarked(picture.alt_text))
            )
            embed = embed and _with_image(embed, picture)
        if editing and self.keeps_text:
            del given["content"]
        parts: dict[str, object] = {"embed": embed, "view": view_of(self.rows)}
        if editing:
            return given | parts | {"attachments": files}
        parts |= {"files": files or None, "silent": not (self.pings or self.private)}
        return given | {name: part for name, part in parts.items() if part is not None}

    def acknowledgement(self) -> "Reply":
        """Build the caller's private confirmation, for when this reply is posted separately.

        It replaces the picker that was used, if there was one.
        """
        aside = self.aside or Reply()
        text = f"{self.receipt or '-# ✓ ' + _('Done.')}\n{aside.text}".strip()
        return Reply(
            text, aside.embed, aside.rows, aside.files, aside.picture, private=True, pressed=Pressed.REPLACED
        )


def _with_image(embed: discord.Embed, picture: Picture) -> discord.Embed:
    """Copy an embed with the picture as its image. An embed hides its file's alt text, so it gets its own."""
    image = {"url": f"attachment://{picture.name}", "description": unmarked(picture.alt_text)}
    return discord.Embed.from_dict({**embed.to_dict(), "image": image})


class _Upload(discord.File):
    """A file in memory that is freed as soon as it has been sent."""

    def close(self) -> None:
        """Do nothing. discord.py's version leaves the buffer holding its own method, a reference cycle."""


def view_of(rows: Sequence[Row]) -> discord.ui.View | None:
    """The rows as a view, stopped so that discord.py does not store it. Presses are routed by their ids."""
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for part in row:
            item = part if isinstance(part, discord.ui.Item) else part.to_item()
            item.row = number
            if isinstance(item, discord.ui.Select):
                # Discord refuses a select that is required and may also be left empty.
                item.required = item.min_values > 0
            view.add_item(item)
    view.stop()
    return view


def allowing(pings: Sequence[int]) -> discord.AllowedMentions:
    mentions = discord.AllowedMentions.none()
    if pings:
        mentions.users = [discord.Object(user) for user in pings]
    return mentions

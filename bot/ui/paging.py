"""Showing text that may be longer than a message, either in pages or with the full text attached."""

from collections.abc import Callable, Iterable, Sequence

import discord

from bot.i18n import _
from bot.markup import as_markdown, clip, paginate, unmarked
from bot.ui.components import Payload, button
from bot.ui.reply import EMBED_TEXT, Pressed, Reply

NEUTRAL = discord.Colour(0x5B7FA6)
ROOM_FOR_CLOSING = 900


def card(
    lines: Sequence[str],
    closing: str = "",
    colour: discord.Colour = NEUTRAL,
    *,
    private: bool = False,
    room: int = EMBED_TEXT - ROOM_FOR_CLOSING,
) -> Reply:
    """Make a reply that shows lines in an embed, followed by `closing`, which is always shown.

    If the lines exceed `room` characters, the embed shows the first ones and a file has them all.
    """
    pages = paginate(lines, min(room, EMBED_TEXT - len(closing)))
    rest = "\n" + _("… the rest is in the attached file.") if len(pages) > 1 else ""
    text = "".join(pages[:1]) + rest + (f"\n\n{closing}" if closing else "")
    files = {"peleja.md": as_markdown(lines).encode()} if rest else {}
    return Reply(embed=discord.Embed(description=text.strip(), colour=colour), files=files, private=private)


def one_page(title: str, text: str, page: int, pages: int, turn_to: Callable[[int], Payload]) -> Reply:
    """Make a private reply that shows one page, counted from 0, with buttons for the previous and next."""
    embed = discord.Embed(title=clip(unmarked(title), 256), description=text)
    if pages <= 1:
        return Reply(embed=embed, private=True, pressed=Pressed.REPLACED)
    embed.set_footer(text=_("Page {page} of {pages}", page=page + 1, pages=pages))
    back, forward = button(_("◀ Back"), turn_to(page - 1)), button(_("Forward ▶"), turn_to(page + 1))
    back.disabled, forward.disabled = page == 0, page == pages - 1
    return Reply(embed=embed, rows=[[back, forward]], private=True, pressed=Pressed.REPLACED)


def page_of(title: str, lines: Iterable[str], page: int, turn_to: Callable[[int], Payload]) -> Reply:
    """Split lines into pages and show one, as `one_page` does. A page past the end gives the last."""
    pages = paginate(lines, EMBED_TEXT // 2) or [_("Nothing here yet.")]
    page = max(0, min(page, len(pages) - 1))
    return one_page(title, pages[page], page, len(pages), turn_to)

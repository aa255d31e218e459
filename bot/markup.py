"""Escaping users' text for Discord's Markdown, and cutting text to Discord's size limits."""

import re
from collections.abc import Iterable
from functools import lru_cache

TAG = re.compile(r"<(?:(@[!&]?|#)|a?(:\w{2,32}:))[0-9]{1,20}>", re.ASCII)
"""Matches a mention or a custom emoji in a message's raw text."""

_ACTIVE = re.compile(rf"(?P<tag>{TAG.pattern})|[\\*_~|`\[\]<>#]|^[-+]|(?<=^\d)\.", re.MULTILINE | re.ASCII)
_ANY_MARK = re.compile(r"[\\*_~|`\[\]<>#@+.-]")
_MASS_MENTION = re.compile(r"@(?=everyone|here)")
_CUT_TAG = re.compile(r"<(?:[@#][!&]?|a?:\w*:?)[0-9]*$")


def plain(text: str) -> str:
    """Escape text so that Discord shows it as typed, with no formatting or masked link.

    Mentions and custom emojis are not escaped, so Discord still renders them. `Reply` keeps those mentions
    from notifying anyone.
    """
    if not _ANY_MARK.search(text):
        return text
    return _MASS_MENTION.sub("@\u200b", _ACTIVE.sub(lambda found: found["tag"] or "\\" + found[0], text))


def as_typed(escaped: str) -> str:
    """Undo the escaping that `plain` did."""
    return re.sub(r"\\(.)|\u200b", r"\1", escaped)


def unmarked(text: str) -> str:
    """Shorten mentions and custom emojis for a label, title or file, where they would show as raw ids."""
    return TAG.sub(lambda tag: tag[2] or f"{tag[1][0]}…", text) if "<" in text else text


@lru_cache(maxsize=512)
def bold(text: str) -> str:
    return f"**{plain(text)}**"


def clip(text: str, size: int) -> str:
    """Cut text to at most `size` characters, with an ellipsis, and never inside a mention or custom emoji."""
    return text if len(text) <= size else _CUT_TAG.sub("", text[: size - 1]) + "…"


def listed(names: Iterable[str], most: int = 10) -> str:
    """Join names in bold with commas. After the first `most`, the rest are shown as a count: `(+3)`."""
    names = list(names)
    rest = f" (+{len(names) - most})" if len(names) > most else ""
    return ", ".join(map(bold, names[:most])) + rest


def joined(names: Iterable[str], size: int = 500) -> str:
    """Escape names, join them with commas, and cut the result to `size` characters."""
    return clip(", ".join(map(plain, names)), size)


def paginate(lines: Iterable[str], size: int) -> list[str]:
    """Group lines into pages of at most `size` characters. A line longer than a page is cut."""
    pages: list[str] = []
    for line in lines:
        if pages and len(pages[-1]) + 1 + len(line) <= size:
            pages[-1] += "\n" + line
        else:
            pages.append(clip(line, size))
    return pages


def lines_of(texts: Iterable[str]) -> list[str]:
    return [line for text in texts for line in text.split("\n")]


def struck(texts: Iterable[str]) -> list[str]:
    """Split texts into lines and strike each one through. Small print (`-# `) stays small."""
    return [f"-# ~~{line[3:]}~~" if line.startswith("-# ") else f"~~{line}~~" for line in lines_of(texts)]


def as_markdown(texts: Iterable[str]) -> str:
    """Convert Discord's Markdown to standard Markdown: small print becomes italics, and line breaks stay."""
    lines = [f"_{line[3:]}_" if line.startswith("-# ") else line for line in lines_of(texts)]
    return unmarked("".join(f"{line}  \n" for line in lines))


def quote(description: str) -> str:
    return f"\n💬 {plain(description)}" if description else ""

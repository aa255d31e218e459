"""Users' text made inert in Discord's Markdown, and text cut to Discord's sizes."""

import re
from collections.abc import Iterable

_ACTIVE = re.compile(r"[\\*_~|`\[\]<>#]|^[-+]|(?<=^\d)\.", re.MULTILINE)
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")


def plain(text: str) -> str:
    """Text that shows as typed: no formatting, no masked link, no mention."""
    return _MENTION.sub("@\u200b", _ACTIVE.sub(r"\\\g<0>", text))


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def clip(text: str, size: int) -> str:
    return text if len(text) <= size else text[: size - 1] + "…"


def listed(names: Iterable[str], most: int = 10) -> str:
    """Names in bold, separated by commas; those past `most` are only counted."""
    names = list(names)
    rest = f" (+{len(names) - most})" if len(names) > most else ""
    return ", ".join(map(bold, names[:most])) + rest


def joined(names: Iterable[str], size: int = 500) -> str:
    """Names in plain type, separated by commas, and cut to `size`."""
    return clip(", ".join(map(plain, names)), size)


def paginate(lines: Iterable[str], size: int) -> list[str]:
    """Whole lines gathered into as few texts of at most `size` characters as possible."""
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
    return [f"-# ~~{line[3:]}~~" if line.startswith("-# ") else f"~~{line}~~" for line in lines_of(texts)]


def as_markdown(texts: Iterable[str]) -> str:
    """Discord's dialect as common Markdown, which has no small print and joins lines unless told not to."""
    lines = [f"_{line[3:]}_" if line.startswith("-# ") else line for line in lines_of(texts)]
    return "".join(f"{line}  \n" for line in lines)


def quote(description: str) -> str:
    return f"\n💬 {plain(description)}" if description else ""

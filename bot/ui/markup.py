"""Users' text made inert in Discord's Markdown, and text cut to Discord's sizes."""

import re
from collections.abc import Iterable
from functools import lru_cache

TAG = re.compile(r"<(?:(@[!&]?|#)|a?(:\w{2,32}:))[0-9]{1,20}>", re.ASCII)
"""A mention or a custom emoji, as a client writes it."""

_ACTIVE = re.compile(rf"(?P<tag>{TAG.pattern})|[\\*_~|`\[\]<>#]|^[-+]|(?<=^\d)\.", re.MULTILINE | re.ASCII)
_ANY_MARK = re.compile(r"[\\*_~|`\[\]<>#@+.-]")
_MASS_MENTION = re.compile(r"@(?=everyone|here)")
_CUT_TAG = re.compile(r"<(?:[@#][!&]?|a?:\w*:?)[0-9]*$")


def plain(text: str) -> str:
    """Text that shows as typed, with no formatting or masked link. A tag is drawn, and `Reply` mutes it."""
    if not _ANY_MARK.search(text):
        return text
    return _MASS_MENTION.sub("@\u200b", _ACTIVE.sub(lambda found: found["tag"] or "\\" + found[0], text))


def as_typed(escaped: str) -> str:
    """The text that `plain` was given."""
    return re.sub(r"\\(.)|\u200b", r"\1", escaped)


def unmarked(text: str) -> str:
    """For where Discord draws no tag, such as a label, a title or a file: it would show as a raw id."""
    return TAG.sub(lambda tag: tag[2] or f"{tag[1][0]}…", text) if "<" in text else text


@lru_cache(maxsize=512)
def bold(text: str) -> str:
    return f"**{plain(text)}**"


def clip(text: str, size: int) -> str:
    return text if len(text) <= size else _CUT_TAG.sub("", text[: size - 1]) + "…"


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
    return unmarked("".join(f"{line}  \n" for line in lines))


def quote(description: str) -> str:
    return f"\n💬 {plain(description)}" if description else ""

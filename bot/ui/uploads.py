"""Uploaded maps and portraits, fetched for a reply after its transaction has ended."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

from cachetools import TTLCache

from bot.ui.reply import Picture, Reply

Source = Callable[[Collection[str]], Awaitable[dict[str, bytes]]]

_KEPT_SECONDS = 15 * 60
_recent: TTLCache[str, bytes] = TTLCache(5 << 20, _KEPT_SECONDS, getsizeof=len)
"""Recently read pictures, by name. A name is a hash of the bytes, so an entry is never stale."""
_source: Source


def read_from(source: Source) -> None:
    """Set the function that reads stored pictures by name. The bot calls this once, as it starts."""
    global _source
    _source = source
    _recent.clear()


async def load(names: Collection[str]) -> dict[str, bytes]:
    """Read the pictures with these names. Any that have been deleted are left out."""
    found = {name: data for name in names if (data := _recent.get(name))}
    if missing := [name for name in names if name not in found]:
        found |= (read := await _source(missing))
        _recent.update(read)
    return found


def with_portrait(reply: Reply, name: str, alt_text: str) -> Reply:
    """Attach a stored portrait to a reply, if `name` is not empty."""
    if name:
        reply.picture = partial(_portrait, name, alt_text)
    return reply


async def _portrait(name: str, alt_text: str) -> Picture | None:
    data = (await load([name])).get(name)
    return Picture("retrato.webp", data, alt_text) if data else None

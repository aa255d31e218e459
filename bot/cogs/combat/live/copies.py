"""Copies of the next moves' buttons under other replies, and their removal once play has moved on.

Pickers are tracked here too, and lose their buttons in the same way.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache

from bot.cogs.combat.views import moves
from bot.interactions.context import Context, publicly
from bot.interactions.delivery.posting import Post, Poster, logging_failure
from bot.ui.components import COPY, MOST_ROWS, Button
from bot.ui.reply import Pressed, Reply, Row, view_of

CHANNELS = 4096
MOST_KEPT = 12
"""How many copies are tracked in a channel.

Older ones keep their buttons, which still work or are refused.
"""


def wants_moves(reply: Reply) -> bool:
    """Whether a reply should get a copy of the next moves.

    Pickers and live messages have their own buttons.
    """
    return reply.spent_rows is None and (reply.private or reply.wants_moves)


def add_moves(reply: Reply, ctx: Context) -> None:
    """Add a copy of the next moves under a reply's own buttons, if the message has room for them."""
    stored = ctx.latest
    if stored is None or not stored.is_open:
        return
    if reply.private:
        rows = moves.offered_to(stored, ctx.caller.user)
    else:
        with publicly(stored.campaign):
            rows = moves.next_moves(stored)
    if rows and len(reply.rows) + len(rows) <= MOST_ROWS:
        copied = [
            [replace(b, custom_id=b.custom_id + COPY) for b in row if isinstance(b, Button)] for row in rows
        ]
        reply.rows, reply.spent_rows = [*reply.rows, *copied], reply.rows


def add_alternatives(refusal: Reply, ctx: Context, pressed: str) -> None:
    """Add to a refusal the buttons that its caller can use instead. `pressed` is the refused button's id."""
    assert ctx.latest is not None
    offered = moves.after_refusal(ctx.latest, ctx.caller.user, is_gm=ctx.is_gm)
    refused = pressed.partition("#")[0]
    rows = [[b for b in row if isinstance(b, Button) and b.custom_id != refused] for row in offered]
    refusal.rows = [row for row in rows if row]
    if refusal.rows:
        refusal.spent_rows = ()
        refusal.pressed = Pressed.replaced_if(ctx.pressed_for is not None)


@dataclass(slots=True)
class _Copy:
    post: Post
    spent_rows: Sequence[Row]
    reader: int | None
    """The only user who sees the message, or None if it is public."""
    spent: bool = False


class Copies:
    """Tracks the messages that have copies of the next moves' buttons, and removes outdated copies."""

    def __init__(self, poster: Poster) -> None:
        self._poster = poster
        self._by_channel = LRUCache[int, dict[int, _Copy]](CHANNELS)

    def note(self, reply: Reply, post: Post, caller: int) -> None:
        """Start tracking a sent or edited message that has move buttons, or stop if it no longer has any."""
        if reply.spent_rows is None:
            self._by_channel.get(post.channel, {}).pop(post.message, None)
            return
        copies = self._by_channel.setdefault(post.channel, {})
        copies[post.message] = _Copy(post, reply.spent_rows, caller if post.private else None)
        if len(copies) > MOST_KEPT:
            del copies[min(copies)]

    def outdate(self, live: Post, mover: int | None) -> None:
        """Mark as spent the copies older than a new live message: the public ones, and the `mover`'s own."""
        for message, copy in self._by_channel.get(live.channel, {}).items():
            copy.spent |= message < live.message and copy.reader in (None, mover)

    async def retire(self, channel: int) -> None:
        """Remove the move buttons from a channel's spent copies.

        This is cosmetic, so it is not retried. An edit that has no interaction token is skipped when the
        request budget is low.
        """
        copies = self._by_channel.get(channel, {})
        for copy in [copies.pop(message) for message in list(copies) if copies[message].spent]:
            if copy.post.token or self._poster.has_spare_requests:
                with logging_failure("Outdated buttons were not removed"):
                    await self._poster.set_view(copy.post, view_of(copy.spent_rows))

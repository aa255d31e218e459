"""Posting and editing outside an answer: by an interaction's token while it lasts, and else by the channel.

A token needs no access to the channel, and is outside Discord's limit of 50 requests a second.
"""

import asyncio
import time
from collections.abc import AsyncIterator, MutableMapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache, TTLCache

from bot.hosting import metrics
from bot.ui.reply import Reply, allowing

TOKEN_SECONDS = 14 * 60
"""Of Discord's 15 minutes."""
REQUESTS_A_SECOND = 40
SPARE_SECONDS = 0.2
"""While the wait for a request is shorter, there are some to spare."""
TIMEOUT_SECONDS = 10
BARRED_SECONDS = 300
"""How long a channel that refused the bot is left alone. Refusals count towards a ban of the host."""
CHANNELS = 10_000

_EXPIRED = (10015, 50027)
_CLOSED = (10003, 50083, 160005)


class Barred(Exception):
    """No token reaches the message, and the bot cannot write in the channel."""


SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, Barred)


def surely_failed(error: Exception) -> bool:
    """Otherwise Discord may have done it, and only its response was lost."""
    if isinstance(error, discord.HTTPException):
        return error.status < 500
    return isinstance(error, Barred | aiohttp.ClientConnectorError)


@dataclass(slots=True)
class Token:
    hook: discord.Webhook
    expires: float = field(default_factory=lambda: time.monotonic() + TOKEN_SECONDS)

    def __bool__(self) -> bool:
        return time.monotonic() < self.expires

    @asynccontextmanager
    async def tried(self) -> AsyncIterator[discord.Webhook]:
        """If Discord says that it has expired, the block ends quietly."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                yield self.hook
        except discord.HTTPException as error:
            if error.code not in _EXPIRED:
                raise
            self.expires = 0


@dataclass(frozen=True, slots=True)
class Post:
    """A message of the bot's, and the token that reaches it."""

    channel: int
    message: int
    token: Token | None = None
    private: bool = False
    pings: Sequence[int] = ()
    """An edit has to allow them again, or the message stops mentioning them."""


class Poster:
    def __init__(self, client: discord.Client, share: float = 1) -> None:
        """`share` is this process's part of the bot's requests."""
        self._client = client
        self._interval = 1 / (REQUESTS_A_SECOND * share)
        self._next_turn = 0.0
        self._tokens = LRUCache[int, Token](CHANNELS)
        self._barred: MutableMapping[int, None] = TTLCache(CHANNELS, BARRED_SECONDS)

    @property
    def has_spare_requests(self) -> bool:
        return self._next_turn < time.monotonic() + SPARE_SECONDS

    def remember(self, channel: int, token: Token) -> None:
        """A follow-up is drawn as a reply to its token's first message, so that must be a public one."""
        self._tokens[channel] = token

    async def can_write(self, channel: int) -> bool:
        """Found by trying, since a private thread may refuse a bot whose permissions look complete."""
        self._barred.pop(channel, None)
        try:
            async with self._channel(channel) as place:
                await place.typing()
        except SEND_FAILURES as error:
            return not isinstance(error, Barred)
        return True

    async def send(self, channel: int, reply: Reply) -> Post:
        if token := self._tokens.get(channel):
            async with token.tried() as hook:
                sent: discord.Message = await hook.send(**reply.arguments(), wait=True)
                return Post(channel, sent.id, token, pings=reply.pings)
        async with self._channel(channel) as place:
            return Post(channel, (await place.send(**reply.arguments())).id, pings=reply.pings)

    async def edit(self, post: Post, reply: Reply) -> None:
        await self._edit(post, reply, None)

    async def set_view(self, post: Post, view: discord.ui.View | None) -> None:
        await self._edit(post, None, view)

    async def _edit(self, post: Post, reply: Reply | None, view: discord.ui.View | None) -> None:
        def changes() -> dict[str, Any]:
            return (
                reply.arguments(editing=True)
                if reply
                else {"view": view, "allowed_mentions": allowing(post.pings)}
            )

        if post.token:
            async with post.token.tried() as hook:
                await hook.edit_message(post.message, **changes())
                return
        if not post.private:
            async with self._channel(post.channel) as place:
                await place.get_partial_message(post.message).edit(**changes())

    @asynccontextmanager
    async def _channel(self, channel: int) -> AsyncIterator[discord.PartialMessageable]:
        if channel in self._barred:
            raise Barred
        now = time.monotonic()
        turn = max(now, self._next_turn)
        self._next_turn = turn + self._interval
        await asyncio.sleep(turn - now)
        metrics.meter.used_a_channel()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                yield self._client.get_partial_messageable(channel)
        except discord.HTTPException as error:
            if error.status == 403 or error.code in _CLOSED:
                self._barred[channel] = None
                raise Barred from error
            raise

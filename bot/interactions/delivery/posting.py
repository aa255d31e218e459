"""Posting and editing messages in the background, with an interaction's token or else through the channel.

A token is preferred: it needs no access to the channel, and is outside Discord's limit of 50 requests a
second.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator, MutableMapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import LRUCache, TTLCache

from bot.hosting import metrics
from bot.interactions.delivery.http_hooks import FollowUpsLimited, Unconfirmed, request_timeout
from bot.ui.reply import Reply, allowing

logger = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60
"""How long an interaction's token is used. Discord expires it after 15 minutes."""
REQUESTS_A_SECOND = 40
SPARE_SECONDS = 0.2
"""The longest wait for a channel request at which optional work is still done."""
BARRED_SECONDS = 300
"""How long the bot avoids a channel that refused it. Discord bans a host that gets too many refusals."""
CHANNELS = 10_000

ARCHIVED_THREAD = 50083
"""Discord's error code for an archived thread. It refuses edits, but a channel message reopens it."""
MALFORMED = 50035
"""Discord's error code for a message or form that breaks its rules, which is a bug in the bot."""
_EXPIRED = (10015, 50027)
_DELETED_OR_LOCKED = (10003, 160005)


class Barred(Exception):
    """The error for a message that cannot be sent: no token is usable, and the channel refuses the bot."""


SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, Barred)


def code_of(error: Exception) -> int | None:
    """Discord's error code, if the error has one."""
    return error.code if isinstance(error, discord.HTTPException) else None


def log_failure(consequence: str, error: Exception) -> None:
    """Log a failed request to Discord. A barred channel is logged as a warning only when it is barred."""
    usual = logging.DEBUG if isinstance(error, Barred) else logging.WARNING
    logger.log(logging.ERROR if code_of(error) == MALFORMED else usual, "%s: %r", consequence, error)


@contextmanager
def logging_failure(consequence: str) -> Iterator[None]:
    """Log a failed request to Discord in the block, and carry on after it."""
    try:
        yield
    except SEND_FAILURES as error:
        log_failure(consequence, error)


def surely_failed(error: Exception) -> bool:
    """Whether Discord certainly did not carry out the request. Otherwise only its response may be lost."""
    if isinstance(error, discord.HTTPException):
        return error.status < 500
    return isinstance(error, Barred | FollowUpsLimited | aiohttp.ClientConnectorError)


def worth_repeating(error: Exception) -> bool:
    """Whether background work should try a failed request again later.

    A follow-up that got a 5xx may have been posted, so it is repeated only after a 503: an outage.
    """
    if isinstance(error, Unconfirmed):
        return error.status == HTTPStatus.SERVICE_UNAVAILABLE
    return isinstance(error, OSError) or not surely_failed(error)


@dataclass(slots=True)
class InteractionToken:
    """An interaction's token, held as the webhook that posts and edits with it. It is false once expired."""

    hook: discord.Webhook
    expires: float = field(default_factory=lambda: time.monotonic() + TOKEN_SECONDS)

    def __bool__(self) -> bool:
        return time.monotonic() < self.expires

    @asynccontextmanager
    async def tried(self) -> AsyncIterator[discord.Webhook]:
        """Use the token's webhook. If Discord says that it has expired, the block ends with no error."""
        try:
            async with request_timeout():
                yield self.hook
        except discord.HTTPException as error:
            if error.code not in _EXPIRED:
                raise
            self.expires = 0


@dataclass(frozen=True, slots=True)
class Post:
    """A message that the bot sent, and the interaction token that can edit it."""

    channel: int
    message: int
    token: InteractionToken | None = None
    private: bool = False
    pings: Sequence[int] = ()
    """The users that the message mentions. An edit must allow them again, or the mentions are dropped."""


class Poster:
    """Posts and edits messages outside an interaction's reply, and paces the requests to channels."""

    def __init__(self, client: discord.Client, share: float = 1) -> None:
        """Create a poster that may use the fraction `share` of the bot's request budget."""
        self._client = client
        self._interval = 1 / (REQUESTS_A_SECOND * share)
        self._next_turn = 0.0
        self._tokens = LRUCache[int, InteractionToken](CHANNELS)
        self._barred: MutableMapping[int, None] = TTLCache(CHANNELS, BARRED_SECONDS)
        self._limited_until = LRUCache[int, float](CHANNELS)
        """When each channel that ran out of follow-ups may have them again."""
        self._posting = WeakValueDictionary[int, asyncio.Lock]()

    @property
    def has_spare_requests(self) -> bool:
        return self._next_turn < time.monotonic() + SPARE_SECONDS

    def remember(self, channel: int, token: InteractionToken) -> None:
        """Keep a token for later posts in its channel.

        Its first message must be public, because Discord shows each follow-up as a reply to that message.
        """
        self._tokens[channel] = token

    def unbar(self, channel: int) -> None:
        """Forget that a channel refused the bot, so that the next request is tried."""
        self._barred.pop(channel, None)

    async def can_write(self, channel: int) -> bool:
        """Whether the bot can write in a channel, tested by sending a typing indicator.

        Permissions are not enough: a private thread may refuse a bot that seems to have them all.
        """
        self.unbar(channel)
        try:
            async with self._channel(channel) as place:
                await place.typing()
        except SEND_FAILURES as error:
            log_failure("A channel could not be tested", error)
            return not isinstance(error, Barred)
        return True

    async def send(self, channel: int, reply: Reply, *, channel_first: bool = False) -> Post:
        """Post a message with the channel's latest token or, failing that, through the channel.

        `channel_first` reverses that order, for a message that nobody would know to ask for again: only a
        channel message can be repeated safely after a 5xx. If the channel refuses the bot and has also run
        out of follow-ups, this waits until it has some.
        """
        await reply.draw()
        # A channel's posts take turns, so that they keep their order and none spends its timeout in a queue.
        async with self._posting.setdefault(channel, asyncio.Lock()):
            return await self._send(channel, reply, channel_first)

    async def _send(self, channel: int, reply: Reply, channel_first: bool) -> Post:
        if channel_first:
            with suppress(Barred):
                return await self.send_through_channel(channel, reply)
        while True:
            if post := await self._send_with_token(channel, reply):
                return post
            try:
                return await self.send_through_channel(channel, reply)
            except Barred:
                wait = self._limited_until.get(channel, 0) - time.monotonic()
                if wait <= 0:
                    raise
            await asyncio.sleep(wait)

    async def send_through_channel(self, channel: int, reply: Reply) -> Post:
        async with self._channel(channel) as place:
            return Post(channel, (await place.send(**reply.arguments())).id, pings=reply.pings)

    async def _send_with_token(self, channel: int, reply: Reply) -> Post | None:
        """Post a follow-up with the channel's latest token. Return None if no token can post there now."""
        token = self._tokens.get(channel)
        if not token or self._limited_until.get(channel, 0) > time.monotonic():
            return None
        try:
            async with token.tried() as hook:
                sent: discord.Message = await hook.send(**reply.arguments(), wait=True)
                return Post(channel, sent.id, token, pings=reply.pings)
        except FollowUpsLimited as limit:
            log_failure(f"Channel {channel} ran out of follow-ups", limit)
            self._limited_until[channel] = time.monotonic() + limit.seconds
        except discord.HTTPException as error:
            if error.code != ARCHIVED_THREAD:
                raise
        return None

    async def edit(self, post: Post, reply: Reply) -> None:
        await reply.draw()
        await self._edit(post, reply, None)

    async def set_view(self, post: Post, view: discord.ui.View | None) -> None:
        await self._edit(post, None, view)

    async def _edit(self, post: Post, reply: Reply | None, view: discord.ui.View | None) -> None:
        def changes() -> dict[str, Any]:
            changed = reply.arguments(editing=True) if reply else {"view": view}
            return changed if "content" in changed else changed | {"allowed_mentions": allowing(post.pings)}

        if post.token:
            async with post.token.tried() as hook:
                await hook.edit_message(post.message, **changes())
                return
        if not post.private:
            async with self._channel(post.channel) as place:
                await place.get_partial_message(post.message).edit(**changes())

    async def delete(self, post: Post) -> None:
        if post.token:
            async with post.token.tried() as hook:
                await hook.delete_message(post.message)
                return
        async with self._channel(post.channel) as place:
            await place.get_partial_message(post.message).delete()

    @asynccontextmanager
    async def _channel(self, channel: int) -> AsyncIterator[discord.PartialMessageable]:
        """Make one request to a channel, within the budget. A refusal bars the channel for a while."""
        if channel in self._barred:
            raise Barred
        now = time.monotonic()
        turn = max(now, self._next_turn)
        self._next_turn = turn + self._interval
        await asyncio.sleep(turn - now)
        metrics.channel_requests.inc()
        try:
            async with request_timeout():
                yield self._client.get_partial_messageable(channel)
        except discord.HTTPException as error:
            if error.code in _DELETED_OR_LOCKED or (error.status == 403 and error.code != ARCHIVED_THREAD):
                logger.warning("Channel %d refused the bot, and is avoided for a while: %s", channel, error)
                self._barred[channel] = None
                raise Barred from error
            raise

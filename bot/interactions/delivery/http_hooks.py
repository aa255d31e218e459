"""Hooks on discord.py's HTTP session, passed as its `http_trace`, that make its retries safe.

discord.py repeats a request after a 5xx, although Discord may have carried it out. That is safe for a channel
message, which has a nonce, but not for an interaction's response or follow-up. It waits out a follow-up's
rate limit however long that is. It also holds back all channel requests while one of them waits out a global
rate limit, and for ever if that one is cancelled.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

import aiohttp
from yarl import URL

TIMEOUT_SECONDS = 10
SHORT_LIMIT_SECONDS = 2
"""The longest rate limit on a follow-up that discord.py is left to wait out."""

_RESPONSE = re.compile(r"/interactions/\d+/[^/]+/callback$")
_FOLLOW_UP = re.compile(r"/webhooks/\d+/[^/]+$")
_CONNECTION_RESET = (54, 10054)
"""The error numbers, of macOS and Windows, after which discord.py also repeats a request."""

_timeout = ContextVar[asyncio.Timeout | None]("timeout", default=None)


class Unconfirmed(aiohttp.ClientError):
    """The error for a request to post a message that failed, although Discord may have posted it."""

    def __init__(self, status: int | None) -> None:
        super().__init__(f"HTTP {status}" if status else "connection reset")
        self.status = status


class FollowUpsLimited(aiohttp.ClientError):
    """The error for a follow-up that Discord refused because the channel has had too many."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"no follow-ups for {seconds:.0f} s")
        self.seconds = seconds


def trace_config() -> aiohttp.TraceConfig:
    config = aiohttp.TraceConfig()
    config.on_request_end.append(_on_response)
    config.on_request_exception.append(_on_exception)
    return config


@asynccontextmanager
async def request_timeout() -> AsyncIterator[None]:
    """Limit the time of a request to Discord, not counting its wait for a global rate limit."""
    async with asyncio.timeout(TIMEOUT_SECONDS) as timeout:
        previous = _timeout.set(timeout)
        try:
            yield
        finally:
            _timeout.reset(previous)


async def _on_response(session: object, context: object, ended: aiohttp.TraceRequestEndParams) -> None:
    response = ended.response
    if response.status >= 500 and _posts_without_nonce(ended.method, ended.url):
        response.release()
        raise Unconfirmed(response.status)
    if response.status == 429 and response.content_type == "application/json":
        limit = await response.json()
        seconds = limit.get("retry_after", 0)
        if seconds > SHORT_LIMIT_SECONDS and _FOLLOW_UP.search(ended.url.path):
            raise FollowUpsLimited(seconds)
        if limit.get("global") and (timeout := _timeout.get()):
            timeout.reschedule(asyncio.get_running_loop().time() + seconds + TIMEOUT_SECONDS)


async def _on_exception(
    session: object, context: object, failed: aiohttp.TraceRequestExceptionParams
) -> None:
    error = failed.exception
    was_reset = isinstance(error, OSError) and error.errno in _CONNECTION_RESET
    never_sent = isinstance(error, aiohttp.ClientConnectorError)
    if was_reset and not never_sent and _posts_without_nonce(failed.method, failed.url):
        raise Unconfirmed(None) from error


def _posts_without_nonce(method: str, url: URL) -> bool:
    return method == "POST" and bool(_RESPONSE.search(url.path) or _FOLLOW_UP.search(url.path))

"""Erasing a server's data some days after it removes the bot."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.interactions.caller import is_at_a_table
from bot.interactions.dispatcher import Follower
from bot.interactions.posting import Post
from bot.interactions.request import Request
from bot.storage import deletion, departures
from bot.storage.database import Unavailable
from bot.storage.tables import DELETED
from bot.storage.writer import Writer

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3600
Json = dict[str, Any]


class Departures(Follower):
    """It erases only servers that this process has seen to be gone, so a return during a downtime counts."""

    def __init__(self, client: discord.Client, writer: Writer, days: float) -> None:
        self._writer, self._seconds = writer, days * 86400
        self._gone: set[int] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._in_order = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        # discord.py's own events skip the servers that it has not cached, and READY's list has none.
        parsers = client._connection.parsers
        for event, handler in (
            ("READY", self._ready),
            ("GUILD_CREATE", self._joined),
            ("GUILD_DELETE", self._left),
        ):
            parsers[event] = partial(self._overhear, parsers[event], handler)

    async def follow(self, request: Request, post: Post | None) -> None:
        """A server that installed only the commands has no bot user, and yet is there."""
        if request.interaction.guild_id in self._gone and is_at_a_table(request.interaction):
            self._soon(partial(self._joined, {"id": request.interaction.guild_id}))

    async def flush(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)

    def _overhear(
        self, parse: Callable[[Any], None], handler: Callable[[Json], Awaitable[None]], data: Json
    ) -> None:
        facts = {name: data.get(name) for name in ("id", "unavailable", "shard", "guilds")}
        self._soon(partial(handler, facts))
        parse(data)

    def _soon(self, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            async with self._in_order:
                try:
                    await work()
                except Unavailable as error:
                    logger.warning("Erasing removed servers is put off until the next start: %s", error)

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _ready(self, data: Json) -> None:
        """A server in an outage is listed too."""
        shard, count = data["shard"] or (0, 1)
        present = {int(guild["id"]) for guild in data["guilds"]}
        self._gone -= present
        reconcile = partial(
            departures.reconcile, is_ours=lambda guild: (guild >> 22) % count == shard, present=present
        )
        self._gone |= await self._writer.run(DELETED, DELETED, reconcile)
        await self._sweep()

    async def _joined(self, data: Json) -> None:
        if (guild := int(data["id"])) in self._gone:
            self._gone.discard(guild)
            await self._writer.run(guild, guild, partial(departures.forget, guild=guild))

    async def _left(self, data: Json) -> None:
        if not data["unavailable"]:
            self._gone.add(guild := int(data["id"]))
            await self._writer.run(guild, guild, partial(departures.record, guilds=[guild]))
            await self._sweep()

    async def _sweep(self) -> None:
        if self._timer:
            self._timer.cancel()
        pause = min(SWEEP_SECONDS, self._seconds / 10 + 1)
        self._timer = (
            asyncio.get_running_loop().call_later(pause, self._soon, self._sweep) if self._gone else None
        )
        moment = time.time() - self._seconds
        async with self._writer.database.reading() as db:
            due = self._gone.intersection(await departures.since(db, moment))
        for guild in due:
            await self._writer.run(guild, guild, partial(departures.erase, guild=guild, moment=moment))
            self._gone.discard(guild)
            logger.info("Erased server %d, which removed the bot", guild)
        if due:
            await deletion.purge(self._writer)

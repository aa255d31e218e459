"""Erasing a server's data some days after it removes the bot."""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.interactions.caller import is_at_a_table
from bot.interactions.dispatcher import Follower
from bot.storage.engine.database import Unavailable
from bot.storage.engine.writer import Writer
from bot.storage.maintenance import deletion, removals
from bot.storage.tables import DELETED

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3600
RETRY_SECONDS = 5
FLUSH_SECONDS = 3

Job = Callable[[], Awaitable[None]]


class Removals(Follower):
    """Records where the bot user is a member and, if `days` is set, erases the servers that removed it.

    The record is kept even without `days`, so that it is right when erasure is turned on. A server is erased
    only after this process has found it absent, so one that came back during a downtime is safe.
    """

    def __init__(self, client: discord.Client, writer: Writer, days: float | None) -> None:
        self._client, self._writer, self._days = client, writer, days
        self._members: set[int] = set()
        """The servers where the gateway says that the bot user is now."""
        self._absent: set[int] = set()
        """The servers that are in the stored record, and where the bot user is no longer a member."""
        self._in_use: set[int] = set()
        """Servers without the bot user that have sent a command, until they are removed from the record."""
        self._jobs: deque[Job] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._next_sweep: asyncio.TimerHandle | None = None

    def read_frame(self, frame: str) -> None:
        """Track which servers the bot user is in, from a raw gateway frame.

        discord.py's own list cannot be used: after a new session it still has the servers that removed the
        bot in between.
        """
        if not any(name in frame for name in ('"READY"', '"GUILD_CREATE"', '"GUILD_DELETE"')):
            return
        match json.loads(frame):
            case {"t": "READY", "d": {"shard": [shard, count], "guilds": guilds}}:
                # READY also lists servers that are in an outage, so those are not taken as absent.
                self._connected(shard, count, {int(guild["id"]) for guild in guilds})
            case {"t": "GUILD_CREATE", "d": {"id": guild}} if int(guild) not in self._members:
                self._members.add(int(guild))
                self._enqueue(partial(self._record_join, int(guild)))
            case {"t": "GUILD_DELETE", "d": {"id": guild} as data} if not data.get("unavailable"):
                self._members.discard(int(guild))
                self._enqueue(partial(self._record_removal, int(guild)))

    def note_use(self, interaction: discord.Interaction) -> None:
        """Cancel the erasure of a server that has no bot user but still uses the commands."""
        guild = interaction.guild_id
        if guild is None or guild in self._members or guild in self._in_use:
            return
        # A queued job may be about to find that the server is absent.
        if (guild in self._absent or self._jobs) and is_at_a_table(interaction):
            self._in_use.add(guild)
            self._enqueue(partial(self._forget, guild))

    async def flush(self) -> None:
        """Wait for the queued jobs to finish, for at most `FLUSH_SECONDS`."""
        if self._worker:
            await asyncio.wait([self._worker], timeout=FLUSH_SECONDS)

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        if self._next_sweep:
            self._next_sweep.cancel()

    @property
    def _application(self) -> int:
        assert self._client.application_id, "logging in sets it"
        return self._client.application_id

    def _connected(self, shard: int, count: int, present: set[int]) -> None:
        def in_shard(guild: int) -> bool:
            return (guild >> 22) % count == shard

        self._members = {guild for guild in self._members if not in_shard(guild)} | present
        self._enqueue(partial(self._reconcile, in_shard, present))

    def _enqueue(self, job: Job) -> None:
        self._jobs.append(job)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())

    async def _work(self) -> None:
        """Run the queued jobs in order. If the database is unavailable, wait and retry the same job."""
        while self._jobs:
            try:
                await self._jobs[0]()
            except Unavailable as error:
                logger.warning("The record of the bot's servers is waiting for the database: %s", error)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except Exception:
                logger.exception("Unexpected failure in the record of the bot's servers")
            self._jobs.popleft()

    async def _reconcile(self, in_shard: Callable[[int], bool], present: set[int]) -> None:
        absent = await self._writer.run(
            DELETED, DELETED, lambda db: removals.reconcile(db, self._application, in_shard, present)
        )
        self._absent = self._absent - present | absent
        self._enqueue(self._sweep)

    async def _record_join(self, guild: int) -> None:
        self._absent.discard(guild)
        await self._writer.run(
            DELETED, DELETED, lambda db: removals.record_present(db, self._application, [guild])
        )

    async def _record_removal(self, guild: int) -> None:
        await self._writer.run(
            DELETED, DELETED, lambda db: removals.record_left(db, self._application, [guild])
        )
        self._absent.add(guild)
        self._enqueue(self._sweep)

    async def _forget(self, guild: int) -> None:
        if guild in self._absent:
            await self._writer.run(DELETED, DELETED, partial(removals.forget, guild=guild))
            self._absent.discard(guild)
        self._in_use.discard(guild)

    async def _sweep(self) -> None:
        """Erase the servers that removed the bot at least `days` ago, and schedule the next check."""
        if self._days is None or not self._absent:
            return
        seconds = self._days * 86400
        if self._next_sweep:
            self._next_sweep.cancel()
        pause = min(SWEEP_SECONDS, seconds / 10 + RETRY_SECONDS)
        self._next_sweep = asyncio.get_running_loop().call_later(pause, self._enqueue, self._sweep)
        moment = time.time() - seconds
        async with self._writer.database.reading() as db:
            due = self._absent.intersection(await removals.left_by(db, self._application, moment))
        for guild in due:
            # The server may have come back or sent a command, with that job still queued behind this one.
            if guild not in self._members and guild not in self._in_use:
                await self._erase(guild, moment)
        if due:
            await deletion.purge(self._writer)

    async def _erase(self, guild: int, moment: float) -> None:
        erase = partial(removals.erase, application=self._application, guild=guild, moment=moment)
        if await self._writer.run(guild, guild, erase):
            self._absent.discard(guild)
            logger.info("Erased server %d, which removed the bot", guild)

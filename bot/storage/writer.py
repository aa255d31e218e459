"""Group commit: the commands that arrive during one commit share the next."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from bot.storage import fights
from bot.storage.database import DRIVER_ERRORS, Database, Unavailable
from bot.storage.transaction import Transaction

T = TypeVar("T")

LARGEST_GROUP = 50
PATIENCE_SECONDS = 5
"""When a commit fails, the work that has waited this long fails with it instead of trying in turn."""


@dataclass
class _Job:
    guild: int
    channel: int
    interaction: int
    work: Callable[[Transaction], Awaitable[Any]]
    done: asyncio.Future[Any]
    since: float = field(default_factory=time.monotonic)

    def finish(self, result: object = None, error: Exception | None = None) -> None:
        if self.done.done():
            return
        if error is None:
            self.done.set_result(result)
        else:
            self.done.set_exception(error)


class Writer:
    """Runs each channel's work in order, and takes channels in turn, so that a flood starves no other."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._queues: dict[int, deque[_Job]] = {}
        self._task: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.done()

    async def run(
        self, guild: int, channel: int, work: Callable[[Transaction], Awaitable[T]], interaction: int = 0
    ) -> T:
        """The work's result once it is durable. If this raises, nothing was kept, unless it is `in_doubt`."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(channel, deque()).append(_Job(guild, channel, interaction, work, done))
        if not self.is_busy:
            self._task = asyncio.create_task(self._drain())
        return await done

    async def _drain(self) -> None:
        while self._queues:
            group = [self._take(channel) for channel in list(islice(self._queues, LARGEST_GROUP))]
            try:
                outcomes = await self._commit(group)
            except Exception as error:
                outcomes = [(None, error)] * len(group)
                if isinstance(error, Unavailable):
                    self._give_up_waiting(error)
            for job, outcome in zip(group, outcomes, strict=True):
                job.finish(*outcome)

    def _take(self, channel: int) -> _Job:
        """A channel's next job; the channel goes to the back of the line."""
        queue = self._queues.pop(channel)
        job = queue.popleft()
        if queue:
            self._queues[channel] = queue
        return job

    async def _commit(self, group: list[_Job]) -> list[tuple[object, Exception | None]]:
        outcomes: list[tuple[object, Exception | None]] = []
        async with self.database.writing(*(job.guild for job in group)) as db:
            if len(group) > 1:
                await fights.prefetch(db, [job.channel for job in group], [job.interaction for job in group])
            for job in group:
                try:
                    async with db.part():
                        outcomes.append((await job.work(db), None))
                except DRIVER_ERRORS:
                    # The failed statement may have been another job's, or have ended the transaction.
                    raise
                except Exception as error:
                    outcomes.append((None, error))
        return outcomes

    def _give_up_waiting(self, error: Unavailable) -> None:
        overdue = time.monotonic() - PATIENCE_SECONDS
        for channel in list(self._queues):
            while channel in self._queues and self._queues[channel][0].since < overdue:
                self._take(channel).finish(error=error)

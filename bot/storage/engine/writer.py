"""Group commit: the commands that arrive during one commit share the next. One that raises fails alone."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from bot.storage import fights
from bot.storage.allowance import Allowances
from bot.storage.engine import database
from bot.storage.engine.database import Contended, Database, Unavailable, driver_errors, outages
from bot.storage.engine.transaction import Transaction

T = TypeVar("T")

LARGEST_GROUP = 50
PATIENCE_SECONDS = 5
"""When the database is unavailable, jobs queued for longer than this fail without being tried."""
PAUSE_SECONDS = (0.01, 0.5)
"""The shortest and the longest wait before a channel tries again for a lock."""


@dataclass
class _Job:
    guild: int
    channel: int
    interaction: int
    work: Callable[[Transaction], Awaitable[Any]]
    done: asyncio.Future[Any]
    since: float = field(default_factory=time.monotonic)
    alone: bool = False
    """Whether the job gets its own transaction, which it does after waiting for a lock."""

    def finish(self, result: object = None, error: Exception | None = None) -> None:
        if self.done.done():
            return
        if error is None:
            self.done.set_result(result)
        else:
            self.done.set_exception(error)


class Writer:
    """Runs each channel's writes in order, and takes channels in turn, so that a busy one blocks no other."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.allowances = Allowances()
        self._queues: dict[int, deque[_Job]] = {}
        self._paused: dict[int, deque[_Job]] = {}
        self._task: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.done()

    async def run(
        self, guild: int, channel: int, work: Callable[[Transaction], Awaitable[T]], interaction: int = 0
    ) -> T:
        """Queue `work` for a write transaction, and return its result after the commit.

        If this raises, nothing was stored, unless the error is `in_doubt`. The work may be run again after a
        rollback, so it must change nothing but the database.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        queues = self._paused if channel in self._paused else self._queues
        queues.setdefault(channel, deque()).append(_Job(guild, channel, interaction, work, done))
        self._wake()
        return await done

    def _wake(self) -> None:
        if not self.is_busy:
            self._task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._queues:
            taken = [self._take(channel) for channel in list(islice(self._queues, LARGEST_GROUP))]
            for group in ([job for job in taken if not job.alone], *([job] for job in taken if job.alone)):
                await self._attempt(group)

    def _take(self, channel: int) -> _Job:
        """Remove and return a channel's next job, and move the channel to the end of the queue."""
        queue = self._queues.pop(channel)
        job = queue.popleft()
        if queue:
            self._queues[channel] = queue
        return job

    async def _attempt(self, group: list[_Job]) -> None:
        """Run a group of jobs in one transaction. If one job may have made it fail, retry each half."""
        if not group:
            return None
        working = False
        try:
            async with self.database.writing(*(job.guild for job in group)) as db:
                working = True
                outcomes = await _work(group, db)
                working = False
        except Contended as error:
            held = error.guilds or ([group[0].guild] if len(group) == 1 else [])
            for job in group:
                if job.guild in held:
                    self._pause(job, error)
            return await self._retry([job for job in group if job.guild not in held])
        except Exception as error:
            if working and len(group) > 1:
                return await self._retry(group)
            if isinstance(error, Unavailable) and not working:
                self._give_up_waiting(error)
            outcomes = [(None, error)] * len(group)
        for job, outcome in zip(group, outcomes, strict=True):
            if isinstance(outcome[1], Contended):
                self._pause(job, outcome[1])
            else:
                job.finish(*outcome)
        return None

    async def _retry(self, group: list[_Job]) -> None:
        await self._attempt(group[::2])
        await self._attempt(group[1::2])

    def _pause(self, job: _Job, error: Contended) -> None:
        """Suspend a job's channel briefly while its lock is held elsewhere, so that other channels go on.

        A job that has waited longer than `BUSY_SECONDS` fails instead.
        """
        waited = time.monotonic() - job.since
        if waited > database.BUSY_SECONDS:
            job.finish(error=error)
            return
        job.alone = True
        self._paused[job.channel] = deque([job, *self._queues.pop(job.channel, ())])
        least, most = PAUSE_SECONDS
        asyncio.get_running_loop().call_later(max(least, min(most, waited)), self._resume, job.channel)

    def _resume(self, channel: int) -> None:
        self._queues[channel] = self._paused.pop(channel)
        self._wake()

    def _give_up_waiting(self, error: Unavailable) -> None:
        overdue = time.monotonic() - PATIENCE_SECONDS
        for channel in list(self._queues):
            while channel in self._queues and self._queues[channel][0].since < overdue:
                self._take(channel).finish(error=error)


async def _work(group: list[_Job], db: Transaction) -> list[tuple[object, Exception | None]]:
    """Run the jobs and return each one's result or error.

    A single job needs no savepoint: its error is raised, and rolls the transaction back.
    """
    outcomes: list[tuple[object, Exception | None]]
    if len(group) == 1:
        outcomes = [(await group[0].work(db), None)]
    else:
        await fights.prefetch(db, [job.channel for job in group], [job.interaction for job in group])
        outcomes = [await _outcome(job, db) for job in group]
    await db.flush()
    return outcomes


async def _outcome(job: _Job, db: Transaction) -> tuple[object, Exception | None]:
    try:
        with outages():
            async with db.part():
                return await job.work(db), None
    except Exception as error:
        # A database error with no savepoint fails the group: the failed statement may have been another
        # job's, or may have aborted the transaction.
        if isinstance(error, (Unavailable, SQLAlchemyError, *driver_errors())) and not db.recovered:
            raise
        return None, error

"""Runs simulations one at a time in a separate process, so that they do not delay other tables."""

import asyncio
import logging
import pickle
import time
from asyncio.subprocess import Process
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.hosting import workers
from bot.i18n import _, number
from bot.problem import Problem
from rules import Fight, Join, Refused, Side
from rules.analysis.simulation import Report, simulate

T = TypeVar("T")

DEFAULT_FIGHTS = 2000
MAX_FIGHTS = 10_000
MAX_WAITING = 3
SECONDS = 6.0
"""The most seconds that one simulation computes for."""
PATIENCE = 15.0
"""The seconds within which the queue aims to answer a timed request, including its wait."""
GRACE = 5.0
"""How many seconds a worker may overrun its time before it is killed as stuck."""
UNTIMED_SECONDS = 120.0
"""When a job that limits its own work is killed as stuck. On an idle machine it needs about a second."""


log = logging.getLogger(__name__)


def time_share(seconds_left: Sequence[float]) -> float:
    """The seconds that the first simulation in the queue may run, given the time that each has left.

    Every one behind it can then run as long and still meet its deadline. It is from 1 to `SECONDS`.
    """
    shares = (left / place for place, left in enumerate(seconds_left, 1))
    return max(1.0, min(SECONDS, *shares))


class Simulator:
    """A queue of simulations, each of which runs in a worker process of its own."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._deadlines: list[float] = []
        self._worker: Process | None = None
        self._closed = False

    async def run(
        self,
        fight: Fight,
        newcomers: Sequence[Join] = (),
        fights: int = DEFAULT_FIGHTS,
        attacks: int | None = None,
    ) -> Report:
        """Simulate a fight many times in the worker process.

        Raises `Problem`, or `Refused` if the fight has ended or a newcomer may not join it.
        """
        _require_simulable(fight, newcomers, fights)
        return await self.compute(
            partial(simulate, fight, newcomers=tuple(newcomers), fights=fights, attacks=attacks), timed=True
        )

    async def compute(self, job: Callable[..., T], *, timed: bool = False) -> T:
        """Run a function of `rules` in a worker process.

        A `timed` one is given `should_stop`, which says when its time is up. Any other limits its own work.
        """
        if len(self._deadlines) > MAX_WAITING:
            raise Problem(_("Too many simulations are running. Try again in a few seconds."))
        deadline = time.monotonic() + PATIENCE
        self._deadlines.append(deadline)
        try:
            async with self._turn:
                seconds = time_share([each - time.monotonic() for each in self._deadlines])
                request = pickle.dumps((job, seconds if timed else None))
                output = await self._ask(request, seconds if timed else UNTIMED_SECONDS)
        finally:
            self._deadlines.remove(deadline)
        if output is None:
            raise Problem(_("The simulation was interrupted. Try again."))
        answer: T | Refused = pickle.loads(output)
        if isinstance(answer, Refused):
            raise answer
        return answer

    async def close(self) -> None:
        """End the worker. Requests in progress, and any later ones, get a `Problem`."""
        self._closed = True
        self._kill()
        async with self._turn:
            pass

    async def _ask(self, request: bytes, seconds: float) -> bytes | None:
        """Start a worker, send it a request and return its answer, or None if it gave none."""
        if self._closed:
            return None
        try:
            async with asyncio.timeout(seconds + GRACE):
                self._worker = worker = await _spawn()
                if self._closed:
                    return None
                assert worker.stdin and worker.stdout
                worker.stdin.write(request)
                output = await worker.stdout.read()
                if await worker.wait() == 0:
                    return output
                if not self._closed:
                    log.warning("The simulator's worker ended with status %s", worker.returncode)
        except OSError as error:
            log.warning("The simulator's worker failed: %r", error)
        finally:
            self._kill()
            ending, self._worker = self._worker, None
            if ending:
                await ending.wait()
        return None

    def _kill(self) -> None:
        if self._worker:
            with suppress(ProcessLookupError):
                self._worker.kill()


async def _spawn() -> Process:
    return await workers.spawn("bot.cogs.simulation.worker")


def _require_simulable(fight: Fight, newcomers: Sequence[Join], fights: int) -> None:
    if not 1 <= fights <= MAX_FIGHTS:
        raise Problem(_("A simulation runs from 1 to {most} fights.", most=number(MAX_FIGHTS)))
    if not fight.standing(Side.ENEMY) and not any(c.standing for c in fight.hidden):
        raise Problem(_("No enemy is standing, so there is nothing to simulate. Add enemies first."))
    if not fight.standing(Side.PARTY) and not any(not j.state or j.state.hp for j in newcomers):
        raise Problem(_("No character is standing, so there is nothing to simulate. Add or heal one first."))

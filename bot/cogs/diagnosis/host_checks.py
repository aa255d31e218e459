"""The checks of what the bot needs from its host: the database and worker processes."""

import asyncio
import contextlib
import platform
from importlib import metadata

import discord

from bot.cogs.diagnosis import worker as worker_module
from bot.cogs.diagnosis.findings import Finding, failed, milliseconds, passed
from bot.hosting import workers
from bot.i18n import _
from bot.interactions.request import Request
from bot.storage.engine.database import Unavailable
from bot.storage.engine.transaction import Transaction

SLOWEST_TRIP_SECONDS = 0.1
"""A move takes up to twelve round trips, so with slower ones it is always answered late."""
WORKER_SECONDS = 15

_one_worker = asyncio.Lock()


async def database(request: Request) -> Finding:
    """Time a round trip, and open a write transaction that writes nothing."""
    subject, caller = _("Database"), request.caller
    try:
        seconds = await request.writer.database.round_trip_seconds()
        await request.writer.run(caller.guild, caller.channel, _write_nothing)
    except Unavailable as error:
        text = _(
            "locked or out of reach. Ask the host to check that it is up, and not held by another program."
        )
        return failed(subject, text, error)
    text = _("{time} for a round trip", time=milliseconds(seconds))
    if seconds > SLOWEST_TRIP_SECONDS:
        return failed(subject, f"{text}. " + _("Play will be slow: ask the host to move it near the bot."))
    return passed(subject, text)


async def _write_nothing(db: Transaction) -> None:
    """Do nothing. Passing this to the `Writer` shows that the write lock can be taken."""


async def worker() -> Finding:
    subject = _("Worker process")
    try:
        async with _one_worker:
            await _run_worker()
    except OSError as error:
        text = _(
            "it did not run, so `/simulate` and uploaded pictures will fail. Ask the host to allow more "
            "memory and processes."
        )
        return failed(subject, text, error)
    return passed(subject, _("it starts and answers"))


async def _run_worker() -> None:
    """Start a worker and exchange a message with it. Raises `OSError` if it fails or takes too long."""
    process = await workers.spawn(worker_module.__name__)
    try:
        async with asyncio.timeout(WORKER_SECONDS):
            answer, _errors = await process.communicate(b"peleja")
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if answer != b"peleja":
        raise ChildProcessError(f"the worker gave no answer, and ended with status {process.returncode}")


def versions(request: Request) -> str:
    """The versions that a bug report needs."""
    try:
        own = metadata.version("peleja")
    except metadata.PackageNotFoundError:
        own = _("(not installed as a package)")
    return " · ".join(
        [
            f"Peleja {own}",
            f"Python {platform.python_version()}",
            f"discord.py {discord.__version__}",
            request.writer.database.version,
            f"{platform.system()} {platform.machine()}",
        ]
    )

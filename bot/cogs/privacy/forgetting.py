"""Running `/esquecer eu`. A long history is erased in the background, while the reply shows the progress."""

import asyncio
import logging
from collections.abc import Coroutine, Sequence
from functools import partial
from typing import Any, cast

from bot.i18n import _
from bot.interactions.delivery.posting import logging_failure
from bot.interactions.request import Request
from bot.storage.engine.database import Unavailable
from bot.storage.maintenance import erasure
from bot.ui.reply import Pressed, Reply

logger = logging.getLogger(__name__)

FEW_FIGHTS = 20
"""Up to this many fights, the reply waits for the erasure to end, for at most `WAIT_SECONDS`."""
WAIT_SECONDS = 5
PROGRESS_SECONDS = 3
FAREWELL_SECONDS = 2
"""How long a shutdown waits to tell people that their erasures were interrupted."""

_erasing: set[asyncio.Task[None]] = set()
_reporting: set[asyncio.Task[None]] = set()


async def forget(request: Request) -> Reply:
    """Erase the caller's data in this server. Their sheets and their latest open fights come first."""
    guild, user, writer = request.caller.guild, request.caller.user, request.writer
    await request.write(lambda ctx: erasure.erase_belongings(ctx.db, guild, user))
    async with writer.database.reading() as db:
        found = await erasure.fights_involving(db, guild, user)
    request.also_changed = [each.fight for each in found[:FEW_FIGHTS] if each.is_open]
    for fight in request.also_changed:
        await writer.run(guild, user, partial(erasure.leave_fight, fight=fight, person=user))
    _wake_clock(request)

    job = _Erasure(request, [each.fight for each in found])
    if len(found) <= FEW_FIGHTS:
        await asyncio.wait([job.task], timeout=WAIT_SECONDS)
    if job.task.done():
        return job.outcome()
    answering = asyncio.current_task()
    assert answering is not None
    _start(job.report(answering), _reporting)
    return job.progress()


async def interrupt_all() -> None:
    """Stop the erasures under way, for a shutdown, and tell each person how to finish theirs."""
    for task in _erasing:
        task.cancel()
    if pending := _erasing | _reporting:
        await asyncio.wait(pending, timeout=FAREWELL_SECONDS)


def erased() -> Reply:
    return _status(_("Erased. Messages already sent stay in Discord."))


class _Erasure:
    """One person's erasure from a list of fights. It starts when it is made."""

    def __init__(self, request: Request, fights: Sequence[int]) -> None:
        self._request, self._done, self._total = request, 0, len(fights)
        self.task = _start(self._erase(fights), _erasing)

    def progress(self) -> Reply:
        return _status(
            _(
                "Erasing your data: {done} of {total} fights done. This message will say when it is over. "
                "If it stops changing, use `/forget me` again to finish.",
                done=self._done,
                total=self._total,
            )
        )

    def outcome(self) -> Reply:
        if self._done == self._total:
            return erased()
        return _status(
            _(
                "The erasure was interrupted after {done} of {total} fights. "
                "Use `/forget me` again in a moment to finish it.",
                done=self._done,
                total=self._total,
            )
        )

    async def report(self, answering: asyncio.Task[Any]) -> None:
        """Once `answering` has sent the reply, edit it until the erasure ends or the token expires."""
        await asyncio.wait([answering])
        while self._request.responder.token and not self.task.done():
            await asyncio.wait([self.task], timeout=PROGRESS_SECONDS)
            if not self.task.done():
                await self._show(self.progress())
        # A token counts as expired a minute early, which leaves time for this edit.
        await self._show(self.outcome() if self.task.done() else self._last_progress())

    def _last_progress(self) -> Reply:
        return _status(
            _(
                "I am still erasing your data ({done} of {total} fights done), but Discord no longer lets me "
                "update this message. Use `/forget me` again later to confirm that it is over.",
                done=self._done,
                total=self._total,
            )
        )

    async def _erase(self, fights: Sequence[int]) -> None:
        request, caller = self._request, self._request.caller
        try:
            async for done in erasure.erase_from_fights(request.writer, caller.guild, caller.user, fights):
                self._done = done
        except Unavailable as error:
            logger.warning("An erasure was interrupted by the database: %s", error)
        except Exception:
            logger.exception("Unexpected failure in an erasure")
        _wake_clock(request)

    async def _show(self, reply: Reply) -> None:
        with logging_failure("An erasure's progress was not shown"):
            await self._request.interaction.edit_original_response(**reply.arguments(editing=True))


def _wake_clock(request: Request) -> None:
    """Wake the bot's clock, which pings any player whose turn came because the erased one left."""
    cast(Any, request.interaction.client).clock.wake_in(0)


def _start(work: Coroutine[Any, Any, None], among: set[asyncio.Task[None]]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    among.add(task)
    task.add_done_callback(among.discard)
    return task


def _status(text: str) -> Reply:
    return Reply(text, private=True, pressed=Pressed.REPLACED)

"""The process's one timer loop, which sleeps until the next reminder, deadline or order is due."""

import asyncio
import contextlib
import logging
import time
from functools import partial

from discord.ext import commands

from bot.cogs.combat.live.feed import Feed
from bot.cogs.combat.views.live import LiveReply
from bot.cogs.pace import alarms
from bot.cogs.pace.playing_orders import OrderRefused
from bot.interactions.caller import Caller
from bot.interactions.context import Context
from bot.interactions.delivery.posting import (
    SEND_FAILURES,
    Post,
    Poster,
    log_failure,
    surely_failed,
    worth_repeating,
)
from bot.interactions.dispatcher import Follower
from bot.interactions.request import Request
from bot.models.records import StoredFight
from bot.storage import fights, timers
from bot.storage.engine.database import Unavailable
from bot.storage.engine.transaction import Transaction
from bot.storage.engine.writer import Writer
from bot.storage.timers import Alarm, Timer
from bot.ui.reply import Reply
from rules.model.dice import Dice

logger = logging.getLogger(__name__)

TIMERS_A_SECOND = 10
"""The most timers that fire in a second, even with a backlog after an outage."""
PAUSE_SECONDS = 5
"""How long the loop waits after a database failure, and how long shutdown waits for the loop."""


class Clock(Follower):
    """Fires the stored timers when they are due, and posts their messages."""

    def __init__(
        self, bot: commands.AutoShardedBot, writer: Writer, dice: Dice, poster: Poster, feed: Feed
    ) -> None:
        self._bot, self._writer, self._dice, self._poster, self._feed = bot, writer, dice, poster, feed
        self._task: asyncio.Task[None] | None = None
        self._wakes_at: float | None = None
        """When the task will wake. None unless it is sleeping."""
        self._is_stale = self._stopped = False
        self._started = time.time()
        self._deliveries: set[asyncio.Task[None]] = set()

    async def follow(self, request: Request, post: Post | None) -> None:
        waits = [request.wake_in]
        if stored := request.changed:
            waits += [stored.campaign.preferences.reminder, stored.campaign.preferences.deadline]
        if request.changed and request.changed.orders:
            waits.append(timers.ORDER_SECONDS)
        if wait := min(filter(None, waits), default=None):
            self.wake_in(wait)

    def wake_in(self, seconds: float) -> None:
        """Make the loop check the timers again within `seconds`, starting it if it is not running."""
        self._is_stale = True
        if self._task and self._wakes_at and self._wakes_at > time.time() + seconds:
            self._task.cancel()
            self._task = self._wakes_at = None
        if not self._stopped and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run())

    async def flush(self) -> None:
        self._stopped = True
        if self._task and self._wakes_at:
            self._task.cancel()
        if pending := [*filter(None, [self._task]), *self._deliveries]:
            await asyncio.wait(pending, timeout=PAUSE_SECONDS)

    async def _run(self) -> None:
        while not self._stopped:
            self._is_stale = False
            try:
                wait = await self._fire_due()
            except Unavailable as error:
                logger.warning("Timers are waiting for the database: %s", error)
                wait = PAUSE_SECONDS
            if wait is None and not self._is_stale:
                return
            if wait and not (self._is_stale and wait > 1):
                self._wakes_at = time.time() + wait
                await asyncio.sleep(wait)
                self._wakes_at = None

    async def _fire_due(self) -> float | None:
        """Fire up to `TIMERS_A_SECOND` due timers together, so that they can share a commit.

        Returns the seconds to wait before the next check, or None if no timer is set.
        """
        started = time.monotonic()
        async with self._writer.database.reading() as db:
            coming = await timers.next_up(
                db, TIMERS_A_SECOND, self._bot.shard_ids, self._bot.shard_count or 1
            )
        due = [timer for timer in coming if timer.due <= time.time()]
        if not due:
            return max(0.01, coming[0].due - time.time()) if coming else None
        for failure in await asyncio.gather(*map(self._fire, due), return_exceptions=True):
            if failure:
                raise failure
        return max(0.0, started + len(due) / TIMERS_A_SECOND - time.monotonic())

    async def _fire(self, timer: Timer) -> None:
        """Fire a timer as a command is run: in one `Writer` transaction, with a key that applies it once."""
        key = -(timer.fight << 31 | timer.version)

        async def work(
            db: Transaction, was_refused: bool = False
        ) -> tuple[tuple[Reply, Alarm] | None, Context]:
            caller = Caller(key, 0, "", timer.guild, timer.channel, None, False, frozenset())
            ctx = Context(caller, db, self._dice, (await fights.latest(db, timer.channel, key))[0])
            return await alarms.ring(ctx, timer, self._started, was_refused=was_refused), ctx

        run = partial(self._writer.run, timer.guild, timer.channel)
        try:
            try:
                rung, ctx = await run(work, key)
            except OrderRefused:
                rung, ctx = await run(partial(work, was_refused=True), key)
        except Unavailable:
            raise
        except Exception:
            logger.exception("Unexpected failure in a timer")
            await run(partial(_remove, fight=timer.fight, alarm=timer.alarm, version=timer.version))
            return
        for fight in ctx.command.fights:
            self._feed.redraw(fight)
        self._is_stale |= ctx.command.has_call
        if rung and (stored := ctx.latest):
            delivery = asyncio.create_task(self._deliver(stored, *rung))
            self._deliveries.add(delivery)
            delivery.add_done_callback(self._deliveries.discard)

    async def _deliver(self, stored: StoredFight, reply: Reply, pending: Alarm) -> None:
        """Post a timer's message, then remove the `pending` alarm.

        If Discord is down, or does not confirm the message, the alarm stays and fires again: calling a player
        twice does less harm than never calling them.
        """
        try:
            assert isinstance(reply, LiveReply)
            post = await self._poster.send(stored.channel, reply, channel_first=pending is Alarm.REMINDER)
            self._feed.posted(reply, post)
        except SEND_FAILURES as error:
            log_failure("A timer's message was not delivered", error)
            self._feed.check(stored.id)
            if worth_repeating(error) or not surely_failed(error):
                return
        with contextlib.suppress(Unavailable):
            done = partial(_remove, fight=stored.id, alarm=pending, version=stored.version)
            await self._writer.run(stored.campaign.guild, stored.channel, done)


async def _remove(db: Transaction, fight: int, alarm: Alarm, version: int) -> None:
    timers.remove(db, fight, alarm, version)

"""Background work after a fight's replies: it edits older messages so that only the newest has a board."""

import asyncio
import contextlib
import logging
import time
from collections import deque
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.cogs.combat.live import copies
from bot.cogs.combat.live.messages import LiveMessages, Shown
from bot.cogs.combat.views import live, moves
from bot.cogs.combat.views.live import LiveReply
from bot.i18n import Language, _, speaking
from bot.interactions.caller import lack_of_access
from bot.interactions.context import Context, publicly
from bot.interactions.delivery.posting import (
    SEND_FAILURES,
    Barred,
    Post,
    Poster,
    log_failure,
    logging_failure,
    worth_repeating,
)
from bot.interactions.dispatcher import Follower
from bot.interactions.request import Request
from bot.models.records import StoredFight
from bot.problem import Problem
from bot.storage import fights, log
from bot.storage.engine.database import Unavailable
from bot.storage.engine.writer import Writer
from bot.ui.reply import Reply

logger = logging.getLogger(__name__)

DELAY_SECONDS = 1.0
"""How long the background work waits after a reply, so that several quick moves are handled together."""
MOST_YIELDS = 3
"""How many extra delays the work waits during a rush of commands, so that their replies go first."""
RUSH_REPLIES, RUSH_SECONDS = 20, 0.2
"""The bot is in a rush when it has sent this many replies within this many seconds."""
FLUSH_SECONDS = 5
LOOK_SECONDS = 0.5
"""How long a reply that needed no database, such as `/ajuda`, may wait to read the channel's fight."""
LONGEST_PAUSE, MOST_FAILURES = 15, 120
"""The longest pause between retries, in seconds, and the most retries: about half an hour of an outage."""
MOST_OUTDATED = 100


@dataclass
class _Job:
    """The background work that is pending for one fight."""

    pending: bool = True
    stored: StoredFight | None = None
    """The fight as its newest live message shows it, kept to avoid reading it from the database."""
    outdated: list[Shown] = field(default_factory=list)
    """Older live messages that still have a board."""
    redraw: bool = False
    """Whether to redraw the live message, because the fight changed without a step."""
    check: bool = False
    """Whether to look for a stored step that no message shows: a secret Test's effects, or a lost reply."""
    catch_up: int = 0
    """The fight's version at start-up, or 0. If no message shows that version's step, a new one is posted."""
    gm: discord.Interaction | None = None
    """The GM's latest interaction, used to warn them of a missing permission."""


class Feed(Follower):
    """Follows each reply, and keeps each fight's messages up to date in a background task."""

    def __init__(self, poster: Poster, writer: Writer, delay: float = DELAY_SECONDS) -> None:
        self._poster = poster
        self._writer = writer
        self._delay = delay
        self._messages = LiveMessages(poster, writer)
        self._copies = copies.Copies(poster)
        self._replied_at = deque([-RUSH_SECONDS] * RUSH_REPLIES, RUSH_REPLIES)
        self._jobs: dict[int, _Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def complete(self, request: Request, reply: Reply, *, refused: bool) -> None:
        """Add the next moves' buttons to a reply, since it pushes the live message up the screen."""
        last = reply.aside if reply.aside and not request.responder.posts_apart(reply) else reply
        if not copies.wants_moves(last):
            return
        if request.context is None and request.admitted:
            with contextlib.suppress(Problem, Unavailable, TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await request.read(_load_context)
        if not (ctx := request.context) or ctx.latest is None:
            return
        if refused and not reply.rows and (ctx.about_fight or request.pressed_for):
            copies.add_alternatives(reply, ctx, request.responder.pressed_id)
        else:
            copies.add_moves(last, ctx)

    async def follow(self, request: Request, post: Post | None) -> None:
        self._replied_at.append(time.monotonic())
        user, shown = request.interaction.user.id, False
        for reply, sent in request.responder.sent:
            self._copies.note(reply, sent, user)
            if isinstance(reply, LiveReply):
                job, shown = self.posted(reply, sent, user), True
                job.gm = request.interaction if request.context and request.context.is_gm else job.gm
        if request.changed and not shown:
            self.check(request.changed.id)
        for fight in request.also_changed:
            self.redraw(fight)

    def posted(self, reply: LiveReply, post: Post, mover: int | None = None) -> _Job:
        """Record a new live message, and schedule the tidying of the one before it."""
        job = self._job(reply.stored.id)
        job.stored = reply.stored
        self._copies.outdate(post, mover)
        if old := self._messages.add(reply, post):
            job.outdated = [*job.outdated[1 - MOST_OUTDATED :], old]
            # Two replies can arrive out of order, leaving the newer message with the older board.
            newest = self._messages.newest(reply.stored)
            job.check |= newest is not None and newest.version < old.version
        return job

    def redraw(self, fight: int) -> None:
        """Schedule an edit of the live message, after a change to the fight that was not a step."""
        self._job(fight).redraw = True

    def check(self, fight: int) -> None:
        """Schedule an update of the board, if the fight has a public step that no message shows."""
        self._job(fight).check = True

    def catch_up(self, fight: int, version: int) -> None:
        """Schedule a post of the fight's last public step, if a crash kept it from being shown."""
        self._job(fight).catch_up = version

    async def flush(self) -> None:
        """Wait for the pending work to finish, for at most `FLUSH_SECONDS`."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=FLUSH_SECONDS)

    def _job(self, fight: int) -> _Job:
        if fight not in self._jobs:
            self._jobs[fight] = _Job()
            task = asyncio.create_task(self._run(fight))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._jobs[fight].pending = True
        return self._jobs[fight]

    async def _run(self, fight: int) -> None:
        """Do a fight's pending work after a delay, retrying with longer pauses during an outage."""
        job, failures = self._jobs[fight], 0
        try:
            while job.pending:
                await asyncio.sleep(min(LONGEST_PAUSE, 2 ** (failures - 1)) if failures else self._delay)
                for _yielded in range(MOST_YIELDS):
                    if self._replied_at[0] > time.monotonic() - RUSH_SECONDS:
                        await asyncio.sleep(self._delay)
                job.pending = False
                try:
                    await self._work(fight, job)
                    failures = 0
                except (Unavailable, *SEND_FAILURES) as error:
                    log_failure("A fight's messages were not brought up to date", error)
                    failures += 1
                    job.pending |= worth_repeating(error) and failures <= MOST_FAILURES
        except Exception:
            logger.exception("Unexpected failure in a fight's messages")
        finally:
            del self._jobs[fight]

    async def _work(self, fight: int, job: _Job) -> None:
        if job.redraw or job.check or job.catch_up:
            await self._bring_up_to_date(fight, job)
        if stored := job.stored:
            await self._messages.record(stored)
            while job.outdated:
                await self._tidy_oldest(stored, job)
            await self._copies.retire(stored.channel)

    async def _bring_up_to_date(self, fight: int, job: _Job) -> None:
        """Read the fight, and make its live message show it. If that fails, the job's flags stay set."""
        redraw, check, catch_up = job.redraw, job.check, job.catch_up
        job.redraw, job.check, job.catch_up = False, False, 0
        try:
            async with self._writer.database.reading() as db:
                job.stored = stored = await fights.by_id(db, fight)
                # A step taken since the start is still being shown by its own reply.
                was_lost = stored is not None and stored.version == catch_up
                step = await log.last_public(db, fight) if check or was_lost else 0
            if stored and (reply := await self._redraw_or_replace(stored, step, redraw, was_lost)):
                with contextlib.suppress(Barred):
                    self.posted(reply, await self._poster.send(stored.channel, reply))
        except (Unavailable, *SEND_FAILURES):
            job.redraw, job.check, job.catch_up = job.redraw or redraw, job.check or check, catch_up
            raise

    async def _redraw_or_replace(
        self, stored: StoredFight, step: int, redraw: bool, catch_up: bool
    ) -> LiveReply | None:
        """Edit the live message if it is out of date, or return a new one for the caller to post.

        `step` is the version of the last public step, or 0 to skip that comparison.
        """
        shown = self._messages.newest(stored)
        is_behind = step > (shown.version if shown else 0)
        if is_behind and (catch_up or shown is None):
            return await self._messages.of_step(stored, step)
        if (is_behind or redraw) and not await self._redrawn(stored) and stored.is_open:
            with publicly(stored.campaign):
                return live.board_alone(stored)
        return None

    async def _redrawn(self, stored: StoredFight) -> bool:
        with contextlib.suppress(Barred):
            return await self._messages.redraw(stored)
        return False

    async def _tidy_oldest(self, stored: StoredFight, job: _Job) -> None:
        old = job.outdated[0]
        try:
            await self._messages.tidy(stored, old)
        except Barred:
            if gm := job.gm:
                job.gm = None
                await self._warn(stored, gm)
        except SEND_FAILURES as error:
            if worth_repeating(error):
                raise
            log_failure("An older live message was not tidied", error)
        job.outdated = [shown for shown in job.outdated if shown is not old]

    async def _warn(self, stored: StoredFight, gm: discord.Interaction) -> None:
        """Tell the GM which permission the bot lacks, at most once in each fight."""
        async with self._writer.database.reading() as db:
            stored = await fights.by_id(db, stored.id) or stored
        if stored.gm_warned:
            return
        with speaking(Language.of_client(gm.locale.value) or stored.campaign.preferences.language):
            text = _(
                "I lack permission to write in this channel. Play goes on, but after a pause I cannot take "
                "the board and the buttons off older messages."
            )
            warning = Reply(f"{text} {lack_of_access(gm)}", private=True)
            warning.rows = moves.offered_to(stored, gm.user.id)
        await self._writer.run(
            stored.campaign.guild, stored.channel, partial(fights.set_warned, fight=stored.id)
        )
        with logging_failure("A GM was not warned of a missing permission"):
            await gm.followup.send(**warning.arguments(), ephemeral=True)


async def _load_context(ctx: Context) -> None:
    """Do nothing. Passing this to `Request.read` loads the channel's fight into the request's context."""

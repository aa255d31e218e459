"""Keeping each fight's panel current, in the background."""

import asyncio
import contextlib
import logging
from dataclasses import dataclass
from functools import lru_cache, partial

import discord
from cachetools import LRUCache

from bot.cogs.combat.views import panel, status
from bot.cogs.maps import picture
from bot.i18n import N_, Language, _, speaking
from bot.interactions.context import publicly
from bot.interactions.request import Request
from bot.interactions.responder import SEND_FAILURES
from bot.models.records import StoredFight
from bot.storage import fights
from bot.storage.database import Unavailable
from bot.storage.writer import Writer
from bot.ui.reply import Reply

logger = logging.getLogger(__name__)

DELAY_SECONDS = 1.0
"""Changes within it share one edit, which keeps a channel under Discord's rate limit.

While commands are queueing it is doubled, so that their replies go first.
"""

NEEDED = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}
_NEEDS_A_NEW_MESSAGE = (10008, 30046)
_CHANNEL_CLOSED = (10003, 50083, 160005)

_draw = lru_cache(maxsize=32)(picture.draw)


async def render(stored: StoredFight, *, with_picture: bool = True) -> Reply:
    with publicly(stored.campaign):
        if stored.fight.map is None or not with_picture:
            return panel.panel(stored)
        return panel.panel(stored, await asyncio.to_thread(_draw, picture.scene_of(stored.fight)))


async def show(request: Request, stored: StoredFight) -> Reply:
    """A reply that becomes the fight's panel."""
    request.shows_panel = stored
    return await render(stored)


@dataclass
class _Job:
    stale: bool = True
    retries: int = 3
    gm: discord.Interaction | None = None
    """The GM's latest interaction, through which they can be told of a missing permission."""


class Panels:
    def __init__(self, client: discord.Client, writer: Writer, delay: float = DELAY_SECONDS) -> None:
        self._client = client
        self._writer = writer
        self._delay = delay
        self._jobs: dict[int, _Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._scenes = LRUCache[int, picture.Scene](256)
        """By message, the picture that it shows."""

    async def follow(self, request: Request, message: int | None) -> None:
        if request.shows_panel and message:
            await self.adopt(request.shows_panel, message)
        elif request.changed:
            self.touch(request.changed.id, request.interaction if request.by_gm else None)
        for fight in request.also_changed:
            self.touch(fight)

    def touch(self, fight: int, gm: discord.Interaction | None = None) -> None:
        """Ask for a refresh soon."""
        if job := self._jobs.get(fight):
            job.stale, job.gm = True, gm or job.gm
            return
        self._jobs[fight] = _Job(gm=gm)
        task = asyncio.create_task(self._run(fight))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def flush(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)

    async def adopt(self, stored: StoredFight, message: int) -> None:
        """Make a message that shows `stored` the fight's panel, and delete the one before it."""
        swap = partial(
            fights.swap_panel, fight=stored.id, message=message, mark=status.band_mark(stored.fight)
        )
        try:
            swapped = await self._writer.run(stored.campaign.guild, stored.channel, swap)
        except Unavailable as error:
            logger.warning("A new panel was not recorded: %s", error)
            swapped = (message, stored.version) if stored.panel else None
        old, version = swapped or (None, stored.version)
        if version != stored.version:
            self.touch(stored.id)
        if old is not None:
            with contextlib.suppress(*SEND_FAILURES):
                await self._channel(stored).get_partial_message(old).delete()

    async def _run(self, fight: int) -> None:
        job = self._jobs[fight]
        try:
            while job.stale:
                await asyncio.sleep(self._delay)
                if self._writer.is_busy:
                    await asyncio.sleep(self._delay)
                job.stale = False
                await self._try_refresh(fight, job)
        finally:
            del self._jobs[fight]

    async def _try_refresh(self, fight: int, job: _Job) -> None:
        try:
            async with self._writer.database.reading() as db:
                stored = await fights.by_id(db, fight)
            if stored is not None:
                await self._refresh(stored, job)
        except (Unavailable, *SEND_FAILURES) as error:
            if getattr(error, "code", None) not in _CHANNEL_CLOSED:
                logger.warning("A panel was not refreshed: %s", error)
                job.retries -= 1
                job.stale |= job.retries >= 0
        except Exception:
            logger.exception("Unexpected failure in a panel")

    async def _refresh(self, stored: StoredFight, job: _Job) -> None:
        band_opened = stored.is_open and stored.panel_mark != status.band_mark(stored.fight)
        try:
            if (band_opened or not await self._edit(stored)) and stored.is_open:
                posted = await self._channel(stored).send(**(await render(stored)).arguments())
                await self.adopt(stored, posted.id)
        except discord.Forbidden as error:
            if error.code in _CHANNEL_CLOSED:
                return
            await self._warn(stored, job.gm)
            if band_opened:
                with contextlib.suppress(discord.Forbidden):
                    await self._edit(stored)

    async def _edit(self, stored: StoredFight) -> bool:
        """False if there is no message that can be edited."""
        if stored.panel is None:
            return False
        with publicly(stored.campaign):
            scene = picture.scene_of(stored.fight) if stored.fight.map else None
        same_picture = scene is not None and self._scenes.pop(stored.panel, None) == scene
        arguments = (await render(stored, with_picture=not same_picture)).arguments(editing=True)
        if same_picture:
            del arguments["attachments"]
        try:
            await self._channel(stored).get_partial_message(stored.panel).edit(**arguments)
        except discord.HTTPException as error:
            if error.code in _NEEDS_A_NEW_MESSAGE:
                return False
            raise
        if scene is None:
            self._scenes.pop(stored.panel, None)
        else:
            self._scenes[stored.panel] = scene
        return True

    async def _warn(self, stored: StoredFight, gm: discord.Interaction | None) -> None:
        if stored.gm_warned or gm is None:
            return
        missing = [label for name, label in NEEDED.items() if not getattr(gm.app_permissions, name)]
        with speaking(Language.of_client(gm.locale.value) or stored.campaign.preferences.language):
            text = _(
                "I lack permission to keep the panel current in this channel. Ask an admin to give me: "
                "{permissions}. Play goes on meanwhile, and `/fight panel` shows a fresh panel.",
                permissions=", ".join(_(label) for label in missing or NEEDED.values()),
            )
        await gm.followup.send(**Reply(text).arguments(), ephemeral=True)
        await self._writer.run(
            stored.campaign.guild, stored.channel, partial(fights.set_warned, fight=stored.id)
        )

    def _channel(self, stored: StoredFight) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(stored.channel)

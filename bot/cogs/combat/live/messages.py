"""Each fight's live message: recording the newest, tidying older ones, and redrawing one in place."""

from dataclasses import dataclass, replace
from functools import partial

import discord
from cachetools import LRUCache

from bot.cogs.combat.views import live, status, story
from bot.cogs.combat.views.live import LiveReply, Story
from bot.interactions.context import publicly
from bot.interactions.delivery.posting import ARCHIVED_THREAD, Post, Poster
from bot.models.records import LiveMark, StoredFight
from bot.storage import fights, log
from bot.storage.engine.writer import Writer
from bot.ui.reply import Reply
from rules.events import Undone

FIGHTS = 4096
_NOT_EDITABLE = (10008, 30046, ARCHIVED_THREAD)
"""Discord's error codes for a deleted message, too many edits of an old one, and an archived thread."""


@dataclass(frozen=True, slots=True)
class Shown:
    """A live message that was posted, and what it shows."""

    post: Post
    mark: LiveMark
    story: Story | None = None
    """The message's story. None if it must be read from the log: after a restart, or if too long to keep."""
    text: str | None = None
    """The message's `content`. None if it is not known: after a restart."""

    @classmethod
    def of(cls, reply: LiveReply, post: Post, text: str | None, *, has_text: bool) -> "Shown":
        return cls(post, replace(reply.mark, has_text=has_text), None if reply.files else reply.story, text)

    @property
    def version(self) -> int:
        return self.mark.version


class LiveMessages:
    """Tracks and edits each fight's newest live message.

    The database keeps the message's id and mark. Memory also keeps its story and its interaction token.
    """

    def __init__(self, poster: Poster, writer: Writer) -> None:
        self._poster = poster
        self._writer = writer
        self._newest = LRUCache[int, Shown](FIGHTS)

    def newest(self, stored: StoredFight) -> Shown | None:
        if known := self._newest.get(stored.id):
            return known
        if stored.live_message is None:
            return None
        return Shown(Post(stored.channel, stored.live_message), LiveMark.parse(stored.live_mark))

    def add(self, reply: LiveReply, post: Post) -> Shown | None:
        """Record a new live message, and return the one that is now outdated, if any.

        That is usually the previous one, but two replies can arrive out of order.
        """
        new, old = Shown.of(reply, post, reply.text, has_text=bool(reply.text)), self.newest(reply.stored)
        if old and old.post.message > post.message:
            new, old = old, new
        self._newest[reply.stored.id] = new
        return old

    async def record(self, stored: StoredFight) -> None:
        """Store the newest message's id and mark, so that it can be tidied after a restart."""
        shown = self.newest(stored)
        if shown and (shown.post.message, str(shown.mark)) != (stored.live_message, stored.live_mark):
            work = partial(
                fights.set_live_message, fight=stored.id, message=shown.post.message, mark=shown.mark
            )
            await self._writer.run(stored.campaign.guild, stored.channel, work)

    async def tidy(self, stored: StoredFight, old: Shown) -> None:
        """Edit an older live message down to its ping, its story and its reward button."""
        with publicly(stored.campaign):
            told = old.story or await self._story(stored, old.mark)
            reply = live.outdated(stored, old.mark, told, old.text)
        await self._edit(old.post, reply)

    async def redraw(self, stored: StoredFight) -> bool:
        """Edit the live message to show the fight as it is now. Return False if there is none to edit."""
        shown = self.newest(stored)
        if shown is None:
            return False
        mark = replace(shown.mark, version=stored.version)
        with publicly(stored.campaign):
            reply = live.message(stored, mark, await self._story(stored, mark))
        reply.keeps_text = True
        if not await self._edit(shown.post, reply):
            return False
        if self.newest(stored) == shown:
            self._newest[stored.id] = Shown.of(reply, shown.post, shown.text, has_text=mark.has_text)
        return True

    async def of_step(self, stored: StoredFight, step: int) -> LiveReply:
        """Build the live message of a stored step that was never shown, with a ping for whoever is up."""
        async with self._writer.database.reading() as db:
            volley = story.looks_like_a_volley(await log.events_of(db, stored.id, step))
        mark = LiveMark(stored.version, step, volley)
        with publicly(stored.campaign):
            reply = live.message(stored, mark, await self._story(stored, mark))
            live.with_pings(reply, stored, status.whose_move(stored.fight, stored.gm))
        return reply

    async def _story(self, stored: StoredFight, mark: LiveMark) -> Story:
        if not mark.step:
            return Story()
        async with self._writer.database.reading() as db:
            events = await log.events_of(db, stored.id, mark.step)
            if events and isinstance(events[0], Undone):
                return Story(story.of_undo(await log.events_of(db, stored.id, events[0].step)))
        return Story.of(events, volley=mark.volley)

    async def _edit(self, post: Post, reply: Reply) -> bool:
        try:
            await self._poster.edit(post, reply)
        except discord.HTTPException as error:
            if error.code in _NOT_EDITABLE:
                return False
            raise
        return True

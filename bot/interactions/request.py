"""`Request`, through which one interaction's handler reads and writes the database."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property, partial
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import discord

from bot.i18n import Language, _, language, speaking
from bot.interactions.caller import Caller, is_at_a_table
from bot.interactions.context import Context, NoCampaign
from bot.interactions.delivery.posting import Poster
from bot.interactions.delivery.responder import Responder
from bot.models.records import StoredFight
from bot.problem import Problem
from bot.storage import fights, new_campaigns, receipts
from bot.storage.allowance import Allowances
from bot.storage.engine.transaction import Transaction
from bot.storage.engine.writer import Writer
from bot.ui.reply import Reply
from rules import Refused
from rules.model.dice import Dice

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[Context, P], Awaitable[T]]
Handler = Callable[["Request"], Awaitable[Reply | discord.ui.Modal]]

AT_ONCE_SECONDS = 0.001
"""The value of `Request.wake_in` for a timer that is already due."""

_LONG_WORK = WeakValueDictionary[int, asyncio.Lock]()


class Request:
    def __init__(self, interaction: discord.Interaction, writer: Writer, dice: Dice, poster: Poster) -> None:
        self.interaction = interaction
        self.dice = dice
        self.pressed_for: int | None = None
        """The id of the fight that the pressed button belongs to."""
        self.changed: StoredFight | None = None
        """The fight after the step that this request committed, if it committed one."""
        self.has_changed_play = False
        """Whether this request made a move, in a fight or between fights, so that a double tap is ignored."""
        self.admitted = False
        """Whether the request passed the guards. One that did not should cause no database query."""
        self.context: Context | None = None
        """The context of the latest `read` or `write`. Its transaction has ended, so do not query with it."""
        self.also_changed: Sequence[int] = ()
        """The ids of the fights that the request changed without logging a step."""
        self.wake_in: float | None = None
        """Seconds until a timer is due, if the request set one outside a fight's step."""
        self.rehearsal: StoredFight | None = None
        """A trial fight, for checking an order. If set, work sees it as the channel's, and logs no step."""
        self.refusal: tuple[Refused, Handler] | None = None
        """If the rules refused the request: the refusal, and the handler, which can be run again."""
        self.writer = writer
        self.poster = poster

    @cached_property
    def responder(self) -> Responder:
        """The sender of this request's reply.

        The timer that defers the interaction starts on first access.
        """
        return Responder(self.interaction, self.poster)

    @cached_property
    def caller(self) -> Caller:
        return Caller.of(self.interaction)

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call `work(context, ...)` on a reading connection, and return its result."""

        async def attempt() -> T:
            async with self.writer.database.reading() as db:
                latest, _logged = await fights.latest(db, caller.channel)
                return await work(await self._new_context(db, latest), *args, **kwargs)

        caller = self.caller
        return await self._with_campaign(attempt)

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call `work(context, ...)` in a write transaction, and return its result after the commit.

        If it raises, nothing is stored. An interaction that was already applied is refused.
        """

        async def attempt(db: Transaction) -> tuple[T, Context, int]:
            with speaking(spoken):
                latest, logged = await fights.latest(db, caller.channel, caller.interaction)
                ctx = await self._new_context(db, latest)
                if logged:
                    raise _already_applied()
                db.added = 0
                result = await work(ctx, *args, **kwargs)
                await _require_allowance(ctx, self.writer.allowances)
                if not ctx.logged:
                    ctx.refresh_latest()
                if not ctx.logged and not await receipts.issue(db, caller.interaction):
                    raise _already_applied()
                return result, ctx, db.added

        caller, spoken = self.caller, language.get()
        run = partial(self.writer.run, caller.guild, caller.channel, attempt, caller.interaction)
        result, ctx, added = await self._with_campaign(run)
        self.writer.allowances.spend(caller.user, added)
        self.has_changed_play |= ctx.logged or ctx.command.has_played
        if ctx.logged:
            self.changed = ctx.latest
        if ctx.command.fights:
            self.also_changed = [*self.also_changed, *ctx.command.fights]
        if ctx.command.has_call:
            self.wake_in = AT_ONCE_SECONDS
        return result

    def in_turn(self) -> asyncio.Lock:
        """The server's lock for slow work, such as reading a file. It limits each server to one thread."""
        return _LONG_WORK.setdefault(self.caller.guild, asyncio.Lock())

    async def table_language(self) -> Language:
        return (await self.read(Context.campaign_in_play)).preferences.language

    async def settle_language(self) -> None:
        """In a server, switch to the campaign's language if the client's is not supported."""
        if is_at_a_table(self.interaction) and Language.of_client(self.interaction.locale.value) is None:
            language.set(await self.table_language())

    async def _new_context(self, db: Transaction, latest: StoredFight | None) -> Context:
        fight, is_rehearsal = self.rehearsal or latest, self.rehearsal is not None
        self.context = ctx = Context(self.caller, db, self.dice, fight, self.pressed_for, is_rehearsal)
        await ctx.find_companions()
        return ctx

    async def _with_campaign(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Run `attempt`. If the server has no campaign yet, create the default one and run it again."""
        with contextlib.suppress(NoCampaign):
            return await attempt()
        guild = self.caller.guild
        await self.writer.run(guild, self.caller.channel, lambda db: new_campaigns.ensure_default(db, guild))
        return await attempt()


def _already_applied() -> Problem:
    return Problem(_("That was already done, so I did not repeat it. `/fight log` shows what happened."))


async def _require_allowance(ctx: Context, allowances: Allowances) -> None:
    """Refuse a command that stores more than its caller has left for this hour. Admins have no such limit."""
    if ctx.db.added and not allowances.has_room(ctx.caller.user, ctx.db.added):
        is_open = ctx.latest is not None and ctx.latest.is_open
        if not (ctx.is_admin if is_open else ctx.caller.administers(await ctx.campaign())):
            raise allowances.refusal(ctx.caller.user)

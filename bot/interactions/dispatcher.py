"""The entry point of every interaction: it checks the guards, runs the handler and sends the reply."""

import asyncio
import contextlib
import time
from collections.abc import Hashable
from typing import Any, cast

import discord

from bot.hosting import metrics
from bot.i18n import Language, _, language
from bot.interactions import failures
from bot.interactions.delivery.posting import Post, Poster
from bot.interactions.guards import Guards
from bot.interactions.request import Handler, Request
from bot.problem import Problem
from bot.storage.engine.writer import Writer
from bot.ui.reply import Reply
from rules import Refused
from rules.model.dice import Dice

LAST_CALL_SECONDS = 0.2
DRAIN_SECONDS = 20


class Follower:
    """Hooks that the dispatcher calls around each reply and at shutdown.

    A feature overrides those it needs.
    """

    async def complete(self, request: Request, reply: Reply, *, refused: bool) -> None:
        """Add to a reply, after the commit and before it is sent."""

    async def follow(self, request: Request, post: Post | None) -> None:
        """React to a reply after it was sent."""

    async def flush(self) -> None:
        """Finish any background work, because the bot is stopping."""


class Dispatcher:
    def __init__(self, writer: Writer, dice: Dice, poster: Poster, *followers: Follower) -> None:
        self._poster = poster
        self._followers = followers
        self._writer = writer
        self._dice = dice
        self._guards = Guards()
        self._serving: set[asyncio.Task[object]] = set()
        self._closing = False

    def request(self, interaction: discord.Interaction) -> Request:
        """Create an interaction's `Request`, and set the task's language to the client's.

        Autocomplete, which only reads, calls this directly instead of `serve`.
        """
        language.set(Language.of_client(interaction.locale.value) or Language.PORTUGUESE)
        return Request(interaction, self._writer, self._dice, self._poster)

    async def serve(
        self,
        interaction: discord.Interaction,
        name: str,
        handler: Handler,
        press: Hashable = None,
        pressed_for: int | None = None,
    ) -> None:
        """Run an interaction's handler and send its reply, or a private error if it raises.

        `name` labels the metrics. `press` identifies the component, to detect double clicks, and
        `pressed_for` is the id of the fight that it belongs to.
        """
        if self._guards.is_redelivery(interaction.id):
            return
        task = asyncio.current_task()
        assert task is not None
        self._serving.add(task)
        started, request = time.perf_counter(), self.request(interaction)
        request.pressed_for = pressed_for
        outcome = "failed"
        metrics.in_flight.inc()
        try:
            outcome = await self._answer(request, handler, press)
        finally:
            self._serving.discard(task)
            metrics.in_flight.dec()
            metrics.interactions.labels(name, outcome).inc()
            metrics.seconds.observe(time.perf_counter() - started)

    async def drain(self) -> None:
        """Prepare to stop: refuse new interactions, finish those in progress, and flush the followers.

        It first waits `LAST_CALL_SECONDS` for interactions that are about to arrive.
        """
        await asyncio.sleep(LAST_CALL_SECONDS)
        self._closing = True
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                while self._serving:
                    await asyncio.wait(self._serving)
                for follower in self._followers:
                    await follower.flush()

    async def _answer(self, request: Request, handler: Handler, press: Hashable) -> str:
        responder, user = request.responder, request.interaction.user.id
        repeated = self._guards.is_double_click(user, press or request.interaction.id)
        try:
            await self._admit(request)
            if repeated:
                raise Problem(_("Two taps in a row count as one. Tap again if you meant both."))
            reply, outcome = await handler(request), "done"
        except Exception as error:
            reply, outcome = failures.answer(error)
            if isinstance(error, Refused):
                request.refusal = error.with_traceback(None), handler
        try:
            if isinstance(reply, discord.ui.Modal):
                await responder.ask(reply)
                return outcome
            for follower in self._followers if outcome in ("done", "refused") else ():
                await follower.complete(request, reply, refused=outcome == "refused")
            post = await responder.send(reply)
        except Exception as error:
            # The reply could not be built, as when it has more buttons than a message holds.
            (apology, outcome), post = failures.answer(error), None
            await responder.tell(apology.text)
        finally:
            if not repeated:
                self._guards.answered(user, press, changed=request.has_changed_play)
        for follower in self._followers:
            await follower.follow(request, post)
        return outcome

    async def _admit(self, request: Request) -> None:
        interaction = request.interaction
        if self._closing:
            raise Problem(_("The bot is restarting, and nothing was lost. Try again in a few seconds."))
        if self._guards.is_flooding(interaction.user.id):
            raise Problem(_("That is too many commands at once. Please wait a few seconds and try again."))
        await request.settle_language()
        request.admitted = True


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    dispatcher: Dispatcher = cast(Any, interaction.client).dispatcher
    return dispatcher

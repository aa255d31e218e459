"""An interaction's first response, which Discord takes only once and within 3 seconds."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.hosting import metrics
from bot.interactions.delivery.http_hooks import Unconfirmed
from bot.interactions.delivery.posting import SEND_FAILURES, code_of, log_failure

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.2
"""How long a handler may work before its interaction is deferred.

Discord allows 3 seconds, which must also cover both trips over the network.
"""

# Discord's error codes.
_UNKNOWN_INTERACTION = 10062
ALREADY_ANSWERED = 40060


class FirstResponse:
    """Makes one interaction's first response, and defers the interaction if no reply is ready in time.

    A deferral posts a placeholder whose visibility cannot change, before it is known whether the reply is
    public or private. So a command is deferred privately, unless it calls `expect_public`.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.has_placeholder = interaction.message is None
        """Whether a deferral posts a placeholder. A button's deferral shows nothing."""
        self.deferral: asyncio.Task[None] | None = None
        self.defers_privately = True
        self.in_doubt = False
        """Whether a response got a 5xx. Discord may have accepted it, and then refuses any other."""
        self.found_original = False
        """Whether a response that got a 5xx was accepted after all, which discord.py does not know."""
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.defer)

    def cancel_timer(self) -> None:
        """Cancel the automatic deferral, because an answer is about to be sent."""
        self._timer.cancel()

    def expect_public(self) -> None:
        """Make a deferral public, so that a late public reply takes one request instead of three.

        A public deferral shows the command's options to everyone, so they must hold no secret. A late reply
        is then an edit, which pings nobody.
        """
        if self.deferral is None and self.has_placeholder:
            self.defers_privately = False

    def defer(self, *, placeholder: bool = False) -> None:
        """Acknowledge the interaction now. With `placeholder`, a button shows one as a command does."""
        self._timer.cancel()
        if self.deferral is None:
            self.has_placeholder |= placeholder
            metrics.deferrals.inc()
            self.deferral = asyncio.create_task(self.acknowledge())

    async def acknowledge_silently(self) -> None:
        """Answer a press with no message and no edit."""
        await (self.deferral or self.acknowledge())

    async def acknowledge(self) -> None:
        """Send the deferral. A failure is logged."""

        async def defer() -> None:
            await self._interaction.response.defer(
                ephemeral=self.defers_privately, thinking=self.has_placeholder
            )

        try:
            await self.call_back(defer)
        except SEND_FAILURES as error:
            log_failure("An interaction was not acknowledged", error)
            self.warn_of_second_process(code_of(error))

    async def call_back(self, callback: Callable[[], Awaitable[int | None]]) -> int | None:
        """Make the interaction's first response, and return its message's id.

        After a 5xx it is made once more, but only if Discord shows no trace of the first try.
        """
        try:
            return await callback()
        except Unconfirmed as error:
            log_failure("A response was not confirmed", error)
            self.in_doubt = True
        with contextlib.suppress(*SEND_FAILURES):
            return await self.find_original()
        return await callback()

    async def find_original(self) -> int:
        """Fetch the id of the first response's message. Raises if Discord has none."""
        message = await self._interaction.original_response()
        self.found_original = True
        return message.id

    def warn_of_second_process(self, code: int | None) -> None:
        """Log a warning if an error code suggests that another copy of the bot answered first.

        The signs are an interaction that is already answered, or that is unknown before it could have
        expired.
        """
        age = (discord.utils.utcnow() - self._interaction.created_at).total_seconds()
        if not self.in_doubt and (
            code == ALREADY_ANSWERED or (code == _UNKNOWN_INTERACTION and 0 <= age < 2)
        ):
            logger.warning(
                "Someone else answered an interaction first. If this repeats, another copy of the bot is "
                "running with the same DISCORD_TOKEN: stop one of them."
            )

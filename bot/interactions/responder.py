"""Getting a reply to Discord within its deadline."""

import asyncio
import contextlib
import logging

import aiohttp
import discord

from bot.hosting import metrics
from bot.i18n import _
from bot.ui.reply import Reply

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.2
"""Of Discord's 3, which also have to cover both trips over the network."""
SLOW_UPLOAD = 256 << 10

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_MALFORMED = 50035
_ALREADY_ANSWERED = 40060
_AUTOMOD = 200000


class Responder:
    """Defers an interaction that is not answered in time.

    A deferral fixes the visibility of the message that fills it, and the outcome is not yet known. So a
    command is deferred privately, and a public reply deletes that placeholder and follows up.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._is_command = interaction.type is discord.InteractionType.application_command
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.defer)

    def defer(self) -> None:
        self._timer.cancel()
        if self._deferral is None:
            metrics.deferrals.inc()
            self._deferral = asyncio.create_task(self._acknowledge())

    async def ask(self, modal: discord.ui.Modal) -> None:
        self._timer.cancel()
        if self._deferral is None:
            with contextlib.suppress(*SEND_FAILURES):
                await self._interaction.response.send_modal(modal)
        else:
            # A modal cannot follow a deferral.
            await self.send(Reply(_("I was too slow to open the form. Tap again."), private=True))

    async def send(self, reply: Reply) -> int | None:
        """Gives the id of the message, if it could be sent. The move stands either way."""
        self._timer.cancel()
        if sum(map(len, reply.files.values())) > SLOW_UPLOAD:
            self.defer()
        try:
            message = await (
                self._first(reply) if self._deferral is None else self._late(self._deferral, reply)
            )
            if reply.aside:
                await self.whisper(reply.aside)
        except SEND_FAILURES as error:
            return await self._recover(reply, error)
        return message

    async def whisper(self, reply: Reply) -> None:
        """Follow an answer with a private message."""
        with contextlib.suppress(*SEND_FAILURES):
            await self._interaction.followup.send(**reply.arguments(), ephemeral=True)

    async def _acknowledge(self) -> None:
        await self._interaction.response.defer(ephemeral=True, thinking=self._is_command)

    def _replaces(self, reply: Reply) -> bool:
        pressed = self._interaction.message
        return reply.in_place and pressed is not None and pressed.flags.ephemeral

    async def _first(self, reply: Reply) -> int | None:
        response = self._interaction.response
        if self._replaces(reply):
            await response.edit_message(**reply.arguments(editing=True))
            return None
        return (await response.send_message(**reply.arguments(), ephemeral=reply.private)).message_id

    async def _late(self, deferral: asyncio.Task[None], reply: Reply) -> int:
        await deferral
        if self._replaces(reply) or (self._is_command and reply.private):
            return (await self._interaction.edit_original_response(**reply.arguments(editing=True))).id
        if self._is_command:
            await self._interaction.delete_original_response()
        sent: discord.WebhookMessage
        sent = await self._interaction.followup.send(**reply.arguments(), ephemeral=reply.private, wait=True)
        return sent.id

    async def _recover(self, reply: Reply, error: Exception) -> int | None:
        """Show the table a public reply some other way, or else tell the caller."""
        code = error.code if isinstance(error, discord.HTTPException) else None
        if code == _ALREADY_ANSWERED:
            return None
        level = logging.ERROR if code == _MALFORMED else logging.WARNING
        logger.log(level, "A reply was not delivered: %s", error)
        interaction = self._interaction
        if not reply.private and interaction.channel_id and code not in (_MALFORMED, _AUTOMOD):
            with contextlib.suppress(*SEND_FAILURES):
                channel = interaction.client.get_partial_messageable(interaction.channel_id)
                sent: discord.Message = await channel.send(**reply.arguments())
                return sent.id
        notice = Reply(
            _("Discord did not take my reply. Any change was saved: check `/fight log` before repeating it.")
        )
        if interaction.response.is_done():
            await self.whisper(notice)
        else:
            with contextlib.suppress(*SEND_FAILURES):
                await interaction.response.send_message(**notice.arguments(), ephemeral=True)
        return None

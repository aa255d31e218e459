"""Sending an interaction's reply, and recovering when Discord fails."""

import asyncio
import contextlib
from typing import Any, cast

import discord

from bot.i18n import _
from bot.interactions.caller import is_at_a_table
from bot.interactions.delivery import revisions, selects
from bot.interactions.delivery.first_response import ALREADY_ANSWERED, FirstResponse
from bot.interactions.delivery.http_hooks import FollowUpsLimited, Unconfirmed
from bot.interactions.delivery.posting import (
    MALFORMED,
    SEND_FAILURES,
    InteractionToken,
    Post,
    Poster,
    code_of,
    log_failure,
    logging_failure,
    surely_failed,
)
from bot.ui.components import COPY
from bot.ui.reply import Pressed, Reply

SLOW_UPLOAD = 200_000
"""The size in bytes of a reply's picture and files above which the interaction is deferred before the upload.

At 1 Mbit/s that takes 1.6 seconds, nearly all that Discord allows after `first_response.PATIENCE_SECONDS`.
"""

_AUTOMOD = 200000
"""Discord's error code for a message that AutoMod blocked."""


class Responder:
    """Sends the reply to one interaction.

    If the interaction was deferred with the other visibility, the reply is sent as another message, and the
    deferral's placeholder is deleted.
    """

    def __init__(self, interaction: discord.Interaction, poster: Poster) -> None:
        self.sent: list[tuple[Reply, Post]] = []
        self.token = InteractionToken(interaction.followup)
        self.first = FirstResponse(interaction)
        self._interaction = interaction
        self._poster = poster
        self._channel = interaction.channel_id or 0
        pressed = interaction.message
        self._from_private = pressed.id if pressed and pressed.flags.ephemeral else None
        data = cast(dict[str, Any], interaction.data or {})
        self.pressed_id: str = data.get("custom_id", "")
        self._is_pick = data.get("component_type") == discord.ComponentType.select.value
        self._on_copy = self.pressed_id.endswith(COPY)
        """Whether the pressed button is a move copied onto another message, which no reply may replace."""

    async def ask(self, modal: discord.ui.Modal) -> None:
        """Answer by opening a form. If that cannot be done, tell the caller privately."""
        self.first.cancel_timer()
        if self.first.deferral:
            # A modal cannot follow a deferral.
            await self.send(Reply(_("I was too slow to open the form. Tap again."), private=True))
            return
        try:
            await self._open(modal)
        except SEND_FAILURES as error:
            log_failure("A form was not opened", error)
            self.first.warn_of_second_process(code_of(error))
            if code_of(error) != ALREADY_ANSWERED:
                await self.tell(
                    _(
                        "Discord did not open the form, and nothing was changed. Tap again or, if that "
                        "fails too, type the command: `/help` lists them."
                    )
                )
        await self._reset_select()

    async def _open(self, modal: discord.ui.Modal) -> None:
        try:
            await self._interaction.response.send_modal(modal)
        except Unconfirmed:
            # A form leaves no message to check for, so retry. If it did open, Discord refuses this.
            self.first.in_doubt = True
            await self._interaction.response.send_modal(modal)

    async def send(self, reply: Reply) -> Post | None:
        """Send a reply, and return the message that shows it.

        Returns None for a revision, or if Discord did not take the reply. A failed delivery raises nothing,
        since the command's changes are already committed.
        """
        await reply.draw()
        if reply.revision:
            await self._revise(reply)
            return None
        self.first.cancel_timer()
        if self.posts_apart(reply):
            await self._acknowledge_apart(reply)
            post = self._record_sent(reply, await self._post_apart(reply))
        else:
            post = await self._answer(reply)
            if reply.aside:
                await self._send_aside(reply.aside)
        await self._reset_select()
        return post

    async def _send_aside(self, aside: Reply) -> None:
        await aside.draw()
        try:
            self._record_sent(aside, await self._follow_up(aside))
        except SEND_FAILURES as error:
            log_failure("The private part of a reply was not delivered", error)
            await self._tell_of_failure()

    async def _reset_select(self) -> None:
        """Reset the select that was used, unless the reply replaced its message."""
        if self._is_pick and all(post.message != self._pressed().message for _reply, post in self.sent):
            with logging_failure("A select was not reset"):
                await selects.reset(self._poster, self._interaction)

    async def show_progress(self, text: str) -> None:
        """Fill the private placeholder with a text, which a private reply will replace.

        Until it is filled, a follow-up would take its place. Raises if Discord refuses the edit.
        """
        self.first.defer(placeholder=True)
        await self.first.acknowledge_silently()
        await self._interaction.edit_original_response(**Reply(text).arguments(editing=True))

    async def repair(self, reply: Reply) -> None:
        """Try to update the pressed public message to this revision, without answering the interaction."""
        with logging_failure("A message was not updated"):
            async with revisions.of(self._poster, self._pressed().message).in_order(reply) as newest:
                if newest:
                    await self._poster.edit(self._pressed(), newest)

    async def _revise(self, reply: Reply) -> None:
        """Answer a press by updating its public message. It is deferred if earlier updates are slow."""
        try:
            async with revisions.of(self._poster, self._pressed().message).in_order(reply) as newest:
                self.first.cancel_timer()
                if newest:
                    await self._edit_pressed(newest)
        except SEND_FAILURES as error:
            log_failure("A message was not updated", error)
            text = _("That was saved, but Discord did not let me update the message. Tap again to see it.")
            await self.tell(text)
            return
        if newest is None:
            await self.first.acknowledge_silently()

    async def _edit_pressed(self, reply: Reply) -> None:
        """Edit the pressed message through the interaction or, if that fails, through the channel.

        Trying both is safe, because repeating an edit is harmless.
        """
        self._defer_if_large(reply)
        try:
            if self.first.deferral is None:
                await self._interaction.response.edit_message(**reply.arguments(editing=True))
            else:
                await self.first.deferral
                await self._interaction.edit_original_response(**reply.arguments(editing=True))
        except SEND_FAILURES as error:
            log_failure("An interaction could not update its message", error)
            self.first.in_doubt = not surely_failed(error)
            if not self._interaction.response.is_done():
                await self.first.acknowledge()
            await self._poster.edit(self._pressed(), reply)

    def _pressed(self) -> Post:
        assert self._interaction.message is not None
        return Post(self._channel, self._interaction.message.id)

    def posts_apart(self, reply: Reply) -> bool:
        """Whether a public reply is posted as a separate message, after a private answer to the interaction.

        That is so for a `discreet` reply, and for a button on a private message: Discord would show a direct
        answer to it as a reply to a message that the other players cannot see.
        """
        return not reply.private and bool(
            reply.discreet or (self._from_private and reply.pressed is not Pressed.ANSWERED)
        )

    async def _acknowledge_apart(self, reply: Reply) -> None:
        """Give the private answer to an interaction whose public reply is posted separately."""
        stays = self._on_copy or (reply.pressed is Pressed.KEPT and self._from_private)
        if reply.aside or reply.receipt or not stays:
            receipt = reply.acknowledgement()
            await receipt.draw()
            await self._answer(receipt)
        elif self.first.deferral:
            await self.first.deferral
        else:
            with logging_failure("A press was not acknowledged"):
                await self.first.call_back(self._drop_copied_moves)

    async def _drop_copied_moves(self) -> None:
        """Answer a press by removing any copied moves from its message. The message's own buttons stay."""
        assert self._interaction.message is not None
        view = selects.view_on(self._interaction.message)
        for item in view.children:
            if isinstance(item, discord.ui.Button) and str(item.custom_id).endswith(COPY):
                view.remove_item(item)
        await self._interaction.response.edit_message(view=view)

    async def _answer(self, reply: Reply) -> Post | None:
        self._defer_if_large(reply)
        try:
            post = await (
                self._respond_directly(reply)
                if self.first.deferral is None
                else self._respond_after_deferral(self.first.deferral, reply)
            )
        except SEND_FAILURES as error:
            return self._record_sent(reply, await self._recover(reply, error))
        return self._record_sent(reply, post)

    def _defer_if_large(self, reply: Reply) -> None:
        """Defer before a slow upload: publicly for a public reply, unless it pings, which an edit cannot."""
        if reply.upload_size > SLOW_UPLOAD:
            if not reply.private and not reply.pings:
                self.first.expect_public()
            self.first.defer()

    def _record_sent(self, reply: Reply, post: Post | None) -> Post | None:
        if post:
            self.sent.append((reply, post))
            selects.remember(self._poster, reply, post)
        return post

    def _replaces_pressed(self, reply: Reply) -> bool:
        return reply.pressed is Pressed.REPLACED and not self._on_copy

    async def _respond_directly(self, reply: Reply) -> Post:
        response = self._interaction.response

        async def edit() -> None:
            await response.edit_message(**reply.arguments(editing=True))

        async def send() -> int | None:
            return (await response.send_message(**reply.arguments(), ephemeral=reply.private)).message_id

        if self._from_private and self._replaces_pressed(reply):
            await self.first.call_back(edit)
            return self._post_of(reply, self._from_private)
        return self._original_post(reply, await self.first.call_back(send) or 0)

    async def _respond_after_deferral(self, deferral: asyncio.Task[None], reply: Reply) -> Post | None:
        await deferral
        fits_placeholder = self.first.has_placeholder and reply.private == self.first.defers_privately
        if (self._from_private and self._replaces_pressed(reply)) or fits_placeholder:
            edited = await self._interaction.edit_original_response(**reply.arguments(editing=True))
            return self._original_post(reply, edited.id)
        if self.first.has_placeholder:
            return await self._replace_placeholder(reply)
        if reply.private:
            return await self._follow_up(reply)
        if not self._from_private:
            with contextlib.suppress(FollowUpsLimited):
                return await self._follow_up_now(reply)
        return await self._post_apart(reply)

    async def _replace_placeholder(self, reply: Reply) -> Post | None:
        """Send a public reply in place of a private deferral, or a private one in place of a public deferral.

        A follow-up would fill an empty placeholder and take its visibility, and Discord has refused
        follow-ups after a deletion. So the placeholder is edited first, and deleted last. It stays if an
        aside is still to follow, or if the public reply had to be its follow-up, which Discord would show as
        a reply to a deleted message.
        """
        receipt = Reply("-# …" if reply.private else "-# ✓ " + _("Done."))
        try:
            await self._interaction.edit_original_response(**receipt.arguments(editing=True))
        except SEND_FAILURES as error:
            if reply.private:
                raise
            log_failure("A placeholder was not filled", error)
            return await self._poster.send(self._channel, reply)
        post = await (self._follow_up(reply) if reply.private else self._post_apart(reply))
        if post and (reply.private or (post.token is not self.token and not reply.aside)):
            with logging_failure("A placeholder was not deleted"):
                await self._interaction.delete_original_response()
        return post

    async def _follow_up(self, reply: Reply) -> Post:
        """Send a follow-up. If the channel has run out of them, wait for as long as the token lasts."""
        while True:
            try:
                return await self._follow_up_now(reply)
            except FollowUpsLimited as limit:
                if not self.token:
                    raise
                log_failure("A follow-up is delayed", limit)
                await asyncio.sleep(limit.seconds)

    async def _follow_up_now(self, reply: Reply) -> Post:
        sent: discord.WebhookMessage
        sent = await self.token.hook.send(**reply.arguments(), ephemeral=reply.private, wait=True)
        return self._post_of(reply, sent.id)

    def _post_of(self, reply: Reply, message: int) -> Post:
        return Post(self._channel, message, self.token, reply.private, reply.pings)

    def _original_post(self, reply: Reply, message: int) -> Post:
        # Keep the token for later posts, except under a user's own install, which allows five follow-ups.
        if not reply.private and is_at_a_table(self._interaction):
            self._poster.remember(self._channel, self.token)
        return self._post_of(reply, message)

    async def _post_apart(self, reply: Reply) -> Post | None:
        """Post a public reply with an earlier token or through the channel, and else as a follow-up."""
        try:
            return await self._poster.send(self._channel, reply)
        except SEND_FAILURES as error:
            log_failure("A reply was not posted apart", error)
            if surely_failed(error):
                with logging_failure("A reply was not delivered"):
                    return await self._follow_up(reply)
            await self._tell_of_failure()
            return None

    async def _recover(self, reply: Reply, error: Exception) -> Post | None:
        """Handle a reply whose delivery failed, and return its message if one is found or can be posted.

        A reply is sent again only if it certainly did not arrive, so that it never shows twice. If
        it is still not shown, the caller is told privately.
        """
        code = code_of(error)
        self.first.warn_of_second_process(code)
        if code == ALREADY_ANSWERED:
            return None
        missing = surely_failed(error)
        if not missing and self.first.deferral is None:
            try:
                return self._original_post(reply, await self.first.find_original())
            except SEND_FAILURES as second:
                missing = isinstance(second, discord.NotFound)
        log_failure("A reply was not delivered", error)
        if missing and code not in (MALFORMED, _AUTOMOD):
            with logging_failure("A reply was not delivered another way either"):
                if not reply.private:
                    return await self._poster.send(self._channel, reply)
                # A follow-up would fill a public placeholder, and show a private reply to everyone.
                if self.first.deferral and self.first.defers_privately:
                    return await self._follow_up(reply)
        await self._tell_of_failure()
        return None

    async def _tell_of_failure(self) -> None:
        text = _(
            "Discord did not confirm my reply. Any change was saved: check `/fight log` before repeating it."
        )
        await self.tell(text)

    async def tell(self, text: str) -> None:
        """Try to give the caller a private message, whether or not the interaction has been answered."""
        self.first.cancel_timer()
        if self.first.deferral:
            await self.first.deferral
        is_answered = self.first.found_original or self._interaction.response.is_done()
        with logging_failure("A user was not told of a failure"):
            send = self._follow_up if is_answered else self._respond_directly
            await send(Reply(text, private=True))

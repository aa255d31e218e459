"""The checks of what the bot needs from Discord: permissions, messages, uploads and registrations."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

import discord
from discord.ext import commands

from bot.cogs.diagnosis.findings import Finding, failed, failed_request, milliseconds, passed
from bot.hosting import application
from bot.i18n import _
from bot.interactions.caller import PERMISSIONS
from bot.interactions.delivery.first_response import PATIENCE_SECONDS
from bot.interactions.delivery.http_hooks import request_timeout
from bot.interactions.delivery.posting import SEND_FAILURES, Post
from bot.interactions.request import Request
from bot.ui.reply import Picture, Reply

SLOWEST_UPLOAD_SECONDS = 3 - PATIENCE_SECONDS
"""What is left of Discord's 3 seconds for the upload of a reply that was only just ready in time."""
_NOISE_SIDE = 440
"""The side in pixels of a picture of noise that is about as large as `responder.SLOW_UPLOAD`."""


def permissions(request: Request) -> Finding:
    subject, granted = _("Permissions"), request.interaction.app_permissions
    unused = "send_messages" if request.caller.parent else None
    missing = [
        _(label) for name, label in PERMISSIONS.items() if name != unused and not getattr(granted, name)
    ]
    if missing:
        text = _("I lack {names}. Allow that for my role in this channel.", names=", ".join(missing))
        return failed(subject, text)
    return passed(subject, _("I have all that I need here"))


async def channel(request: Request) -> Finding:
    """Post, edit and delete through the channel, as the bot does for reminders and older messages."""
    request.poster.unbar(request.caller.channel)
    send = partial(request.poster.send_through_channel, request.caller.channel)
    return await _post_edit_delete(request, _("Channel messages"), send)


async def follow_ups(request: Request) -> list[Finding]:
    """Post, edit, delete and upload with the interaction's token, as the bot does in live play."""
    subject = _("Replies")
    try:
        await request.responder.show_progress(_("Checking…"))
    except SEND_FAILURES as error:
        return [
            failed_request(subject, _("I could not edit"), error, request.interaction),
            failed(_("Pictures"), _("not tried. Mend the replies first.")),
        ]
    return [await _post_edit_delete(request, subject, partial(_follow_up, request)), await _upload(request)]


async def _post_edit_delete(
    request: Request, subject: str, send: Callable[[Reply], Awaitable[Post]]
) -> Finding:
    sample = Reply(embed=discord.Embed(description=_("Test message. It will be deleted.")))
    try:
        post = await send(sample)
    except SEND_FAILURES as error:
        return failed_request(subject, _("I could not post"), error, request.interaction)
    finding = passed(subject, _("I post, edit and delete"))
    try:
        await request.poster.edit(post, sample)
    except SEND_FAILURES as error:
        finding = failed_request(subject, _("I could not edit"), error, request.interaction)
    return await delete_sample(request, subject, post) or finding


async def delete_sample(request: Request, subject: str, post: Post) -> Finding | None:
    """Delete a test message. Return a finding only if that fails."""
    request.poster.unbar(post.channel)
    try:
        await request.poster.delete(post)
    except SEND_FAILURES as error:
        return failed_request(subject, _("I could not delete my test message"), error, request.interaction)
    return None


async def _follow_up(request: Request, reply: Reply) -> Post:
    """Send a private follow-up, without the recovery that would hide its failure."""
    responder = request.responder
    async with request_timeout():
        sent: discord.Message = await responder.token.hook.send(
            **reply.arguments(), ephemeral=True, wait=True
        )
    return Post(request.caller.channel, sent.id, responder.token, private=True)


async def _upload(request: Request) -> Finding:
    """Time the upload of a picture in an embed, as a map is sent."""
    subject, caption = _("Pictures"), _("Test message. It will be deleted.")
    picture = Picture("test.png", await asyncio.to_thread(_noise), caption)
    started = time.perf_counter()
    try:
        post = await _follow_up(request, Reply(embed=discord.Embed(description=caption), picture=picture))
    except SEND_FAILURES as error:
        return failed_request(subject, _("I could not upload one"), error, request.interaction)
    seconds = time.perf_counter() - started
    text = _("{size} kB sent in {time}", size=len(picture.data) // 1000, time=milliseconds(seconds))
    if failure := await delete_sample(request, subject, post):
        return failure
    if seconds > SLOWEST_UPLOAD_SECONDS:
        return failed(subject, f"{text}. " + _("Maps will be late: ask the host for a faster connection."))
    return passed(subject, text)


def _noise() -> bytes:
    """Draw a PNG that does not compress. Pillow is imported here, since only maps otherwise need it."""
    from PIL import Image

    file = io.BytesIO()
    Image.effect_noise((_NOISE_SIDE, _NOISE_SIDE), 64).save(file, "PNG")
    return file.getvalue()


async def registered_commands(request: Request) -> Finding:
    return await _registered(request, _("Commands"), application.outdated_commands)


async def registered_emojis(request: Request) -> Finding:
    return await _registered(request, _("Dice emojis"), application.outdated_emojis)


async def _registered(
    request: Request, subject: str, list_outdated: Callable[[commands.AutoShardedBot], Awaitable[list[str]]]
) -> Finding:
    try:
        async with request_timeout():
            outdated = await list_outdated(cast(commands.AutoShardedBot, request.interaction.client))
    except SEND_FAILURES as error:
        return failed_request(subject, _("I could not list them"), error, request.interaction)
    if outdated:
        text = _(
            "missing or outdated: {names}. Ask the host to restart the bot, which registers them.",
            names=", ".join(f"`{name}`" for name in outdated[:3]) + "…" * (len(outdated) > 3),
        )
        return failed(subject, text)
    return passed(subject, _("all registered"))

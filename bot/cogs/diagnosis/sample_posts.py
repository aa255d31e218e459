"""The two public test messages that a person must judge: a slow answer and a ping. Both are deleted."""

import asyncio

from bot.cogs.diagnosis import access
from bot.cogs.diagnosis.discord_checks import delete_sample
from bot.cogs.diagnosis.findings import failed_request, passed
from bot.i18n import _
from bot.interactions.delivery.posting import SEND_FAILURES
from bot.interactions.request import Request
from bot.ui.components import Payload
from bot.ui.reply import Reply

SLOW_SECONDS = 3.5
"""How long the slow answer takes: more than the 3 seconds in which Discord needs a response."""
PING_DELAY_SECONDS = 5
SHOWN_SECONDS = 6


class SlowAnswerButton(Payload, verb="check-slow"):
    pass


class PingButton(Payload, verb="check-ping"):
    pass


async def answer_slowly(request: Request, press: SlowAnswerButton) -> Reply:
    """Post a message as a late public answer is posted."""
    with access.checking(request):
        await asyncio.sleep(SLOW_SECONDS)
        expected = _("posted and deleted. It should have been public, and no reply to a missing message.")
        return await _post_briefly(request, _("Slow answer"), Reply(_sample_text()), expected)


async def ping(request: Request, press: PingButton) -> Reply:
    """Mention the caller as a reminder does."""
    with access.checking(request):
        await asyncio.sleep(PING_DELAY_SECONDS)
        user = request.caller.user
        expected = _(
            "posted and deleted. If you got no notification, check yours for this server, and close Discord "
            "on your computer."
        )
        return await _post_briefly(
            request, _("Ping"), Reply(f"<@{user}> {_sample_text()}", pings=[user]), expected
        )


def _sample_text() -> str:
    return _("Test message. It will be deleted.")


async def _post_briefly(request: Request, subject: str, sample: Reply, expected: str) -> Reply:
    """Post a public sample, delete it after a moment, and return the private verdict."""
    channel = request.caller.channel
    request.poster.unbar(channel)
    try:
        post = await request.poster.send(channel, sample, channel_first=bool(sample.pings))
    except SEND_FAILURES as error:
        finding = failed_request(subject, _("I could not post"), error, request.interaction)
    else:
        await asyncio.sleep(SHOWN_SECONDS)
        finding = await delete_sample(request, subject, post) or passed(subject, expected)
    return Reply(str(finding), private=True)

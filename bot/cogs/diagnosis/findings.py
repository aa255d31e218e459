"""`Finding`: the result of one check, as a line of the report."""

import logging
from dataclasses import dataclass

import discord

from bot.i18n import _, number
from bot.interactions.caller import lack_of_access
from bot.interactions.delivery.http_hooks import FollowUpsLimited, Unconfirmed
from bot.interactions.delivery.posting import MALFORMED, Barred, code_of

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Finding:
    subject: str
    text: str
    """What was found and, if the check failed, how to mend it."""
    passed: bool

    def __str__(self) -> str:
        return f"{'✅' if self.passed else '❌'} **{self.subject}:** {self.text}"


def passed(subject: str, text: str) -> Finding:
    return Finding(subject, text, passed=True)


def failed(subject: str, text: str, cause: object = None) -> Finding:
    """Log a failed check and return it. Only the log gets the `cause`, which may name a host or a path."""
    logger.warning("A self-check failed: %s: %s", subject, text if cause is None else repr(cause))
    return Finding(subject, text, passed=False)


def failed_request(subject: str, what: str, error: Exception, interaction: discord.Interaction) -> Finding:
    """Report a failed request to Discord: `what` went wrong, its code, and the advice for that error."""
    cause = error.__cause__ if isinstance(error.__cause__, discord.HTTPException) else error
    status = cause.status if isinstance(cause, discord.HTTPException | Unconfirmed) else None
    code = code_of(cause) or status
    if isinstance(error, FollowUpsLimited):
        advice = _("This channel has had too many replies. Try again in {n} s.", n=round(error.seconds))
    elif isinstance(error, Barred):
        advice = lack_of_access(interaction)
    elif code == MALFORMED:
        advice = _("Ask the host to update Peleja, or to report this as a bug.")
    elif status and status < 500:
        advice = _("Check the server's AutoMod rules. If this repeats, show it to the host.")
    else:
        advice = _("Try again in a minute. If this repeats, ask the host to check the network.")
    return failed(subject, f"{what} ({code}). {advice}" if code else f"{what}. {advice}", cause)


def milliseconds(seconds: float) -> str:
    return f"{number(seconds * 1000, 1 if seconds < 0.01 else 0)} ms"

"""The one error handler: every failure becomes a private reply."""

import logging

from discord import app_commands

from bot.i18n import _
from bot.problem import Problem
from bot.storage.engine.database import Unavailable
from bot.ui import refusals
from bot.ui.reply import Reply
from rules.model.refusals import Refused

logger = logging.getLogger(__name__)

_OUTDATED = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)


def answer(error: Exception) -> tuple[Reply, str]:
    """Turn an exception into a private reply, and the name of the outcome for the metrics."""
    match error:
        case Problem():
            files = dict([error.report]) if error.report else {}
            return Reply(error.text, rows=error.rows, files=files, private=True), "refused"
        case Refused():
            return Reply(refusals.explain(error), private=True), "refused"
        case Unavailable():
            logger.warning("The database is unavailable: %s", error)
            if error.is_full:
                text = _(
                    "The bot's disk is full, so nothing was changed. Tell whoever hosts it, then try again."
                )
            elif error.in_doubt:
                text = _(
                    "I lost the connection to the database while saving that. Check `/fight log` before you "
                    "try again."
                )
            else:
                text = _("The database is busy or out of reach, so that was not done. Try again in a moment.")
            return Reply(text, private=True), "unavailable"
        case app_commands.TransformerError():
            text = _("That choice is not in this server, or no longer exists. Pick one from the list.")
            return Reply(text, private=True), "refused"
    if isinstance(error, _OUTDATED):
        logger.warning("A command did not match this version: %s", error)
        return Reply(
            _("That command has changed. Restart Discord and type it again."), private=True
        ), "refused"
    logger.error("Unexpected failure", exc_info=error)
    text = _("Something went wrong on my side, and it was logged. Check `/fight panel`, then try again.")
    return Reply(text, private=True), "failed"

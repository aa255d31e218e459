"""The payloads of the asking feature's buttons."""

from bot.ui.components import Payload


class AskButton(Payload, verb="ask-test"):
    """Opens a form that does what `/pedir` does. The form has the same payload."""


class AnswerButton(Payload, verb="answer-test"):
    """Rolls for the stored request whose id is `asked`."""

    asked: int
    for_the_rest: bool = False
    """Whether it rolls for everyone who has not, rather than for the presser's characters."""


class UndoAnswerButton(Payload, verb="undo-answer"):
    """Undoes the journal's `entry` for a roll, and removes its effects from the request `asked`."""

    asked: int
    campaign: int
    entry: int

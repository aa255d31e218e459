"""The exception for errors that are explained to the user. Any layer of the bot may raise it."""

from collections.abc import Sequence
from typing import Any


class Problem(Exception):
    """An error to show privately to the user. `text` is translated Markdown that gives the cause and the fix.

    `report` is a file to attach, as its name and bytes, for details that are too long for a message.
    `rows` are rows of buttons that offer the way out.
    """

    def __init__(
        self, text: str, report: tuple[str, bytes] | None = None, rows: Sequence[Sequence[Any]] = ()
    ) -> None:
        super().__init__(text)
        self.text = text
        self.report = report
        self.rows = rows

"""The refusal that any layer of the bot may raise."""


class Problem(Exception):
    """Bad input. `text` is translated Markdown that names the cause and the way out; it is shown privately.

    `report` is a file to attach, as its name and bytes, for details that are too long for a message.
    """

    def __init__(self, text: str, report: tuple[str, bytes] | None = None) -> None:
        super().__init__(text)
        self.text = text
        self.report = report

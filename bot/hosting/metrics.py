"""What the bot counts. It counts nothing, and loads no library for it, unless `/metrics` is served."""


class Meter:
    def began(self) -> None:
        """An interaction arrived."""

    def ended(self, command: str, outcome: str, seconds: float) -> None:
        """It was answered."""

    def deferred(self) -> None:
        """It was acknowledged before its answer."""

    def used_a_channel(self) -> None:
        """A request counted towards Discord's 50 a second."""


meter = Meter()

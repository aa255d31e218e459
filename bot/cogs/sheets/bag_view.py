"""The button that opens a character's bag. The `bag` feature handles it."""

from bot.ui.components import Payload


class BagButton(Payload, verb="bag"):
    """Shows a sheet's bag privately, with buttons to change it and to give from it."""

    sheet: int

"""The payloads of the bag's buttons and forms. `BagButton` is in `bot.cogs.sheets.bag_view`."""

from bot.ui.components import Payload


class ChangeBagButton(Payload, verb="bag-change"):
    """Opens the form that adds items to a sheet's bag or takes them out. The form has the same payload."""

    sheet: int


class HandOverButton(Payload, verb="bag-hand"):
    """Opens the form that gives items from a sheet's bag. The form has the same payload."""

    sheet: int


class GiveButton(Payload, verb="give"):
    """Opens a GM's form that creates items for characters. The form has the same payload."""

    campaign: int | None = None
    """The campaign that the button was drawn for."""

"""A character's bag as text, and the button that opens it. The `bag` feature handles the button."""

from bot.i18n import _
from bot.ui import words
from bot.ui.components import Payload
from bot.ui.markup import joined
from rules.model.items import Bag

LONGEST_LINE = 300


class BagButton(Payload, verb="bag"):
    """Shows a sheet's bag privately, with buttons to change it and to give from it."""

    sheet: int


def bag_line(bag: Bag) -> list[str]:
    """A line with the bag's items, if it has any."""
    items = joined((words.item(item.name, item.amount) for item in bag), LONGEST_LINE)
    return ["🎒 " + _("Bag: {items}", items=items)] if items else []

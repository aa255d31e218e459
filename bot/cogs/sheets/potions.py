"""Naming a potion among a sheet's powers, which puts it in the bag instead of the list."""

from collections.abc import Sequence

from bot.i18n import _
from bot.markup import joined
from bot.models.compendium import Compendium
from bot.models.sheets import SheetEntry
from bot.ui import words
from rules.mechanics import bags
from rules.mechanics.bags import Parcel
from rules.model.items import Bag


def split(
    entry: SheetEntry, listed_before: Sequence[str], bag: Bag, compendium: Compendium
) -> tuple[SheetEntry, list[Parcel]]:
    """Take the newly named potions out of a sheet's list. Returns the sheet, and those that its bag lacks."""
    named = compendium.powers_named(name for name in entry.powers if name not in listed_before)
    potions = {power.name: power for power in named if power.is_potion}
    kept = tuple(name for name in entry.powers if name not in potions)
    missing = [bags.of_potion(power, power.uses or 1) for power in potions.values() if not power.item_in(bag)]
    return entry.model_copy(update={"powers": kept}), missing


def note(added: Sequence[Parcel]) -> list[str]:
    """A line that says which potions went into the bag, if any did."""
    items = joined(words.item(parcel.name, parcel.amount) for parcel in added)
    return [_("Added to the bag: {items}.", items=items)] if added else []

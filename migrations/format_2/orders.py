"""Converting the Actions that a player left for a combatant's next turn."""

import re

from migrations.format_2 import Json
from migrations.format_2.compendium import Compendium
from migrations.format_2.names import named
from migrations.format_2.states import bag_in


def converted(document: Json, combatant: int, fight: Json, compendium: Compendium) -> Json:
    """A combatant's orders in format 2, which names `UsePower` as `use_power`. `fight` is already converted.

    Those of someone who is halfway through their turn are marked as under way, so that they go on.
    """
    new = {"format": 2, "orders": [_order(order, fight, compendium) for order in document["orders"]]}
    if fight.get("active") == combatant and fight.get("touched"):
        new["under_way"] = [fight.get("turn", 0), fight.get("actions_left", 0)]
    return new


def _order(order: Json, fight: Json, compendium: Compendium) -> Json:
    action, fields = re.sub(r"(?<=.)(?=[A-Z])", "_", order["action"]).lower(), order["fields"]
    if action == "give":
        given = [item["name"] for item in fields["items"]]
        carried = {item.name for c in fight.get("combatants", ()) for item in bag_in(c)}
        spellings = {*given, *(name for name in carried if named(name, given))}
        fields = fields | {"secrets": sorted(filter(compendium.is_secret, spellings))}
    return {"action": action, "fields": fields}

"""Converting one combatant: its origin, its potions and the powers that its bag unlocks."""

from migrations.format_2 import Json, ledger, potions
from migrations.format_2.compendium import NEVER, Compendium, Potion, fight_power
from migrations.format_2.names import key
from migrations.format_2.sheets import Sheet
from migrations.format_2.states import Bag, Item, State, bag_in, find


def converted(c: Json, compendium: Compendium, sheet: Sheet | None, *, is_copy: bool, is_ended: bool) -> Json:
    """A combatant in format 2. `sheet` is the one that its origin names, if that still exists.

    A copy no longer names its sheet, and loses its bag, which would double the sheet's. In an ended fight,
    which is kept for its export, bags are neither emptied nor respelled.
    """
    if c.get("bag") and not is_ended:
        c = _with_bag(c, potions.respelled(bag_in(c), compendium))
    if c["sheet"].get("powers"):
        follows_sheet = sheet and not (is_copy or is_ended)
        c = _with_potions_in_bag(c, sheet.potions if sheet and follows_sheet else _potions(c, compendium))
    if is_copy and sheet and not is_ended:
        usable = [p for p in _powers(c) if not p.get("carried") or p.get("recharge") == NEVER]
        c = _with_powers(_with_bag(c, ()), usable)
    if origin := c.get("origin"):
        new = {"sheet": -c["id"] if is_copy else origin["sheet"], "owner": origin["owner"]}
        brief = ledger.brief_conditions(origin)
        c = c | {"origin": new | ({"conditions": brief} if brief else {})}
    return c


def with_unlocked(c: Json, bag: Bag, compendium: Compendium) -> Json:
    """A converted combatant with this bag, and with the powers that its items unlock."""
    powers = {key(power["name"]): power for power in _powers(c)}
    for entry in filter(None, map(compendium.power_unlocked_by, bag)):
        powers.setdefault(key(entry["nome"]), fight_power(entry) | {"carried": True})
    return _with_powers(_with_bag(c, bag), list(powers.values()))


def gains(copy: Json, compendium: Compendium) -> Bag:
    """The items and potions that a copy has beyond those that it brought from its sheet."""
    own, origin = _potions(copy, compendium), copy["origin"]
    now = potions.in_bag(State.read(copy, 0, 0), own).bag
    brought = potions.in_bag(State.read(origin, 0, 0), own, set(map(key, origin.get("gifts", ())))).bag
    extra = (i._replace(amount=i.amount - (find(i.name, brought) or Item("", 0)).amount) for i in now)
    return potions.respelled((item for item in extra if item.amount > 0), compendium)


def _potions(c: Json, compendium: Compendium) -> list[Potion]:
    """A combatant's potions, by the fight's own version of each power."""
    found = [power for power in _powers(c) if power.get("uses") and power.get("recharge") == NEVER]
    if not found:
        return []
    traits = compendium.listed("trait", (trait["name"] for trait in c["sheet"].get("traits", ())))
    granted = set(map(key, compendium.granted_by(traits)))
    return [Potion(p["name"], p["uses"], p.get("secret", False), key(p["name"]) in granted) for p in found]


def _with_potions_in_bag(c: Json, candidates: list[Potion]) -> Json:
    """Move to the bag the uses of those of `candidates` that the combatant has."""
    powers = {key(power["name"]): power for power in _powers(c)}
    held = [potion for potion in candidates if key(potion.name) in powers]
    if not held:
        return c
    for potion in held:
        powers[key(potion.name)] = powers[key(potion.name)] | {
            "uses": potion.uses,
            "recharge": NEVER,
            "secret": potion.secret,
            "carried": not potion.from_trait,
        }
    state = potions.in_bag(State.read(c, 0, 0), held)
    return _with_powers(_with_bag(c, state.bag), list(powers.values())) | {
        "spent": sorted(state.spent.items())
    }


def _powers(c: Json) -> list[Json]:
    return list(c["sheet"].get("powers", ()))


def _with_powers(c: Json, powers: list[Json]) -> Json:
    return c | {"sheet": c["sheet"] | {"powers": powers}}


def _with_bag(c: Json, bag: Bag) -> Json:
    return c | {"bag": list(map(list, bag))}

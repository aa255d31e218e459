"""Turning the uses of potions into bag items: on a sheet, in any state, and in a saved encounter."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count

from migrations.format_2 import Json
from migrations.format_2.compendium import Compendium, Potion
from migrations.format_2.names import key
from migrations.format_2.states import Bag, Item, State, find

BAG_KINDS = 70
BAG_AMOUNT = 999_999
LONGEST_NAME = 50


def with_item(bag: Bag, new: Item, *, secret: bool) -> Bag:
    """Add an item to a bag, joining it to any of the same name. The result has the new item's spelling.

    If the name is `secret` and an admin created only one of the two, they stay apart, and the other gets a
    number. Otherwise a player who had written that name in their bag would multiply the secret item.
    """
    held = find(new.name, bag)
    if held is None:
        return (*bag, new)
    if secret and held.granted != new.granted:
        marked, plain = (held, new) if held.granted else (new, held)
        numbered = (f"{plain.name[: LONGEST_NAME - 3].rstrip()} {number}" for number in count(2))
        renamed = plain._replace(name=next(name for name in numbered if not find(name, bag)))
        return (*(marked if item is held else item for item in bag), renamed)
    both = Item(new.name, min(BAG_AMOUNT, held.amount + new.amount), held.granted or new.granted)
    return tuple(both if item is held else item for item in bag)


def respelled(items: Iterable[Item], compendium: Compendium) -> Bag:
    """A bag of these items, in which each has the spelling of the power that it unlocks."""
    bag: Bag = ()
    for item in items:
        power = compendium.power_unlocked_by(item)
        spelled = item._replace(name=power["nome"]) if power else item
        bag = with_item(bag, spelled, secret=compendium.is_secret(item.name))
    return bag


def in_bag(state: State, potions: Iterable[Potion], lacking: Collection[str] = ()) -> State:
    """Move the uses left of each potion to the bag. A Trait's potion then has its own uses spent.

    `lacking` has the keys of the potions that the character had not yet been given.
    """
    bag, spent = state.bag, dict(state.spent)
    for potion in potions:
        left = potion.uses - spent.pop(key(potion.name), 0)
        if potion.from_trait:
            spent[key(potion.name)] = potion.uses
        if left > 0 and key(potion.name) not in lacking:
            item = Item(potion.name, min(left, BAG_AMOUNT), potion.secret)
            bag = with_item(bag, item, secret=potion.secret)
    return replace(state, bag=bag, spent=spent)


def converted_sheet(entry: Json, state: State, compendium: Compendium) -> tuple[Json, State]:
    """A sheet's entry without its potions, and its state with them in the bag."""
    potions = compendium.potions(entry)
    state = in_bag(replace(state, bag=respelled(state.bag, compendium)), potions)
    return _without(entry, {key(potion.name) for potion in potions}), state


def converted_encounter(encounter: Json, compendium: Compendium) -> Json:
    """An encounter in which each member who had other potions than their creature's has a bag."""
    return encounter | {"grupos": [_squad(squad, compendium) for squad in encounter["grupos"]]}


def _squad(squad: Json, compendium: Compendium) -> Json:
    if "membros" not in squad:
        return squad
    current = compendium.get("creature", squad["criatura"]["nome"]) if squad.get("do_bestiario") else None
    creature = current or squad["criatura"]
    return squad | {"membros": [_member(member, creature, compendium) for member in squad["membros"]]}


def _member(member: Json, creature: Json, compendium: Compendium) -> Json:
    """A member with their potions in a bag. What a Trait gives stays its own uses, as in a new creature."""
    usual = creature.get("poderes", ())
    everything = compendium.potions(creature | {"poderes": [*usual, *member.get("poderes", ())]})
    potions = {key(p.name): p for p in everything if not p.from_trait or key(p.name) in map(key, usual)}
    left = {key(name): uses for name, uses in member.get("usos", {}).items()}
    if not potions.keys() & {*left, *map(key, member.get("poderes", ()))}:
        return member
    held = {potion: left.get(name, potion.uses) for name, potion in potions.items()}
    return _without(member, potions) | {
        "usos": {name: uses for name, uses in member.get("usos", {}).items() if key(name) not in potions},
        "bolsa": {potion.name: amount for potion, amount in held.items() if amount},
        "dados_pelo_mestre": [potion.name for potion, amount in held.items() if amount and potion.secret],
    }


def _without(bearer: Json, powers: Collection[str]) -> Json:
    """A sheet or a member that no longer lists the powers with these keys."""
    if not powers:
        return bearer
    return bearer | {"poderes": [name for name in bearer.get("poderes", ()) if key(name) not in powers]}

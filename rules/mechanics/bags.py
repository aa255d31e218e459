"""Changing what a combatant carries, and the powers and weapons that the items unlock."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.events import Amount
from rules.model import plurals
from rules.model.fight import Combatant
from rules.model.items import BAG_AMOUNT, BAG_KINDS, Bag, Item
from rules.model.names import key
from rules.model.powers import Power
from rules.model.refusals import Reason, Refused
from rules.model.sheets import Sheet, Weapon


class Parcel(NamedTuple):
    """An amount of one item to add to a bag or, if the amount is negative, to take out of it."""

    name: str
    amount: int
    granted: bool = False
    """Whether an admin created the item."""
    secret: bool = False
    """Whether the item unlocks a secret weapon or power. Events then leave out its name."""

    def times(self, factor: int) -> "Parcel":
        return self._replace(amount=self.amount * factor)

    def as_told(self) -> Amount:
        return Amount("" if self.secret else self.name, self.amount)


def of_potion(power: Power, amount: int) -> Parcel:
    return Parcel(power.name, amount, granted=power.secret, secret=power.secret)


def starting_bag(sheet: Sheet) -> Bag:
    """The bag with which a creature arrives: the potions that its entry lists."""
    return tuple(Item(p.name, p.uses, p.secret) for p in sheet.powers if p.is_used_from_bag and p.uses)


def picked(who: str, bag: Bag, wanted: Amount, times: int = 1) -> Parcel:
    """A parcel of something in the bag of `who`. Raises `Refused` unless it has `times` the wanted amount."""
    held = plurals.named(wanted.name, bag) or Item(wanted.name, 0)
    _require_enough(who, held, wanted.count * times)
    return Parcel(held.name, wanted.count, held.granted)


def changed(who: str, bag: Bag, parcels: Iterable[Parcel]) -> Bag:
    """The bag of `who` with the parcels added or taken out. Refuses one that is lacking or has no room.

    Secret items replace plain ones of the same name, so that nobody multiplies one by writing its name.
    """
    for parcel in parcels:
        old = plurals.named(parcel.name, bag)
        new = old or Item(parcel.name, 0)
        if parcel.secret and parcel.amount > 0 and not new.granted:
            new = Item(parcel.name, 0)
        _require_enough(who, new, -parcel.amount)
        new = Item(
            new.name, new.amount + parcel.amount, new.granted or (parcel.granted and parcel.amount > 0)
        )
        if new.amount > BAG_AMOUNT:
            raise Refused(Reason.TOO_MANY_OF_ONE, who=who, item=new.name, most=BAG_AMOUNT)
        items = (new if item is old else item for item in bag) if old else (*bag, new)
        bag = tuple(item for item in items if item.amount)
    if len(bag) > BAG_KINDS:
        raise Refused(Reason.TOO_MANY_KINDS, who=who, most=BAG_KINDS)
    return bag


def merged(items: Iterable[Item]) -> Bag:
    """A bag of these items, in which those of one name are added together."""
    bag: dict[str, Item] = {}
    for item in items:
        held = plurals.named(item.name, bag.values()) or Item(item.name, 0)
        bag[held.name] = Item(
            held.name, min(BAG_AMOUNT, held.amount + item.amount), held.granted or item.granted
        )
    return tuple(item for item in bag.values() if item.amount)


def with_unlocked(sheet: Sheet, bag: Bag, unlocked: Sequence[Power]) -> Sheet:
    """Give a sheet the `unlocked` powers that it lacks, and take away those whose item has left the bag.

    A potion that ran out stays, with no uses, unless that would make more powers than a bag can unlock.
    """
    kept = [p for p in sheet.powers if not p.carried or p.is_used_from_bag or p.item_in(bag)]
    known = {key(power.name) for power in kept}
    kept += {p.name: replace(p, carried=True) for p in unlocked if key(p.name) not in known}.values()
    if sum(power.carried for power in kept) > BAG_KINDS:
        kept = [power for power in kept if not power.carried or power.item_in(bag)]
    return sheet if tuple(kept) == sheet.powers else replace(sheet, powers=tuple(kept))


def without_lost_weapon(c: Combatant, had: Sequence[Weapon], has: Sequence[Weapon]) -> Combatant:
    """Put away a secret weapon whose item has left the bag. It unlocked those in `had`, and now `has`."""
    own = (c.sheet.weapon, *c.sheet.mastered, *has)
    if c.weapon and any(map(c.weapon.is_same, had)) and not any(map(c.weapon.is_same, own)):
        return c.but(weapon=None)
    return c


def _require_enough(who: str, held: Item, needed: int) -> None:
    if needed > held.amount == 0:
        raise Refused(Reason.NOT_IN_BAG, who=who, item=held.name)
    if needed > held.amount:
        raise Refused(Reason.NOT_ENOUGH, who=who, item=held.name, count=held.amount, needed=needed)

"""A campaign's entries, and the rules' sheets built from them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Generic, TypeVar

from bot.models.creatures import CreatureEntry
from bot.models.entries import Entry
from bot.models.powers import PowerEntry
from bot.models.sheets import SheetEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import BUILT_IN, WeaponEntry
from rules import Power
from rules.mechanics import bags
from rules.model import limits, plurals
from rules.model.items import Bag, Item
from rules.model.names import Named, key
from rules.model.sheets import Group, Sheet, Trait, Weapon

E = TypeVar("E", bound=Entry)
T = TypeVar("T")

STRIKE = Weapon.of("Golpe", Group.LIGHT)
"""The weapon of a creature that names none."""


SHEET_PARTS: tuple[type[Entry], ...] = (WeaponEntry, TraitEntry, PowerEntry)
"""The kinds of entry that a sheet or a creature refers to."""


@dataclass
class Shelf(Generic[E]):
    """A campaign's entries of one kind, by key.

    A retired entry has been removed from the campaign, but is kept for those who still use it.
    """

    live: Mapping[str, E] = field(default_factory=dict)
    retired: Mapping[str, E] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._by_item: dict[str, E | None] = {}

    def get(self, name: str) -> E | None:
        return self.live.get(key(name)) or self.retired.get(key(name))

    def listed(self) -> list[E]:
        return [entry for _, entry in sorted(self.live.items())]

    def visible(self, *, gm: bool) -> list[E]:
        return [entry for entry in self.listed() if gm or not entry.is_secret]

    def secrets(self) -> list[E]:
        return [entry for entry in self.live.values() if entry.is_secret]

    def named_like(self, item: str) -> E | None:
        """The entry that an item is named like, even a retired one."""
        if item not in self._by_item:
            start = key(item)[:1]
            alike = (held[name] for held in (self.live, self.retired) for name in held if name[:1] == start)
            self._by_item[item] = plurals.named(item, alike)
        return self._by_item[item]

    def unlocked_by(self, item: Item) -> E | None:
        """The entry that an item lets its bearer use. A secret one needs an item that an admin created."""
        entry = self.named_like(item.name)
        return entry if entry and (item.granted or not entry.is_secret) else None


class Compendium:
    """A campaign's entries, as one `Shelf` for each kind that was loaded. Without `shelves` it is empty."""

    def __init__(self, shelves: Mapping[type[Entry], Shelf[Any]] | None = None) -> None:
        self._shelves = defaultdict(Shelf) if shelves is None else shelves
        self.weapons = self.shelf(WeaponEntry)
        self.traits = self.shelf(TraitEntry)
        self.powers = self.shelf(PowerEntry)
        self._built_traits: dict[str, Trait] = {}
        self._built_powers: dict[str, Power] = {}
        """Traits and powers already built, by name. Hundreds of creatures may share one."""

    @property
    def creatures(self) -> Shelf[CreatureEntry]:
        return self.shelf(CreatureEntry)

    def shelf(self, kind: type[E]) -> Shelf[E]:
        """The entries of one kind. Raises `KeyError` if that kind was not loaded."""
        return self._shelves[kind]

    def get(self, kind: type[Entry], name: str) -> Named | None:
        """The entry with this name, even a retired or built-in one, or None."""
        return self.shelf(kind).get(name) or kind.built_in.get(key(name))

    def choices(self, kind: type[Entry], *, gm: bool) -> list[Named]:
        """The entries of a kind that a person may pick. Secret ones are included only for a GM."""
        return [*self.shelf(kind).visible(gm=gm), *kind.built_in.values()]

    def weapon(self, name: str | None) -> Weapon | None:
        if name is None:
            return None
        entry = self.weapons.get(name)
        return entry.weapon() if entry else BUILT_IN.get(key(name))

    def weapon_of(self, entry: SheetEntry, name: str | None) -> Weapon | None:
        """The weapon that a sheet means by a name: its own, or else the campaign's."""
        own = entry.own_weapon(name) if name else None
        return own.weapon() if own else self.weapon(name)

    def arsenal(self, own: Iterable[Weapon | None] = (), *, gm: bool, bag: Bag = ()) -> list[Weapon]:
        """List the weapons that someone may use.

        In order: their `own`, the secret ones that their `bag` unlocks, the campaign's that they can see, and
        the built-in ones. If two have the same name, the first is kept, except that a weapon given in the
        bag takes the place of one that exists on their sheet alone.
        """
        weapons: dict[str, Weapon] = {}
        listed = map(WeaponEntry.weapon, self.weapons.visible(gm=gm))
        given = {key(weapon.name): weapon for weapon in self.weapons_in(bag)}
        for weapon in filter(None, (*own, *given.values(), *listed, *BUILT_IN.values())):
            name = key(weapon.name)
            weapons.setdefault(name, given.get(name, weapon) if weapon.is_own else weapon)
        return list(weapons.values())

    def weapons_in(self, bag: Bag) -> list[Weapon]:
        """The secret weapons and the spells that a bag unlocks."""
        found = (self.weapons.unlocked_by(item) for item in bag if item.granted)
        return [entry.weapon() for entry in found if entry and (entry.is_secret or entry.weapon().is_spell)]

    def with_bag(self, sheet: Sheet, bag: Bag) -> Sheet:
        """A sheet with the powers that a bag unlocks."""
        found = filter(None, map(self.powers.unlocked_by, bag))
        return bags.with_unlocked(sheet, bag, _built(found, PowerEntry.power, self._built_powers))

    def is_secret(self, item: Item) -> bool:
        """Whether an item unlocks a secret weapon or power."""
        found = (shelf.named_like(item.name) for shelf in (self.powers, self.weapons) if item.granted)
        return any(entry and entry.is_secret for entry in found)

    def spelling(self, item: Item) -> str:
        """An item's name as the power that it unlocks spells it, if it unlocks one."""
        return (self.powers.unlocked_by(item) or item).name

    def respelled(self, bag: Bag) -> Bag:
        """A bag whose items have the spelling of the powers that they unlock."""
        items = tuple(item._replace(name=self.spelling(item)) for item in bag)
        return bag if items == bag else bags.merged(items)

    def character(self, entry: SheetEntry) -> Sheet:
        return Sheet(
            entry.name,
            entry.hp,
            self.weapon_of(entry, entry.weapon),
            self._weapons(entry, entry.mastered),
            tuple(group for group in entry.proficient if isinstance(group, Group)),
            bonus=entry.bonus,
            resistance=entry.resistance,
            traits=self._traits(entry.traits),
            powers=self._powers(entry),
            proficient_weapons=self._weapons(
                entry, (name for name in entry.proficient if not isinstance(name, Group))
            ),
            portrait=entry.portrait,
            labels=entry.labels,
        )

    def traits_seen(self, entry: SheetEntry, *, admin: bool) -> list[str]:
        """The names of a sheet's Traits, without the secret ones unless the viewer is an admin."""
        found = ((name, self.traits.get(name)) for name in entry.traits)
        return [name for name, trait in found if admin or not (trait and trait.is_secret)]

    def as_reported(self, entry: SheetEntry, *, admin: bool) -> SheetEntry:
        """A sheet as reports of an edit compare it. Never store it.

        Its HP are the maximum with Traits, and its Traits are those that the viewer sees, with its labels.
        """
        shown = {"hp": self.max_hp(entry), "traits": (*self.traits_seen(entry, admin=admin), *entry.labels)}
        return entry.model_copy(update=shown | {"labels": (), "own_weapons": (), "has_default_weapon": False})

    def max_hp(self, entry: SheetEntry) -> int:
        """A sheet's maximum HP, counting its Traits. This is cheaper than building the whole sheet."""
        found = (self.traits.get(name) for name in _distinct(entry.traits))
        return Sheet("", entry.hp + sum(trait.hp for trait in found if trait)).total_hp

    def creature(self, entry: CreatureEntry) -> Sheet:
        return Sheet(
            entry.name,
            entry.hp,
            self.weapon(entry.weapon) or STRIKE,
            dice=entry.dice,
            resistance=entry.resistance,
            actions=entry.actions,
            traits=self._traits(entry.traits),
            powers=self._with_potions(entry),
            portrait=entry.portrait,
        )

    def _with_potions(self, entry: CreatureEntry) -> tuple[Power, ...]:
        """A creature's powers. The potions that it lists are carried: it arrives with them in its bag."""
        own = set(map(key, entry.powers))
        powers = self._powers(entry)
        return tuple(replace(p, carried=True) if p.is_potion and key(p.name) in own else p for p in powers)

    def powers_named(self, names: Iterable[str]) -> tuple[Power, ...]:
        found = (self.powers.get(name) for name in _distinct(names))
        return _built(islice(filter(None, found), limits.POWERS), PowerEntry.power, self._built_powers)

    def _powers(self, entry: SheetEntry | CreatureEntry) -> tuple[Power, ...]:
        """A sheet's own powers, then its Traits'. A power that only secret Traits grant is secret too."""
        traits = list(filter(None, map(self.traits.get, entry.traits)))
        powers = self.powers_named([*entry.powers, *(name for trait in traits for name in trait.powers)])
        if not any(trait.is_secret for trait in traits):
            return powers
        public = {
            *map(key, entry.powers),
            *(key(name) for t in traits if not t.is_secret for name in t.powers),
        }
        return tuple(power if key(power.name) in public else replace(power, secret=True) for power in powers)

    def _weapons(self, entry: SheetEntry, names: Iterable[str]) -> tuple[Weapon, ...]:
        return tuple(filter(None, (self.weapon_of(entry, name) for name in names)))

    def _traits(self, names: tuple[str, ...]) -> tuple[Trait, ...]:
        found = (self.traits.get(name) for name in _distinct(names))
        return _built(filter(None, found), TraitEntry.trait, self._built_traits)


def _built(entries: Iterable[E], build: Callable[[E], T], known: dict[str, T]) -> tuple[T, ...]:
    return tuple(known.get(entry.name) or known.setdefault(entry.name, build(entry)) for entry in entries)


def _distinct(names: Iterable[str]) -> Iterable[str]:
    return {key(name): name for name in names}.values()

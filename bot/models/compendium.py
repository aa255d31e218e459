"""A campaign's weapons, creatures and traits, and the rules' sheets built from them."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar, cast

from bot.models.entries import CreatureEntry, Entry, SheetEntry, TraitEntry, WeaponEntry
from rules.names import key
from rules.sheets import IMPROVISED, UNARMED, Group, Sheet, Trait, Weapon

E = TypeVar("E", bound=Entry)

BUILT_IN = {key(weapon.name): weapon for weapon in (UNARMED, IMPROVISED)}
STRIKE = Weapon.of("Golpe", Group.LIGHT)
"""What a creature with no weapon of the campaign attacks with."""


@dataclass
class Shelf(Generic[E]):
    """The entries of one kind, by key. A retired one was removed, and remains for those who use it."""

    live: dict[str, E] = field(default_factory=dict)
    retired: dict[str, E] = field(default_factory=dict)

    def get(self, name: str) -> E | None:
        return self.live.get(key(name)) or self.retired.get(key(name))

    def listed(self) -> list[E]:
        return [entry for _, entry in sorted(self.live.items())]


@dataclass
class Compendium:
    weapons: Shelf[WeaponEntry] = field(default_factory=Shelf)
    creatures: Shelf[CreatureEntry] = field(default_factory=Shelf)
    traits: Shelf[TraitEntry] = field(default_factory=Shelf)

    def shelf(self, kind: type[E]) -> Shelf[E]:
        shelves = {"weapon": self.weapons, "creature": self.creatures, "trait": self.traits}
        return cast(Shelf[E], shelves[kind.kind])

    def weapon(self, name: str | None) -> Weapon | None:
        if name is None:
            return None
        entry = self.weapons.get(name)
        return entry.weapon() if entry else BUILT_IN.get(key(name))

    def arsenal(self, *, gm: bool) -> list[Weapon]:
        """The weapons that anyone, or a GM, may pick."""
        return [*(e.weapon() for e in self.weapons.listed() if gm or not e.gm_only), *BUILT_IN.values()]

    def character(self, entry: SheetEntry) -> Sheet:
        return Sheet(
            entry.name,
            entry.hp,
            self.weapon(entry.weapon),
            tuple(weapon for name in entry.mastered if (weapon := self.weapon(name))),
            entry.proficient,
            bonus=entry.bonus,
            resistance=entry.resistance,
            traits=self._traits(entry.traits),
        )

    def creature(self, entry: CreatureEntry) -> Sheet:
        return Sheet(
            entry.name,
            entry.hp,
            self.weapon(entry.weapon) or STRIKE,
            dice=entry.dice,
            resistance=entry.resistance,
            actions=entry.actions,
            traits=self._traits(entry.traits),
        )

    def _traits(self, names: tuple[str, ...]) -> tuple[Trait, ...]:
        found = (self.traits.get(name) for name in dict.fromkeys(map(key, names)))
        return tuple(entry.trait() for entry in found if entry)


def uses(user: SheetEntry | CreatureEntry, used: Entry) -> bool:
    if isinstance(used, TraitEntry):
        names = user.traits
    elif isinstance(used, WeaponEntry):
        names = (user.weapon or "", *(user.mastered if isinstance(user, SheetEntry) else ()))
    else:
        return False
    return key(used.name) in map(key, names)

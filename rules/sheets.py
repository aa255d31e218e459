"""What a combatant brings to a fight: weapons, traits and the sheet that holds them."""

from dataclasses import dataclass
from enum import StrEnum

from rules import limits
from rules.names import key
from rules.refusals import require_within


class Group(StrEnum):
    LIGHT = "leve"
    HEAVY = "pesada"
    RANGED = "distancia"

    @property
    def damage(self) -> int:
        return 2 if self is Group.HEAVY else 1

    @property
    def range(self) -> float:
        return {Group.LIGHT: 2, Group.HEAVY: 4, Group.RANGED: 30}[self]


class DamageType(StrEnum):
    PHYSICAL = "fisico"
    MAGICAL = "magico"


@dataclass(frozen=True)
class Weapon:
    name: str
    group: Group | None
    """None for fists and improvised weapons, which nobody is trained in."""
    damage: int = 1
    """Per success."""
    range: float = 2
    """In metres."""
    bonus: int = 0
    damage_type: DamageType = DamageType.PHYSICAL
    no_draw: bool = False

    @classmethod
    def of(cls, name: str, group: Group) -> "Weapon":
        """A weapon with its group's usual damage and range."""
        return cls(name, group, group.damage, group.range)

    def is_same(self, other: "Weapon | None") -> bool:
        """By name, since a fight's copy may be older than the campaign's."""
        return other is self or (other is not None and key(self.name) == key(other.name))


UNARMED = Weapon("Desarmado", None, no_draw=True)
IMPROVISED = Weapon("Improvisada", None, no_draw=True)


@dataclass(frozen=True)
class Trait:
    """Numbers that add to a sheet's."""

    name: str
    bonus: int = 0
    resistance: int = 0
    hp: int = 0
    actions: int = 0
    always_dodges: bool = False
    initiative_advantage: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    hp: int = 6
    weapon: Weapon | None = None
    """In hand when the fight starts."""
    mastered: tuple[Weapon, ...] = ()
    proficient: tuple[Group, ...] = ()
    dice: int | None = None
    """A creature's attack dice, in place of `mastered` and `proficient`."""
    bonus: int = 0
    resistance: int = 0
    actions: int = 2
    traits: tuple[Trait, ...] = ()

    @property
    def total_hp(self) -> int:
        return max(1, min(limits.HP, self.hp + sum(trait.hp for trait in self.traits)))

    @property
    def total_resistance(self) -> int:
        return self.resistance + sum(trait.resistance for trait in self.traits)

    @property
    def total_actions(self) -> int:
        return max(1, min(limits.ACTIONS, self.actions + sum(trait.actions for trait in self.traits)))


def require_numbers(*, hp: int | None = None, dice: int | None = None, actions: int | None = None) -> None:
    """Refuse numbers that no combatant can have."""
    for value, most in ((hp, limits.HP), (dice, limits.DICE), (actions, limits.ACTIONS)):
        if value is not None:
            require_within(value, 1, most)


@dataclass(frozen=True)
class HouseRules:
    minimum_damage: bool = False
    one_heavy_attack: bool = False
    focus_on_tests: bool = False
    visible_enemy_hp: bool = False

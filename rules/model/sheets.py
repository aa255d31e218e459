"""What a combatant brings to a fight: weapons, traits and the sheet that holds them."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.model import limits
from rules.model.grid import METRES_PER_SQUARE, SQUARES_PER_MOVE
from rules.model.names import key
from rules.model.powers import DamageType, Power
from rules.model.refusals import require_within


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


@dataclass(frozen=True)
class Weapon:
    name: str
    group: Group | None
    """The weapon's group, or None for fists and improvised weapons."""
    damage: int = 1
    """The damage of each success."""
    range: float = 2
    """The weapon's range, in metres."""
    bonus: int = 0
    damage_type: DamageType = DamageType.PHYSICAL
    no_draw: bool = False
    is_own: bool = False
    """Whether it exists on one sheet alone. It is then not the campaign's weapon of the same name."""

    @classmethod
    def of(cls, name: str, group: Group) -> "Weapon":
        """A weapon with its group's usual damage and range."""
        return cls(name, group, group.damage, group.range)

    @property
    def is_spell(self) -> bool:
        """Whether the weapon is magic that needs no drawing, which only those who know it can use."""
        return self.no_draw and self.damage_type is DamageType.MAGICAL

    def is_same(self, other: "Weapon | None") -> bool:
        """Whether two weapons are one by name. A fight's copy of a weapon may have older numbers."""
        return other is self or (
            other is not None and key(self.name) == key(other.name) and self.is_own == other.is_own
        )


UNARMED = Weapon("Desarmado", None, no_draw=True)
IMPROVISED = Weapon("Improvisada", None, no_draw=True)


class Knack(StrEnum):
    """What a Trait does to a Test."""

    ADVANTAGE = "vantagem"
    DISADVANTAGE = "desvantagem"
    IMPOSES = "impoe_desvantagem"
    ON_FOUR = "sucesso_com_4"
    ON_THREE = "sucesso_com_3"
    REROLL = "rerrolar"


@dataclass(frozen=True)
class Trait:
    """Numbers that add to a sheet's, and an effect on Tests. `modifiers` interprets `tests` and `when`."""

    name: str
    bonus: int = 0
    resistance: int = 0
    hp: int = 0
    actions: int = 0
    always_dodges: bool = False
    initiative_advantage: bool = False
    knack: Knack | None = None
    tests: tuple[str, ...] = ()
    """The kinds of Test or the topics that the knack applies to. If empty, every Test but the dodge."""
    when: tuple[str, ...] = ()
    """Circumstances that must all hold for the knack, the bonus, the resistance and the dodge to apply."""
    movement: int = 0
    """Metres added to a Move."""
    secret: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    hp: int = 6
    weapon: Weapon | None = None
    """The weapon in hand when the fight starts."""
    mastered: tuple[Weapon, ...] = ()
    proficient: tuple[Group, ...] = ()
    dice: int | None = None
    """A creature's attack dice, in place of `mastered` and `proficient`."""
    bonus: int = 0
    resistance: int = 0
    actions: int = 2
    traits: tuple[Trait, ...] = ()
    powers: tuple[Power, ...] = ()
    """The sheet's own powers, then those that its Traits grant, then those that its bag unlocks."""
    proficient_weapons: tuple[Weapon, ...] = ()
    """Single weapons that roll 2d6, besides the groups in `proficient`."""
    portrait: str = ""
    """The name of a picture for its token. The rules never read it."""
    labels: tuple[str, ...] = ()
    """Traits that are only noted on the sheet, and have no effect."""

    @property
    def at_hand(self) -> tuple[Weapon | None, ...]:
        """The weapons that the sheet lets its character draw, whether or not the campaign offers them."""
        return self.weapon, *self.mastered, *(weapon for weapon in self.proficient_weapons if weapon.is_own)

    @property
    def total_hp(self) -> int:
        return max(1, min(limits.HP, self.hp + sum(trait.hp for trait in self.traits)))

    @property
    def total_resistance(self) -> int:
        """The resistance against every physical hit: the sheet's, plus that of Traits with no condition."""
        return self.resistance + sum(trait.resistance for trait in self.traits if not trait.when)

    @property
    def metres_a_move(self) -> int:
        return max(0, SQUARES_PER_MOVE * METRES_PER_SQUARE + sum(trait.movement for trait in self.traits))

    def with_resistance(self, resistance: int) -> "Sheet":
        """A copy of the sheet with this resistance in place of its own and its Traits'."""
        return replace(
            self, resistance=resistance, traits=tuple(replace(t, resistance=0) for t in self.traits)
        )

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
    death_tests: bool = False
    physical_dice: bool = False
    """Whether players may type their own dice. The rules do not enforce this; the bot does."""

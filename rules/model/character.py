"""A character's state: the part of a sheet that play changes."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.model import powers
from rules.model.conditions import Condition, Until
from rules.model.items import Bag
from rules.model.powers import Power, Recharge, Spent
from rules.model.value import Value


class TemporaryMaximum(NamedTuple):
    """A maximum HP that a fight's GM gave a character, in place of their own."""

    hp: int
    fight: int
    """The id of the fight in which it was set. It lasts while the character is in that fight."""


@dataclass(frozen=True)
class CharacterState(Value):
    hp: int
    own_max_hp: int
    """The sheet's maximum HP, with what its Traits add."""
    spent: Spent = ()
    bag: Bag = ()
    conditions: tuple[Condition, ...] = ()
    """The conditions that outlast a fight, and those that were given between fights."""
    dying: int = 0
    """Which Test against death comes next, 1 or 2, or 0 for someone who is not dying."""
    dead: bool = False
    temporary: TemporaryMaximum | None = None

    @property
    def max_hp(self) -> int:
        return self.temporary.hp if self.temporary else self.own_max_hp

    @property
    def wounds(self) -> int:
        return self.max_hp - self.hp

    def with_own_maximum(self, maximum: int) -> Self:
        """The state with a new maximum HP of its own, which ends any temporary one. The wounds stay."""
        return self._with_same_wounds(self.but(own_max_hp=maximum, temporary=None))

    def with_temporary(self, maximum: TemporaryMaximum | None) -> Self:
        """The state with a temporary maximum HP or, given None, with its own again. The wounds stay."""
        return self._with_same_wounds(self.but(temporary=maximum))

    def with_maximum_of(self, other: "CharacterState") -> Self:
        """The state with another's own and temporary maximum HP. The wounds stay."""
        return self._with_same_wounds(self.but(own_max_hp=other.own_max_hp, temporary=other.temporary))

    def _with_same_wounds(self, new: Self) -> Self:
        """`new` with this state's wounds, as far as that makes nobody fall or get up."""
        return new.but(hp=self.hp and max(1, new.max_hp - self.wounds))

    def with_hp(self, hp: int, *, death_tests: bool) -> Self:
        """The state with new HP. Any HP ends dying and death; with `death_tests`, a fall starts dying."""
        if hp > 0:
            return self.but(hp=min(hp, self.max_hp), dying=0, dead=False)
        return self.but(hp=0, dying=int(death_tests)) if self.hp else self

    def after_full_rest(self, known: tuple[Power, ...]) -> Self:
        """The state after a full rest: full HP, uses recharged, and only `Until.REMOVED` conditions left.

        `known` must include every power that has spent uses.
        """
        return self.with_hp(self.max_hp, death_tests=False).but(
            spent=powers.recharged(self.spent, known, Recharge.REST, Recharge.FIGHT),
            conditions=tuple(held for held in self.conditions if held.until is Until.REMOVED),
        )

"""The values that events contain, such as a roll's factors and the terms of damage."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rules.model.conditions import Condition
from rules.model.dice import Mode


def id_of(*names: str, wrote: tuple[str, ...] = ()) -> Any:
    """Declare the field that holds a combatant's id. It is None in what release 1.0.0 stored.

    `names` are the fields that hold the combatant's name, and `wrote` those that hold text which its player
    typed. `rules.events.mentions` reads both, to erase a person.
    """
    return field(default=None, compare=False, metadata={"names": names, "wrote": wrote})


class Cause(StrEnum):
    """The source of a `Factor` or a `Term`."""

    MASTERED = "mastered"
    PROFICIENT = "proficient"
    UNTRAINED = "untrained"
    CREATURE = "creature"
    CHOSEN = "chosen"
    COVER = "cover"
    CONDITION = "condition"
    FOCUS = "focus"
    DISTRACTION = "distraction"
    WEAPON = "weapon"
    SHEET = "sheet"
    TRAIT = "trait"
    REWARD = "reward"
    POWER = "power"
    DYING = "dying"
    SET = "set"
    """The GM chose the number of dice."""


@dataclass(frozen=True)
class Factor:
    """Something that affects a Test's roll. `name` is the condition's or Trait's, or "" if it is secret."""

    cause: Cause
    mode: Mode
    name: str = ""
    threshold: int | None = None
    """If set, the factor changes the lowest face that succeeds, instead of the number of dice."""
    rerolls: bool = False


@dataclass(frozen=True)
class Term:
    """An amount added to damage or taken off it. `name` is the Trait's or power's, if it has a public one."""

    cause: Cause
    amount: int
    name: str = ""


@dataclass(frozen=True)
class Stakes:
    """What failing a Test costs its roller."""

    damage: int = 0
    condition: Condition | None = None

    @classmethod
    def of(cls, damage: int | None, condition: Condition | None) -> "Stakes | None":
        """The stakes with this damage and condition, or None if there is neither."""
        return cls(damage or 0, condition) if damage or condition else None


@dataclass(frozen=True)
class Health:
    hp: int
    max_hp: int
    secret: bool


@dataclass(frozen=True)
class Amount:
    """A quantity of an item, whose name is empty if it is secret. A negative count is taken away."""

    name: str
    count: int

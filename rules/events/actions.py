"""Events for Actions, Tests and powers."""

from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Literal

from rules.events.parts import Cause, Factor, Health, Stakes, Term, id_of
from rules.model.dice import FOCUSED_THRESHOLD, THRESHOLD, Roll
from rules.model.grid import Square
from rules.model.powers import Trigger
from rules.model.sheets import Weapon


@dataclass(frozen=True)
class Attacked:
    who: str
    target: str
    weapon: Weapon
    roll: Roll
    factors: tuple[Factor, ...]
    aids: tuple[Cause, ...]
    """Focus or distraction, if either made a 4 succeed."""
    bonuses: tuple[Term, ...]
    resistances: tuple[Term, ...]
    dodge: Roll | None
    dodging_trait: str | None
    damage: int
    health: Health
    metres: int | None
    _: KW_ONLY
    description: str = ""
    kind: Literal["attacked"] = "attacked"
    who_id: int | None = id_of("who", wrote=("description",))
    target_id: int | None = id_of("target")
    dodge_factors: tuple[Factor, ...] = ()
    absorbed: tuple[Term, ...] = ()
    """The damage that each of the target's powers absorbed, after resistance."""

    @property
    def lands(self) -> bool:
        return bool(self.roll.successes) and not (self.dodge and self.dodge.successes)


@dataclass(frozen=True)
class Focused:
    who: str
    _: KW_ONLY
    kind: Literal["focused"] = "focused"
    who_id: int | None = id_of("who")
    threshold: int = FOCUSED_THRESHOLD
    """The lowest face that would succeed if they now attacked with the weapon in hand."""


@dataclass(frozen=True)
class Dodging:
    who: str
    _: KW_ONLY
    kind: Literal["dodging"] = "dodging"
    who_id: int | None = id_of("who")
    dice: int = 1
    threshold: int = THRESHOLD
    """The lowest face that would succeed if they now dodged. `dice` is how many they would roll."""


@dataclass(frozen=True)
class TookCover:
    who: str
    _: KW_ONLY
    kind: Literal["took_cover"] = "took_cover"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class Distracted:
    who: str
    target: str
    defence: Roll
    _: KW_ONLY
    kind: Literal["distracted"] = "distracted"
    who_id: int | None = id_of("who")
    target_id: int | None = id_of("target")
    factors: tuple[Factor, ...] = field(default=(), compare=False)
    """The factors of the target's `defence` roll."""
    thresholds: tuple[int, ...] = (FOCUSED_THRESHOLD,)
    """The different thresholds that the allies' attacks on the target now have, lowest first."""


@dataclass(frozen=True)
class Moved:
    who: str
    _: KW_ONLY
    note: str = ""
    start: Square | None = None
    end: Square | None = None
    target: str | None = None
    metres_left: int | None = None
    kind: Literal["moved"] = "moved"
    who_id: int | None = id_of("who", wrote=("note",))
    target_id: int | None = id_of("target")
    reach: int = 10
    """How many metres the Move could cover."""


@dataclass(frozen=True)
class Drew:
    who: str
    weapon: str
    _: KW_ONLY
    kind: Literal["drew"] = "drew"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class Sheathed:
    who: str
    weapon: str
    _: KW_ONLY
    kind: Literal["sheathed"] = "sheathed"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class Acted:
    who: str
    description: str
    _: KW_ONLY
    kind: Literal["acted"] = "acted"
    who_id: int | None = id_of("who", wrote=("description",))


@dataclass(frozen=True)
class Freed:
    """A marker that the Action before it was free: it cost nothing and needed no turn."""

    _: KW_ONLY
    kind: Literal["freed"] = "freed"


class Purpose(StrEnum):
    TEST = "test"
    ABILITY = "ability"
    POWER = "power"
    DEFENCE = "defence"
    ESCAPE = "escape"
    """A defence that ends a condition."""
    SURVIVAL = "survival"
    FIRST_AID = "first_aid"


@dataclass(frozen=True)
class Rolled:
    """A Test was rolled, other than an attack or initiative."""

    who: str
    purpose: Purpose
    roll: Roll
    _: KW_ONLY
    factors: tuple[Factor, ...] = ()
    aids: tuple[Cause, ...] = ()
    topic: str = ""
    description: str = ""
    target: str | None = None
    kind: Literal["rolled"] = "rolled"
    who_id: int | None = id_of("who", wrote=("description", "topic"))
    target_id: int | None = id_of("target")
    heals: bool = False
    """Whether this was the Test of a power that heals."""
    stakes: Stakes | None = None
    """What a failure costs. None if it costs nothing, or if that is a secret."""


@dataclass(frozen=True)
class PowerUsed:
    """A power was used. The events after this one give its effects."""

    who: str
    power: str
    """Empty if the power is a secret item's."""
    trigger: Trigger
    uses_left: int | None
    """The power's remaining uses, or None if they are unlimited or secret."""
    _: KW_ONLY
    description: str = ""
    kind: Literal["power_used"] = "power_used"
    who_id: int | None = id_of("who")

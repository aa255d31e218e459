"""Events for changes of HP, conditions and powers held."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from rules.events.parts import Health, Term, id_of
from rules.model.conditions import Condition
from rules.model.fight import Side


@dataclass(frozen=True)
class Rewarded:
    who: str
    target: str
    total: int
    resistance: int
    damage: int
    """The whole attack's damage, including the reward."""
    health: Health
    _: KW_ONLY
    kind: Literal["rewarded"] = "rewarded"
    who_id: int | None = id_of("who")
    target_id: int | None = id_of("target")


@dataclass(frozen=True)
class Damaged:
    who: str
    points: int
    health: Health
    _: KW_ONLY
    kind: Literal["damaged"] = "damaged"
    who_id: int | None = id_of("who")
    source: str = ""
    """The names of the conditions that caused the damage, if any did."""
    resistances: tuple[Term, ...] = ()
    """The resistances that applied. They are already subtracted from `points`."""


@dataclass(frozen=True)
class Healed:
    who: str
    points: int
    """The HP regained. For an enemy that has fallen and whose HP are secret, the HP offered."""
    health: Health
    revived: bool
    _: KW_ONLY
    kind: Literal["healed"] = "healed"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class Fell:
    who: str
    _: KW_ONLY
    kind: Literal["fell"] = "fell"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class SideDown:
    side: Side
    _: KW_ONLY
    kind: Literal["side_down"] = "side_down"


@dataclass(frozen=True)
class ConditionGained:
    who: str
    condition: Condition
    _: KW_ONLY
    kind: Literal["condition_gained"] = "condition_gained"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class ConditionEnded:
    who: str
    name: str
    _: KW_ONLY
    kind: Literal["condition_ended"] = "condition_ended"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class Died:
    who: str
    _: KW_ONLY
    kind: Literal["died"] = "died"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class Granted:
    who: str
    power: str
    uses_left: int | None
    """The power's remaining uses, or None if they are unlimited or secret."""
    _: KW_ONLY
    kind: Literal["granted"] = "granted"
    who_id: int | None = id_of("who")

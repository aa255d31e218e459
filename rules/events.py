"""What happened. Events are stored, so they name people, and each has a `kind` that must never change."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal

from rules.dice import Mode, Roll
from rules.grid import Square, Terrain
from rules.sheets import Weapon
from rules.state import Band, Condition, Ending, Fight, Side


def _id_of(*names: str, wrote: str = "") -> Any:
    """The id of the combatant whom the fields `names` name, and whose words are in `wrote`.

    It is None in what release 1.0.0 stored. `rules.mentions` reads these.
    """
    return field(default=None, compare=False, metadata={"names": names, "wrote": wrote})


class Cause(StrEnum):
    """What changed a number."""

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


@dataclass(frozen=True)
class Factor:
    """A reason for the number of dice. `name` is the condition's or the trait's."""

    cause: Cause
    mode: Mode
    name: str = ""


@dataclass(frozen=True)
class Term:
    """A part of the damage arithmetic. `name` is the trait's."""

    cause: Cause
    amount: int
    name: str = ""


@dataclass(frozen=True)
class Health:
    hp: int
    max_hp: int
    secret: bool


@dataclass(frozen=True)
class Opened:
    title: str
    kind: Literal["opened"] = "opened"


@dataclass(frozen=True)
class Joined:
    who: str
    band: Band
    roll: Roll | None
    """None on rejoining."""
    factors: tuple[Factor, ...] = ()
    player: int | None = None
    kind: Literal["joined"] = "joined"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class EnemiesArrived:
    names: tuple[str, ...]
    kind: Literal["enemies_arrived"] = "enemies_arrived"
    ids: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Left:
    who: str
    kind: Literal["left"] = "left"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class RoundStarted:
    round: int
    kind: Literal["round_started"] = "round_started"


@dataclass(frozen=True)
class TurnEnded:
    who: str
    untouched: bool
    kind: Literal["turn_ended"] = "turn_ended"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class TurnLost:
    who: str
    kind: Literal["turn_lost"] = "turn_lost"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Attacked:
    who: str
    target: str
    weapon: Weapon
    roll: Roll
    factors: tuple[Factor, ...]
    aids: tuple[Cause, ...]
    """Why a 4 succeeded."""
    bonuses: tuple[Term, ...]
    resistances: tuple[Term, ...]
    dodge: Roll | None
    dodging_trait: str | None
    damage: int
    health: Health
    metres: int | None
    description: str = ""
    kind: Literal["attacked"] = "attacked"
    who_id: int | None = _id_of("who", wrote="description")
    target_id: int | None = _id_of("target")


@dataclass(frozen=True)
class Rewarded:
    who: str
    target: str
    total: int
    resistance: int
    damage: int
    """Of the whole attack, as it now stands."""
    health: Health
    kind: Literal["rewarded"] = "rewarded"
    who_id: int | None = _id_of("who")
    target_id: int | None = _id_of("target")


@dataclass(frozen=True)
class Tested:
    __test__ = False

    who: str
    target: str | None
    description: str
    roll: Roll
    factors: tuple[Factor, ...]
    aids: tuple[Cause, ...]
    kind: Literal["tested"] = "tested"
    who_id: int | None = _id_of("who", wrote="description")
    target_id: int | None = _id_of("target")


@dataclass(frozen=True)
class Focused:
    who: str
    kind: Literal["focused"] = "focused"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Dodging:
    who: str
    kind: Literal["dodging"] = "dodging"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class TookCover:
    who: str
    kind: Literal["took_cover"] = "took_cover"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Distracted:
    who: str
    target: str
    defence: Roll
    kind: Literal["distracted"] = "distracted"
    who_id: int | None = _id_of("who")
    target_id: int | None = _id_of("target")


@dataclass(frozen=True)
class Moved:
    who: str
    note: str = ""
    start: Square | None = None
    end: Square | None = None
    target: str | None = None
    metres_left: int | None = None
    kind: Literal["moved"] = "moved"
    who_id: int | None = _id_of("who", wrote="note")
    target_id: int | None = _id_of("target")


@dataclass(frozen=True)
class Stranded:
    """An attacker who could reach nobody."""

    who: str
    kind: Literal["stranded"] = "stranded"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Drew:
    who: str
    weapon: str
    kind: Literal["drew"] = "drew"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Sheathed:
    who: str
    weapon: str
    kind: Literal["sheathed"] = "sheathed"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Acted:
    who: str
    description: str
    kind: Literal["acted"] = "acted"
    who_id: int | None = _id_of("who", wrote="description")


@dataclass(frozen=True)
class Freed:
    """The Action before this one was free."""

    kind: Literal["freed"] = "freed"


@dataclass(frozen=True)
class Damaged:
    who: str
    points: int
    health: Health
    kind: Literal["damaged"] = "damaged"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Healed:
    who: str
    points: int
    health: Health
    revived: bool
    kind: Literal["healed"] = "healed"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Fell:
    who: str
    kind: Literal["fell"] = "fell"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class SideDown:
    side: Side
    kind: Literal["side_down"] = "side_down"


@dataclass(frozen=True)
class ConditionGained:
    who: str
    condition: Condition
    kind: Literal["condition_gained"] = "condition_gained"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class ConditionEnded:
    who: str
    name: str
    kind: Literal["condition_ended"] = "condition_ended"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Edited:
    """None is what did not change."""

    who: str
    name: str | None
    health: Health | None
    dice: int | None
    actions: int | None
    band: Band | None
    side: Side | None
    handed_over: bool
    kind: Literal["edited"] = "edited"
    who_id: int | None = _id_of("who", "name")
    player: int | None = field(default=None, compare=False)
    """Whom it was handed over to."""


@dataclass(frozen=True)
class MapLaid:
    width: int
    height: int
    kind: Literal["map_laid"] = "map_laid"


@dataclass(frozen=True)
class MapRemoved:
    kind: Literal["map_removed"] = "map_removed"


@dataclass(frozen=True)
class Placed:
    who: str
    square: Square
    kind: Literal["placed"] = "placed"
    who_id: int | None = _id_of("who")


@dataclass(frozen=True)
class Painted:
    terrain: Terrain
    squares: int
    kind: Literal["painted"] = "painted"


@dataclass(frozen=True)
class Ended:
    ending: Ending | None
    kind: Literal["ended"] = "ended"


@dataclass(frozen=True)
class HandedOver:
    """Like `Opened` and `Undone`, it comes from whoever keeps the fight, not from the engine."""

    who: str
    player: int | None = None
    kind: Literal["handed_over"] = "handed_over"


@dataclass(frozen=True)
class Undone:
    step: int
    kind: Literal["undone"] = "undone"


ActionEvent = (
    Attacked | Tested | Focused | Dodging | TookCover | Distracted | Moved | Drew | Sheathed | Acted | Freed
)
HealthEvent = Rewarded | Damaged | Healed | Fell | SideDown | ConditionGained | ConditionEnded
TurnEvent = RoundStarted | TurnEnded | TurnLost | Stranded
TableEvent = Opened | Joined | EnemiesArrived | Left | Edited | Ended | HandedOver | Undone
MapEvent = MapLaid | MapRemoved | Placed | Painted
Event = ActionEvent | HealthEvent | TurnEvent | TableEvent | MapEvent
Outcome = tuple[Fight, tuple[Event, ...]]

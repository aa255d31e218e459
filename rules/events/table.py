"""Events for arrivals and departures, turns, the map and the GM's changes."""

from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Literal

from rules.events.parts import Factor, Health, id_of
from rules.model.dice import Roll
from rules.model.fight import Band, Departure, Ending, Side
from rules.model.grid import Square, Terrain


@dataclass(frozen=True)
class Opened:
    title: str
    _: KW_ONLY
    kind: Literal["opened"] = "opened"


@dataclass(frozen=True)
class Joined:
    who: str
    band: Band
    roll: Roll | None
    """The initiative roll, or None for someone who rejoins."""
    _: KW_ONLY
    factors: tuple[Factor, ...] = ()
    player: int | None = None
    kind: Literal["joined"] = "joined"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class EnemiesArrived:
    names: tuple[str, ...]
    _: KW_ONLY
    kind: Literal["enemies_arrived"] = "enemies_arrived"
    ids: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Left:
    who: str
    _: KW_ONLY
    kind: Literal["left"] = "left"
    who_id: int | None = id_of("who")
    departure: Departure | None = None


@dataclass(frozen=True)
class RoundStarted:
    round: int
    _: KW_ONLY
    kind: Literal["round_started"] = "round_started"


@dataclass(frozen=True)
class TurnEnded:
    who: str
    untouched: bool
    _: KW_ONLY
    kind: Literal["turn_ended"] = "turn_ended"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class TurnLost:
    who: str
    _: KW_ONLY
    kind: Literal["turn_lost"] = "turn_lost"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class Stranded:
    """An enemy in a volley could reach no target, and did nothing."""

    who: str
    _: KW_ONLY
    kind: Literal["stranded"] = "stranded"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class Edited:
    """The GM edited a combatant. The fields that did not change are None."""

    who: str
    name: str | None
    health: Health | None
    dice: int | None
    actions: int | None
    band: Band | None
    side: Side | None
    handed_over: bool
    _: KW_ONLY
    kind: Literal["edited"] = "edited"
    who_id: int | None = id_of("who", "name")
    player: int | None = field(default=None, compare=False)
    """The user who now plays the combatant, if it was handed over."""
    weapon: str | None = None
    resistance_changed: bool = False


@dataclass(frozen=True)
class MapLaid:
    width: int
    height: int
    _: KW_ONLY
    kind: Literal["map_laid"] = "map_laid"


@dataclass(frozen=True)
class MapPictureChanged:
    _: KW_ONLY
    kind: Literal["map_picture_changed"] = "map_picture_changed"


@dataclass(frozen=True)
class MapRemoved:
    _: KW_ONLY
    kind: Literal["map_removed"] = "map_removed"


@dataclass(frozen=True)
class Placed:
    who: str
    square: Square
    _: KW_ONLY
    kind: Literal["placed"] = "placed"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class Painted:
    terrain: Terrain
    squares: int
    _: KW_ONLY
    kind: Literal["painted"] = "painted"


@dataclass(frozen=True)
class Ended:
    ending: Ending | None
    _: KW_ONLY
    kind: Literal["ended"] = "ended"


@dataclass(frozen=True)
class HandedOver:
    """The fight has a new GM. Like `Opened` and `Undone`, the caller logs this event, not the engine."""

    who: str
    _: KW_ONLY
    player: int | None = None
    kind: Literal["handed_over"] = "handed_over"


@dataclass(frozen=True)
class Undone:
    step: int
    _: KW_ONLY
    kind: Literal["undone"] = "undone"


@dataclass(frozen=True)
class Concealed:
    """A marker that the rest of its step's events concern hidden enemies, and are for the GM alone."""

    _: KW_ONLY
    kind: Literal["concealed"] = "concealed"


@dataclass(frozen=True)
class TimedOut:
    """The turn's deadline passed. The caller logs this event, not the engine."""

    _: KW_ONLY
    kind: Literal["timed_out"] = "timed_out"


@dataclass(frozen=True)
class Ordered:
    """A marker that its step's Action was left in advance. The caller logs this event, not the engine."""

    who: str
    action: str
    """The name under which that kind of Action is stored as an order."""
    _: KW_ONLY
    kind: Literal["ordered"] = "ordered"
    who_id: int | None = id_of("who")


class Limit(StrEnum):
    TURNS = "turns"
    """Skipping turns stopped, and the fight is paused."""
    TRIGGERS = "triggers"
    """Some powers that were set off did not fire."""
    TARGETS = "targets"
    """A power did not reach its last targets."""
    VOLLEY = "volley"
    """Some enemies have yet to play."""


@dataclass(frozen=True)
class LimitReached:
    """The step was cut short by one of the limits in `rules.model.limits`."""

    limit: Limit
    _: KW_ONLY
    targets_left: int = 0
    """For `Limit.TARGETS`: how many, from the end of the turn order, were left out."""
    kind: Literal["limit_reached"] = "limit_reached"


@dataclass(frozen=True)
class AllyArrived:
    """Someone joins the party's side without rolling initiative: revealed, or from a saved encounter."""

    who: str
    band: Band
    _: KW_ONLY
    player: int | None = None
    kind: Literal["ally_arrived"] = "ally_arrived"
    who_id: int | None = id_of("who")


@dataclass(frozen=True)
class SheetUpdated:
    """A character's edited sheet replaced the one that they joined the fight with."""

    who: str
    _: KW_ONLY
    name: str | None = None
    """Their new name, if it changed."""
    kind: Literal["sheet_updated"] = "sheet_updated"
    who_id: int | None = id_of("who", "name")

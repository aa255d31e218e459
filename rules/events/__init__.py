"""The events that changes cause. They are stored, so they hold names, and no `kind` may ever change."""

from collections.abc import Iterable

from rules.events.actions import (
    Acted,
    Attacked,
    Distracted,
    Dodging,
    Drew,
    Focused,
    Freed,
    Moved,
    PowerUsed,
    Purpose,
    Rolled,
    Sheathed,
    TookCover,
)
from rules.events.bags import BagChanged, Gave
from rules.events.health import (
    ConditionEnded,
    ConditionGained,
    Damaged,
    Died,
    Fell,
    Granted,
    Healed,
    Rewarded,
    SideDown,
)
from rules.events.parts import Amount, Cause, Factor, Health, Stakes, Term
from rules.events.table import (
    AllyArrived,
    Concealed,
    Edited,
    Ended,
    EnemiesArrived,
    HandedOver,
    Joined,
    Left,
    Limit,
    LimitReached,
    MapLaid,
    MapPictureChanged,
    MapRemoved,
    Opened,
    Ordered,
    Painted,
    Placed,
    RoundStarted,
    SheetUpdated,
    Stranded,
    TimedOut,
    TurnEnded,
    TurnLost,
    Undone,
)
from rules.model.dice import Roll
from rules.model.fight import Fight

ActionEvent = (
    Attacked | Focused | Dodging | TookCover | Distracted | Moved | Drew | Sheathed | Acted | Freed
    | Rolled | PowerUsed | Gave
)  # fmt: skip
HealthEvent = (
    Rewarded | Damaged | Healed | Fell | SideDown | ConditionGained | ConditionEnded | Died | Granted
    | BagChanged
)  # fmt: skip
TurnEvent = RoundStarted | TurnEnded | TurnLost | Stranded | TimedOut | LimitReached | Ordered
TableEvent = (
    Opened | Joined | EnemiesArrived | Left | Edited | Ended | HandedOver | Undone | Concealed | AllyArrived
    | SheetUpdated
)  # fmt: skip
MapEvent = MapLaid | MapPictureChanged | MapRemoved | Placed | Painted
Event = ActionEvent | HealthEvent | TurnEvent | TableEvent | MapEvent
Outcome = tuple[Fight, tuple[Event, ...]]


def is_harmless(events: Iterable[Event]) -> bool:
    """Whether a change with these events rolled no dice and hurt nobody, so that its player may undo it."""
    return not any(getattr(e, "roll", None) or isinstance(e, Distracted | Damaged | Fell) for e in events)


__all__ = [
    "Acted",
    "ActionEvent",
    "AllyArrived",
    "Amount",
    "Attacked",
    "BagChanged",
    "Cause",
    "Concealed",
    "ConditionEnded",
    "ConditionGained",
    "Damaged",
    "Died",
    "Distracted",
    "Dodging",
    "Drew",
    "Edited",
    "Ended",
    "EnemiesArrived",
    "Event",
    "Factor",
    "Fell",
    "Focused",
    "Freed",
    "Gave",
    "Granted",
    "HandedOver",
    "Healed",
    "Health",
    "HealthEvent",
    "Joined",
    "Left",
    "Limit",
    "LimitReached",
    "MapEvent",
    "MapLaid",
    "MapPictureChanged",
    "MapRemoved",
    "Moved",
    "Opened",
    "Ordered",
    "Outcome",
    "Painted",
    "Placed",
    "PowerUsed",
    "Purpose",
    "Rewarded",
    "Roll",
    "Rolled",
    "RoundStarted",
    "Sheathed",
    "SheetUpdated",
    "SideDown",
    "Stakes",
    "Stranded",
    "TableEvent",
    "Term",
    "TimedOut",
    "TookCover",
    "TurnEnded",
    "TurnEvent",
    "TurnLost",
    "Undone",
]

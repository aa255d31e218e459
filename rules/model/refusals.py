"""The reasons for which the rules refuse a change. The caller turns them into text."""

from enum import Enum, auto
from typing import Any


class Reason(Enum):
    """Why a change was refused. Each comment lists the reason's facts; `who` and `target` are names."""

    ENDED = auto()
    NOT_STARTED = auto()
    EMPTY_FIGHT = auto()
    NOBODY_CAN_ACT = auto()
    NOT_IN_FIGHT = auto()
    DOWN = auto()  # who
    STUNNED = auto()  # who
    OUT_OF_TURN = auto()  # who, target (whose turn it is)
    TURN_OVER = auto()  # who, target (whose turn it is)
    NO_ACTIONS = auto()  # who
    NO_TIME_TO_DRAW = auto()  # who, weapon
    SELF_TARGET = auto()  # who
    TARGET_DOWN = auto()  # target
    NOT_AN_OPPONENT = auto()  # target
    ONE_HEAVY_ATTACK = auto()  # who
    ALREADY_FOCUSED = auto()  # who
    ALREADY_DODGING = auto()  # who
    ALREADY_IN_COVER = auto()  # who
    ALREADY_DISTRACTED = auto()  # target
    ALREADY_IN_HAND = auto()  # who, weapon
    NEEDS_NO_DRAWING = auto()  # weapon
    EMPTY_HAND = auto()  # who
    ALREADY_JOINED = auto()  # who
    NAME_TAKEN = auto()  # who
    TOO_MANY_COMBATANTS = auto()  # most, count (room left)
    TOO_MANY_CONDITIONS = auto()  # who, most
    NO_SUCH_CONDITION = auto()  # who, condition
    OUT_OF_BOUNDS = auto()  # least, most, count
    HIT_FORGOTTEN = auto()
    NOT_ENEMIES_TURN = auto()
    NO_SUCH_ATTACKERS = auto()
    NO_TARGETS = auto()
    NO_MAP = auto()
    MAP_TOO_SMALL = auto()  # count
    OFF_THE_MAP = auto()  # square, last
    SQUARE_IS_WALL = auto()  # square
    SQUARE_TAKEN = auto()  # square, target
    NEEDS_DESTINATION = auto()
    TOO_FAR = auto()  # square, metres, reach, nearest
    NO_PATH = auto()  # target (a name or a square)
    ALREADY_IN_RANGE = auto()  # who, target
    OUT_OF_RANGE = auto()  # target, metres, weapon, reach
    OUT_OF_SIGHT = auto()  # target, metres
    WRONG_FACES = auto()  # count
    ROOTED = auto()  # who
    DYING = auto()  # who
    DEAD = auto()  # who
    NOT_DYING = auto()  # target
    NOT_AN_ALLY = auto()  # target
    NOT_ADJACENT = auto()  # target
    NOTHING_TO_ESCAPE = auto()  # who
    NEVER_ENDS = auto()
    NO_SUCH_POWER = auto()  # who, power
    FIRES_BY_ITSELF = auto()  # power
    NO_USES = auto()  # who, power
    NEEDS_ONE_TARGET = auto()  # power
    ONLY_ON_SELF = auto()  # power
    TOO_MANY_POWERS = auto()  # who, most
    ALREADY_UNLIMITED = auto()  # who, power
    PAUSED = auto()
    FIGHT_TOO_LARGE = auto()  # who, count (how many such sheets still fit)
    MUST_BREAK_FREE = auto()  # who
    UNHURT = auto()  # target, power
    NOT_IN_BAG = auto()  # who, item
    NOT_ENOUGH = auto()  # who, item, count (held), needed
    TOO_MANY_KINDS = auto()  # who, most
    TOO_MANY_OF_ONE = auto()  # who, item, most
    UNKNOWN_SPELL = auto()  # who, weapon
    NO_COVER_NEAR = auto()  # who
    NOTHING_TO_CURE = auto()  # target, power, conditions
    NOT_THE_SECRET_ITEM = auto()  # target, item
    MAXIMUM_TOO_LOW = auto()  # who, count (wounds)


class Refused(Exception):
    """The move is not allowed. No die was rolled."""

    def __init__(self, reason: Reason, **facts: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts

    def __str__(self) -> str:
        facts = ", ".join(f"{name}={value!r}" for name, value in self.facts.items())
        return f"{self.reason.name}: {facts}" if facts else self.reason.name


def require_within(count: int, least: int, most: int) -> None:
    if not least <= count <= most:
        raise Refused(Reason.OUT_OF_BOUNDS, count=count, least=least, most=most)

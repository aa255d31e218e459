"""The journal's records: what each command did to each sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules import Ending
from rules.model.character import CharacterState
from rules.model.state_changes import StateChange

FightVersion = tuple[int, int]
"""A fight's id, and the number of an entry of its log."""

NO_CHANGE = StateChange.between(CharacterState(1, 1), CharacterState(1, 1))


class Occasion(StrEnum):
    """The kind of command behind an entry."""

    DAMAGE = "damage"
    HEALING = "healing"
    REST = "rest"
    CONDITION = "condition"
    GIFT = "gift"
    BAG = "bag"
    POWER_USED = "power_used"
    POWER_GIVEN = "power_given"
    TEST = "test"
    SAVE = "save"
    ASKING = "asking"
    EDIT = "edit"
    FIGHT = "fight"


@dataclass(frozen=True)
class Outcome:
    """How a fight went."""

    ending: Ending | None
    rounds: int
    enemies: tuple[tuple[str, int], ...]
    """The most numerous kinds of enemy that the players saw, each with its count."""


@dataclass(frozen=True)
class Heading:
    """What the rows of an entry have in common."""

    occasion: Occasion = Occasion.BAG
    topic: str = ""
    """A Test's topic, a public power's name, a fight's title or the dice of a list of items."""
    is_harmless: bool = False
    """Whether the command had no roll and hurt nobody, so that a player may undo it."""
    after: FightVersion | None = None
    """The channel's latest fight at the time, if it had any."""
    outcome: Outcome | None = None


@dataclass(frozen=True)
class FieldEdit:
    """An edit of one field of a sheet: the numbers or names that left it, and those that entered."""

    alias: str
    old: tuple[str, ...]
    new: tuple[str, ...]


@dataclass(frozen=True)
class Record:
    """What a command did to one sheet."""

    change: StateChange = NO_CHANGE
    successes: int | None = None
    """The successes of the Test that the character rolled, if the table saw one."""
    edits: tuple[FieldEdit, ...] = ()
    secrets: tuple[str, ...] = ()
    """The names in `change` that were secret at the time. They stay so if their entry is deleted."""


@dataclass(frozen=True)
class JournalEntry:
    """One thing that happened between fights, or the end of a fight."""

    number: int
    """Its place among its campaign's entries, from 1."""
    user: int
    at: int
    is_undone: bool
    heading: Heading
    records: Mapping[int, Record]
    """By sheet id. A sheet may have been deleted since."""
    left_out: int = 0
    """How many more sheets it has than were read."""

    @property
    def changes(self) -> dict[int, StateChange]:
        return {sheet: record.change for sheet, record in self.records.items() if not record.change.is_empty}

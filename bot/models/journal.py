"""The journal's records: what each command changed on each sheet."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.model.state_changes import StateChange

FightVersion = tuple[int, int]
"""A fight's id, and the number of an entry of its log."""


@dataclass(frozen=True)
class Deed:
    """The facts of a command between fights that decide who may undo it, and when."""

    is_harmless: bool = False
    """Whether it had no roll and hurt nobody, so that a player may undo it."""
    after: FightVersion | None = None
    """The channel's latest fight at the time, if it had any."""


@dataclass(frozen=True)
class JournalEntry:
    """One command that changed sheets between fights."""

    number: int
    """Its place among its campaign's entries, from 1."""
    user: int
    at: int
    is_undone: bool
    deed: Deed
    changes: Mapping[int, StateChange]
    """By sheet id. A sheet may have been deleted since."""

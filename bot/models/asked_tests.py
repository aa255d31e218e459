"""The stored form of a Test that someone asked several characters to roll. A new field needs a default."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.events import Factor, Health
from rules.model.conditions import Condition
from rules.model.dice import Mode, Roll


@dataclass(frozen=True)
class Result:
    roll: Roll
    factors: tuple[Factor, ...] = ()
    ended: tuple[str, ...] = ()
    """The names of the conditions that the roll used up."""
    health: Health | None = None
    """The roller's health after the stakes' damage, if they took it."""
    is_afflicted: bool = False
    """Whether the roller gained the stakes' condition."""
    entry: int | None = None
    """The number of the journal's entry that undoes the roll, if it changed a sheet between fights."""


@dataclass(frozen=True)
class Roller:
    """A character or creature who was asked to roll."""

    name: str
    player: int
    """The user who played them when they were asked. For a creature without a player, the fight's GM."""
    is_pinged: bool = True
    sheet: int | None = None
    owner: int | None = None
    """The sheet's owner, who may not be its player in a fight."""
    combatant: int | None = None
    """Their id in the fight that was open when the Test was asked."""
    result: Result | None = None
    is_gone: bool = False
    """Whether they could not roll, because by then they were dead, or had no sheet and no combatant."""

    @property
    def is_awaited(self) -> bool:
        return self.result is None and not self.is_gone


@dataclass(frozen=True)
class AskedTest:
    asker: int | None
    """The user who asked for the Test, or None if that user's data has been erased."""
    rollers: tuple[Roller, ...]
    topic: str = ""
    mode: Mode = Mode.NORMAL
    is_save: bool = False
    fight: int | None = None
    revision: int = 1
    """A counter raised by each change, so that the message never goes back to an older state."""
    format: Literal[1] = 1
    damage: int | None = None
    condition: Condition | None = None
    """`damage` and `condition` are the stakes: what a failure costs."""

    @property
    def has_stakes(self) -> bool:
        return bool(self.damage or self.condition)

    def with_rollers(self, rollers: tuple[Roller, ...]) -> "AskedTest":
        return replace(self, rollers=rollers, revision=self.revision + 1)

    def without_entry(self, entry: int) -> "AskedTest":
        """Copy the request without the effects of the roll that this entry recorded. Its dice stay."""
        return self.with_rollers(
            tuple(
                replace(r, result=Result(r.result.roll, r.result.factors))
                if r.result and r.result.entry == entry
                else r
                for r in self.rollers
            )
        )

    def without_person(self, person: int) -> "AskedTest":
        """Copy the request without this person's id, characters and results, or the text that they typed."""
        kept = self.with_rollers(tuple(r for r in self.rollers if person not in (r.player, r.owner)))
        return replace(kept, asker=None, topic="", condition=None) if self.asker == person else kept

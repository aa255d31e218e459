"""A condition: a label that may change Tests, hurt, or wear off."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf
from typing import NamedTuple

from rules.model.dice import Mode
from rules.model.value import Value


class Influence(NamedTuple):
    """What the rules and the simulator need to know of an `Effect`."""

    helps: bool
    """Whether the effect is good for its bearer."""
    mode: Mode | None = None
    """The Advantage or Disadvantage that it gives to Tests, if any."""
    incoming: bool = False
    """Whether `mode` applies to attacks on its bearer, instead of the bearer's own Tests."""


class Effect(StrEnum):
    ADVANTAGE = "vantagem"
    DISADVANTAGE = "desvantagem"
    NO_ACTION = "sem_acao"
    EXPOSED = "exposto"
    PROTECTED = "protegido"
    ROOTED = "imovel"

    @property
    def influence(self) -> Influence:
        match self:
            case Effect.ADVANTAGE:
                return Influence(helps=True, mode=Mode.ADVANTAGE)
            case Effect.DISADVANTAGE:
                return Influence(helps=False, mode=Mode.DISADVANTAGE)
            case Effect.EXPOSED:
                return Influence(helps=False, mode=Mode.ADVANTAGE, incoming=True)
            case Effect.PROTECTED:
                return Influence(helps=True, mode=Mode.DISADVANTAGE, incoming=True)
            case Effect.NO_ACTION | Effect.ROOTED:
                return Influence(helps=False)


class Until(StrEnum):
    NEXT_TEST = "proximo_teste"
    DEFENCE = "defesa"
    NEXT_TURN = "proximo_turno"
    REST = "descanso"
    REMOVED = "removida"


_SHORTEST_FIRST = (Until.NEXT_TEST, Until.NEXT_TURN, Until.DEFENCE, None, Until.REST, Until.REMOVED)


@dataclass(frozen=True)
class Condition(Value):
    name: str
    rounds: int | None = None
    """How many more of its bearer's turns it lasts."""
    effect: Effect | None = None
    fresh: bool = False
    """Whether it was gained after its bearer's Actions ran out, so that the current turn is not counted."""
    damage: int = 0
    """The damage that its bearer takes at the end of each turn that is counted."""
    until: Until | None = None
    giver: int | None = None
    """With `Until.NEXT_TURN`, the combatant whose next turn ends it. None means its bearer.

    It is an id in one fight, so a condition that is kept on a sheet must have None here.
    """

    @property
    def lasts(self) -> bool:
        """Whether the condition remains after the fight ends."""
        return self.until in (Until.REST, Until.REMOVED)

    @property
    def harms(self) -> bool:
        return bool(self.damage) or bool(self.effect and not self.effect.influence.helps)

    @property
    def would_never_end(self) -> bool:
        """Whether the condition lasts until the next Test that it changes, yet has no effect on Tests."""
        return self.until is Until.NEXT_TEST and not (self.effect and self.effect.influence.mode)

    @property
    def stuns_for_good(self) -> bool:
        """Whether the condition stuns, and neither time nor its bearer can end it during a fight."""
        may_end = self.rounds is not None or self.until in (Until.DEFENCE, Until.NEXT_TURN)
        return self.effect is Effect.NO_ACTION and not may_end

    def on_top_of(self, old: "Condition") -> "Condition":
        """Merge this condition with an `old` one of its name, keeping the longer duration and larger damage.

        The old effect is kept too, if this one has none.
        """
        longer = max(self, old, key=Condition._duration)
        if longer.fresh and old.damage and not old.fresh:
            # A fresh condition deals no damage this turn, and reapplying one must not cancel that damage.
            longer = longer.but(fresh=False, rounds=longer.rounds and longer.rounds + 1)
        return longer.but(
            name=self.name, effect=self.effect or old.effect, damage=max(self.damage, old.damage)
        )

    def _duration(self) -> tuple[float, int, float]:
        """A sort key by duration. One Test or one turn is shortest; then `rounds` decides, then `until`."""
        is_brief = self.until in (Until.NEXT_TEST, Until.NEXT_TURN)
        rounds = inf if self.rounds is None else self.rounds + self.fresh
        return 0 if is_brief else rounds, _SHORTEST_FIRST.index(self.until), rounds

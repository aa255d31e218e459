"""The attack: a blow, then the powers that it sets off."""

from dataclasses import dataclass

from rules import casting
from rules.dice import Dice
from rules.events import Outcome
from rules.state import Fight
from rules.strike import Strike


@dataclass(frozen=True)
class Attack(Strike):
    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        return casting.with_reactions(self.actor, self.target, Strike.resolve(self, fight, dice), dice)

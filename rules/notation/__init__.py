"""General dice notation: `roll(parse("4d6kh3 + 2 strength"), dice)`."""

from rules.notation.mistakes import BadNotation, Reason
from rules.notation.parsing import parse
from rules.notation.repairs import repair
from rules.notation.rolling import Die, Outcome, Result, roll
from rules.notation.tree import Expression

__all__ = ["BadNotation", "Die", "Expression", "Outcome", "Reason", "Result", "parse", "repair", "roll"]

"""TinyD6 combat as a pure library: no I/O, no Discord, no text for users.

`apply(fight, change, dice)` returns the new fight and its events, or raises `Refused`. The names in
`__all__` are the public surface; the modules' other names may change.
"""

from rules import events
from rules.actions import Distract, Dodge, Draw, Focus, Improvise, Move, Sheathe, TakeCover, UseAbility
from rules.attack import Attack
from rules.dice import Dice, Mode, RandomDice
from rules.engine import Batch, apply, check
from rules.grid import Square, Terrain
from rules.management import AddCondition, Edit, End, NextTurn, RemoveCondition
from rules.mapping import LayMap, Paint, Place, RemoveMap
from rules.refusals import Reason, Refused
from rules.roster import Enlist, Join, Remove
from rules.sheets import DamageType, Group, HouseRules, Sheet, Trait, Weapon
from rules.state import Band, Combatant, Condition, Effect, Ending, Fight, Phase, Side
from rules.volley import Volley
from rules.wounds import Damage, Heal, Reward

__all__ = [
    "AddCondition", "Attack", "Band", "Batch",
    "Combatant", "Condition", "Damage", "DamageType", "Dice", "Distract",
    "Dodge", "Draw", "Edit", "Effect", "End", "Ending", "Enlist", "Fight", "Focus", "Group", "Heal",
    "HouseRules", "Improvise", "Join", "LayMap", "Mode", "Move", "NextTurn", "Paint", "Phase", "Place",
    "RandomDice", "Reason", "Refused", "Remove", "RemoveCondition", "RemoveMap", "Reward", "Sheathe",
    "Sheet", "Side", "Square", "TakeCover", "Terrain", "Trait", "UseAbility", "Volley", "Weapon",
    "apply", "check", "events",
]  # fmt: skip

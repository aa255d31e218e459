"""TinyD6 combat as a pure library: no I/O, no Discord, no text for users.

`apply(fight, change, dice)` returns the new fight and its events, or raises `Refused`. The names in
`__all__` are the public surface; the modules' other names may change.
"""

from rules import events
from rules.actions import Distract, Dodge, Draw, Focus, Improvise, Move, Sheathe, TakeCover, UseAbility
from rules.attack import Attack
from rules.casting import Grant, UsePower
from rules.conditions import Until
from rules.defence import Defend, Escape, Stabilise, Survive, Test
from rules.dice import Dice, Mode, RandomDice
from rules.engine import Batch, apply, check
from rules.grid import Square, Terrain
from rules.hiding import Backstage, Hide, Reveal
from rules.management import AddCondition, Edit, End, NextTurn, RemoveCondition
from rules.mapping import LayMap, Paint, Place, RemoveMap
from rules.powers import Aim, Power, PowerTest, Recharge, Trigger
from rules.refusals import Reason, Refused
from rules.roster import Enlist, Join, Remove
from rules.sheets import DamageType, Group, HouseRules, Knack, Sheet, Trait, Weapon
from rules.state import Band, Combatant, Condition, Effect, Ending, Fight, Phase, Side
from rules.volley import Volley
from rules.wounds import Damage, Heal, Reward

__all__ = [
    "AddCondition", "Aim", "Attack", "Backstage", "Band", "Batch", "Combatant", "Condition", "Damage",
    "DamageType", "Defend", "Dice", "Distract", "Dodge", "Draw", "Edit", "Effect", "End", "Ending",
    "Enlist", "Escape", "Fight", "Focus", "Grant", "Group", "Heal", "Hide", "HouseRules", "Improvise",
    "Join", "Knack", "LayMap", "Mode", "Move", "NextTurn", "Paint", "Phase", "Place", "Power", "PowerTest",
    "RandomDice", "Reason", "Recharge", "Refused", "Remove", "RemoveCondition", "RemoveMap", "Reveal",
    "Reward", "Sheathe", "Sheet", "Side", "Square", "Stabilise", "Survive", "TakeCover", "Terrain", "Test",
    "Trait", "Trigger", "Until", "UseAbility", "UsePower", "Volley", "Weapon", "apply", "check", "events",
]  # fmt: skip

"""TinyD6 combat as a pure library: no I/O, no Discord, no text for users.

`apply(fight, change, dice)` returns the new fight and its events, or raises `Refused`. The names in
`__all__` are the public surface; the modules' other names may change.
"""

from rules import events
from rules.analysis.odds import Forecast, Odds, forecast
from rules.changes.actions import (
    Distract,
    Dodge,
    Draw,
    Focus,
    Improvise,
    Move,
    Sheathe,
    TakeCover,
    UseAbility,
)
from rules.changes.attack import Attack
from rules.changes.enemy_turns import Volley
from rules.changes.giving import Give, Grant
from rules.changes.gm import AddCondition, Edit, End, NextTurn, RemoveCondition
from rules.changes.health import Damage, Heal, Reward
from rules.changes.hidden import Backstage, Hide, Reveal
from rules.changes.map import LayMap, Paint, Place, RemoveMap
from rules.changes.powers import UsePower
from rules.changes.roster import Enlist, Flee, Join, Remove
from rules.changes.saves import Defend, Escape, Stabilise, Survive, Test
from rules.engine import Action, Batch, Change, apply, check
from rules.model.conditions import Condition, Effect, Until
from rules.model.dice import Dice, Mode, RandomDice, Roll
from rules.model.fight import Band, Combatant, Departure, Ending, Fight, Phase, Side
from rules.model.grid import Square, Terrain
from rules.model.powers import Aim, DamageType, Power, PowerTest, Recharge, Trigger
from rules.model.refusals import Reason, Refused
from rules.model.sheets import Group, HouseRules, Knack, Sheet, Trait, Weapon

__all__ = [
    "Action", "AddCondition", "Aim", "Attack", "Backstage", "Band", "Batch", "Change", "Combatant",
    "Condition", "Damage", "DamageType", "Defend", "Departure", "Dice", "Distract", "Dodge", "Draw", "Edit",
    "Effect", "End", "Ending", "Enlist", "Escape", "Fight", "Flee", "Focus", "Forecast", "Give", "Grant",
    "Group", "Heal", "Hide", "HouseRules", "Improvise", "Join", "Knack", "LayMap", "Mode", "Move", "NextTurn",
    "Odds", "Paint", "Phase", "Place", "Power", "PowerTest", "RandomDice", "Reason", "Recharge", "Refused",
    "Remove", "RemoveCondition", "RemoveMap", "Reveal", "Reward", "Roll", "Sheathe", "Sheet", "Side",
    "Square", "Stabilise", "Survive", "TakeCover", "Terrain", "Test", "Trait", "Trigger", "Until",
    "UseAbility", "UsePower", "Volley", "Weapon", "apply", "check", "events", "forecast",
]  # fmt: skip

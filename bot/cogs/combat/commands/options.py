"""Options that several commands share."""

from typing import Annotated

from bot.cogs.combat.commands import autocomplete, history
from bot.cogs.combat.gm import overruling
from bot.i18n import N_, _
from bot.interactions.options import Option
from bot.problem import Problem
from rules import Condition, Effect

Who = Annotated[str | None, Option(N_("Who acts, if not your own character"), autocomplete.playable)]
Free = Annotated[bool, Option(N_("GM: a free Action, even out of turn"))]
Target = Annotated[str | None, Option(N_("The target"), autocomplete.targets)]
Targets = Annotated[
    str,
    Option(
        N_("Names separated by commas, or a group: goblins, Goblin 1-4, enemies"),
        autocomplete.groups,
        many=True,
    ),
]
Someone = Annotated[str, Option(N_("The combatant"), autocomplete.everyone)]
Wielded = Annotated[str | None, Option(N_("The weapon, if not the one in hand"), autocomplete.wielded)]
Lineup = Annotated[str | None, Option(N_("Such as: 2 cultistas, 1 ogro"), autocomplete.lineup, many=True)]

HitPoints = Annotated[int | None, Option(N_("Maximum HP"))]
AttackDice = Annotated[int | None, Option(N_("Attack dice: 1, 2 or 3"))]
ActionCount = Annotated[int | None, Option(N_("Actions per turn"))]

TOPIC = N_("What the Test is about, such as stealth")
Topic = Annotated[str, Option(TOPIC, autocomplete.actor_topics)]
Rounds = Annotated[int | None, Option(N_("How long the condition lasts, in the target's turns"))]
ConditionEffect = Annotated[Effect | None, Option(N_("The condition's effect on the rules, if any"))]
PastFight = Annotated[str | None, Option(N_("An earlier fight of this channel"), history.past_fights)]


StakeDamage = Annotated[int | None, Option(N_("GM: exact damage to whoever fails"))]
StakeCondition = Annotated[
    str | None, Option(N_("GM: a condition for whoever fails"), autocomplete.conditions)
]


def stake_condition(name: str | None, effect: Effect | None, rounds: int | None) -> Condition | None:
    """The condition that a failed Test gives, from the options that `/defesa` and `/pedir` share."""
    if name is None and (effect or rounds is not None):
        raise Problem(_("`effect` and `rounds` belong to a condition. Name it in `condition`."))
    overruling.require_name(name or "")
    return Condition(name, rounds, effect) if name else None

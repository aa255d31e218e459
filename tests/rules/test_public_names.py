"""`rules.__all__` keeps every name that a release has offered."""

import rules

RELEASED = """
AddCondition Aim Attack Backstage Band Batch Combatant Condition Damage DamageType Defend Departure Dice
Distract Dodge Draw Edit Effect End Ending Enlist Escape Fight Flee Focus Give Grant Group Heal Hide
HouseRules Improvise Join Knack LayMap Mode Move NextTurn Paint Phase Place Power PowerTest RandomDice
Reason Recharge Refused Remove RemoveCondition RemoveMap Reveal Reward Sheathe Sheet Side Square Stabilise
Survive TakeCover Terrain Test Trait Trigger Until UseAbility UsePower Volley Weapon apply check events
"""


def test_every_name_of_release_1_2_0_is_still_offered():
    assert set(RELEASED.split()) <= set(rules.__all__) <= set(dir(rules))

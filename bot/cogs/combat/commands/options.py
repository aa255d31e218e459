"""Options that several commands share."""

from typing import Annotated

import discord

from bot.cogs.combat import autocomplete
from bot.i18n import N_
from bot.interactions.commands import Option
from bot.models.entries import TraitEntry
from rules import limits
from rules.dice import Mode

Who = Annotated[str | None, Option(N_("Who acts, if not your usual combatant"), autocomplete.playable)]
Free = Annotated[bool, Option(N_("GM: it needs no turn and costs no Action"))]
Rolled = Annotated[Mode, Option(N_("Roll with Advantage or Disadvantage"))]
Target = Annotated[str | None, Option(N_("The target"), autocomplete.targets)]
Targets = Annotated[str, Option(N_("One name, or several with commas"), autocomplete.everyone, many=True)]
Someone = Annotated[str, Option(N_("The combatant"), autocomplete.everyone)]
Wielded = Annotated[str | None, Option(N_("The weapon, if not the one in hand"), autocomplete.wielded)]
Description = Annotated[str, Option(N_("What you do, in your own words"), most=limits.DESCRIPTION)]
Secret = Annotated[bool, Option(N_("Show the roll only to you"))]
Lineup = Annotated[str | None, Option(N_("Such as: 2 cultistas, 1 ogro"), autocomplete.lineup, many=True)]

HitPoints = Annotated[int | None, Option(N_("Maximum HP"))]
AttackDice = Annotated[int | None, Option(N_("Attack dice: 1, 2 or 3"))]
ActionCount = Annotated[int | None, Option(N_("Actions a turn"))]
Resistance = Annotated[int | None, Option(N_("Taken off each physical hit's damage"))]
DamageBonus = Annotated[int | None, Option(N_("Added to each hit's total damage"))]
Held = Annotated[
    str | None, Option(N_("The weapon in hand when a fight starts; - for none"), autocomplete.weapons)
]
Traits = Annotated[
    str | None, Option(N_("Traits, with commas; - for none"), autocomplete.shelved(TraitEntry), many=True)
]
NewName = Annotated[str, Option(N_("The name"))]
Upload = Annotated[discord.Attachment, Option(N_("The file, up to 1 MB"))]

"""A creature of a campaign's bestiary."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from bot.i18n import N_, _
from bot.models.columns import Column, Unit
from bot.models.entries import ACTIONS, Entry, HitPoints, Kind, Resistance
from bot.models.traits import TraitNames
from bot.models.weapons import InHand
from bot.ui import words
from bot.ui.markup import joined, plain
from rules import limits

if TYPE_CHECKING:
    from bot.models.compendium import Compendium

USUAL_ACTIONS = 2


class CreatureEntry(Entry):
    kind = Kind(
        code="creature",
        command="bestiario",
        plural="bestiario",
        description=N_("The campaign's creatures"),
        title=N_("Bestiary"),
        contents=N_("creatures"),
        titles="bestiário, criatura, criaturas, inimigo, inimigos, monstro, monstros, "
        "bestiary, creature, creatures, enemy, enemies, monster, monsters",
        secret_facts=True,
    )

    hp: HitPoints = Field(2, alias="pv")
    dice: Annotated[
        int,
        Column(N_("Attack dice: 1, 2 or 3"), "dado, dados de ataque, dice, attack dice", Unit.DICE, weight=3),
    ] = Field(1, alias="dados", ge=1, le=limits.DICE)
    weapon: InHand = Field(None, alias="arma")
    resistance: Resistance = Field(0, alias="resistencia")
    actions: Annotated[int, ACTIONS] = Field(USUAL_ACTIONS, alias="acoes", ge=1, le=limits.ACTIONS)
    traits: TraitNames = Field((), alias="tracos")

    def facts(self, compendium: "Compendium") -> Iterator[str]:
        yield _("{hp} HP", hp=self.hp)
        yield f"{self.dice}d6"
        yield plain(self.weapon) if self.weapon else _("light weapon")
        if self.actions != USUAL_ACTIONS:
            yield words.actions(self.actions)
        if self.resistance:
            yield _("resistance {amount}", amount=self.resistance)
        if self.traits:
            yield _("Traits: {names}", names=joined(self.traits))

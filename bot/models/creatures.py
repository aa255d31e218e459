"""A creature of a campaign's bestiary."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from bot.i18n import N_, _
from bot.models.columns import Column, Unit
from bot.models.entries import ACTIONS, Entry, HitPoints, Kind, Resistance
from bot.models.pictures import PictureName
from bot.models.powers import PowerNames
from bot.models.traits import TraitNames, trait_in_short
from bot.models.weapons import InHand
from bot.ui import words
from bot.ui.markup import clip, joined, plain
from rules.model import limits

if TYPE_CHECKING:
    from bot.models.compendium import Compendium

USUAL_ACTIONS = 2
LONGEST_LIST = 500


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
        retired="criaturas_removidas",
        expected="pv",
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
    powers: PowerNames = Field((), alias="poderes")
    gm_only: Annotated[
        bool, Column(N_("Only admins see it or bring it into a fight"), "somente mestre, gm only")
    ] = Field(False, alias="so_mestre")
    portrait: PictureName = Field("", alias="retrato")

    def facts(self, compendium: "Compendium") -> Iterator[str]:
        """Yield phrases for the creature's numbers (with Trait bonuses), then for its Traits and powers."""
        sheet = compendium.creature(self)
        yield _("{hp} HP", hp=sheet.total_hp)
        yield f"{self.dice}d6"
        yield plain(self.weapon) if self.weapon else _("light weapon")
        if sheet.total_actions != USUAL_ACTIONS:
            yield words.actions(sheet.total_actions)
        if sheet.total_resistance:
            yield _("resistance {amount}", amount=sheet.total_resistance)
        if sheet.traits:
            yield _("Traits: {names}", names=clip(", ".join(map(trait_in_short, sheet.traits)), LONGEST_LIST))
        if sheet.powers:
            yield _("Powers: {names}", names=joined((power.name for power in sheet.powers), LONGEST_LIST))
        if self.gm_only:
            yield _("GM only")

"""A creature of a campaign's bestiary."""

from typing import Annotated

from pydantic import Field

from bot.i18n import N_
from bot.models.columns import Column, Unit
from bot.models.entries import ACTIONS, Entry, HitPoints, Kind, Resistance
from bot.models.pictures import PictureName
from bot.models.powers import PowerNames
from bot.models.traits import TraitNames
from bot.models.weapons import InHand
from rules.model import limits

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

"""A campaign's language and house rules."""

from typing import Annotated

from pydantic import Field

from bot.i18n import N_, Language
from bot.models.columns import Column
from bot.models.entries import Document
from rules.sheets import HouseRules


class Preferences(Document):
    """The fields that have a `Column` are the house rules."""

    language: Language = Field(Language.PORTUGUESE, alias="idioma")
    minimum_damage: Annotated[bool, Column(N_("A hit deals at least 1"))] = Field(False, alias="dano_minimo")
    one_heavy_attack: Annotated[bool, Column(N_("One heavy-weapon attack a turn"))] = Field(
        False, alias="pesada_uma_vez"
    )
    focus_on_tests: Annotated[bool, Column(N_("Focus also helps ability Tests"))] = Field(
        False, alias="foco_em_testes"
    )
    visible_enemy_hp: Annotated[bool, Column(N_("Players see enemies' HP"))] = Field(
        False, alias="pv_inimigos_visiveis"
    )

    def house_rules(self) -> HouseRules:
        return HouseRules(**{rule.attribute: getattr(self, rule.attribute) for rule in self.fields()})

"""A campaign's Trait."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from bot.i18n import N_, _
from bot.models.columns import Column
from bot.models.entries import ACTIONS, HP, Bonus, DamageBonus, Description, Entry, Kind, Names, Resistance
from bot.ui import words
from bot.ui.markup import plain
from rules import limits
from rules.sheets import Trait

if TYPE_CHECKING:
    from bot.models.compendium import Compendium


class TraitEntry(Entry):
    kind = Kind(
        code="trait",
        command="traco",
        plural="tracos",
        description=N_("The campaign's Traits"),
        title=N_("Traits"),
        contents=N_("traits"),
        titles="traço, traços, trait, traits",
        retired="tracos_removidos",
        not_in_campaign=N_("there is no Trait called {name}; create or import it first"),
        not_in_file=N_("is not among the file's traits; add it or stop using it"),
    )

    description: Annotated[Description, Column(N_("What it is, in words"), "desc, description")] = Field(
        "", alias="descricao"
    )
    bonus: DamageBonus = Field(0, alias="bonus_dano")
    resistance: Resistance = Field(0, alias="resistencia")
    hp: Annotated[Bonus, replace(HP, description=N_("Added to maximum HP"))] = Field(0, alias="pv")
    actions: Annotated[int, replace(ACTIONS, description=N_("Added to the Actions of a turn"))] = Field(
        0, alias="acoes", ge=-limits.ACTIONS, le=limits.ACTIONS
    )
    always_dodges: Annotated[
        bool,
        Column(
            N_("Always rolls to dodge, with no Action"),
            "always dodges, always dodge, always dodging",
            weight=3,
        ),
    ] = Field(False, alias="sempre_desvia")
    initiative_advantage: Annotated[
        bool, Column(N_("Advantage on initiative"), "initiative advantage, advantage on initiative", weight=3)
    ] = Field(False, alias="vantagem_iniciativa")

    def facts(self, compendium: "Compendium") -> list[str]:
        return [*trait_facts(self.trait()), *([plain(self.description)] if self.description else [])]

    def trait(self) -> Trait:
        return Trait(**{name: value for name, value in self if name != "description"})


TraitNames = Annotated[
    Names,
    Column(N_("Traits, with commas; - for none"), "traço, traits, trait", refers_to=TraitEntry, weight=2),
]


def trait_in_short(trait: Trait) -> str:
    effects = ", ".join(trait_facts(trait))
    return plain(trait.name) + (f" ({effects})" if effects else "")


def trait_facts(trait: Trait) -> Iterator[str]:
    if trait.bonus:
        yield _("{bonus} damage", bonus=words.signed(trait.bonus))
    if trait.resistance:
        yield _("resistance {amount}", amount=trait.resistance)
    if trait.hp:
        yield _("{hp} HP", hp=words.signed(trait.hp))
    if trait.actions:
        yield _("Actions {amount}", amount=words.signed(trait.actions))
    if trait.always_dodges:
        yield _("always dodging")
    if trait.initiative_advantage:
        yield _("Advantage on initiative")

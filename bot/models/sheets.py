"""A character's sheet: the fields that its owner edits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError

from bot.i18n import N_
from bot.models.columns import Column, Declared
from bot.models.entries import (
    MAX_LISTED,
    DamageBonus,
    Description,
    Document,
    Entry,
    HitPoints,
    Name,
    Names,
    Resistance,
)
from bot.models.pictures import PictureName
from bot.models.powers import PowerNames
from bot.models.traits import TraitNames
from bot.models.weapons import GROUPS, InHand, WeaponEntry
from rules.model.names import key
from rules.model.sheets import Group, Weapon

MOST_COMPANIONS = 2
"""How many companions one person may have in a campaign."""


class OwnWeapon(Document):
    """A weapon that exists on one sheet alone, with its group's usual numbers."""

    name: Name = Field(alias="nome")
    group: Group = Field(alias="grupo")

    def weapon(self) -> Weapon:
        return replace(Weapon.of(self.name, self.group), is_own=True)


class SheetEntry(Entry):
    """A stored sheet. It has no `kind`, because sheets have their own table and commands."""

    hp: HitPoints = Field(6, alias="pv")
    mastered: Annotated[
        Names,
        Column(N_("Mastered weapons (3d6), separated by commas; type - for none"), refers_to=WeaponEntry),
    ] = Field((), alias="especialista")
    proficient: Annotated[
        tuple[Annotated[Group | Name, Field(union_mode="left_to_right")], ...],
        Field(max_length=MAX_LISTED + len(Group)),
        AfterValidator(lambda listed: tuple(dict.fromkeys(listed))),
        Column(
            N_("Proficient (2d6) groups (light, heavy, ranged) or weapons; type - for none"),
            spellings=GROUPS,
            refers_to=WeaponEntry,
        ),
    ] = Field((), alias="proficiente")
    weapon: InHand = Field(None, alias="arma")
    bonus: DamageBonus = Field(0, alias="bonus_dano")
    resistance: Resistance = Field(0, alias="resistencia")
    traits: TraitNames = Field((), alias="tracos")
    powers: PowerNames = Field((), alias="poderes")
    notes: Annotated[Description, Column(N_("Free notes; type - to erase them"))] = Field("", alias="notas")
    portrait: PictureName = Field("", alias="retrato")
    own_weapons: tuple[OwnWeapon, ...] = Field((), alias="armas_proprias", max_length=3 * MAX_LISTED)
    """The weapons that `weapon`, `mastered` and `proficient` mean by these names, instead of any entry."""
    labels: Names = Field((), alias="tracos_anotados")
    """Traits that are only noted. They have no entry and no effect."""
    has_default_weapon: bool = Field(False, alias="arma_provisoria")
    """Whether the bot chose the mastered weapon, so that the owner's first choice replaces it."""

    @field_validator("labels")
    @classmethod
    def _fit_with_traits(cls, labels: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        if len(labels) + len(info.data.get("traits", ())) > MAX_LISTED:
            raise PydanticCustomError("too_long", "too many Traits", {"max_length": MAX_LISTED})
        return labels

    def own_weapon(self, name: str) -> OwnWeapon | None:
        return next((own for own in self.own_weapons if key(own.name) == key(name)), None)

    def references(self) -> Iterator[tuple[Declared, type[Entry], str]]:
        """The entries that the sheet names. Its own weapons are not entries."""
        for field, kind, name in super().references():
            if not (kind is WeaponEntry and self.own_weapon(name)):
                yield field, kind, name

"""A weapon as an entry of a campaign: its fields and their validation."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from bot.i18n import N_
from bot.models.columns import Column, Spellings, Unit
from bot.models.entries import Amount, DamageBonus, Entry, Kind, Metres, Name, given
from rules.model.names import key
from rules.model.powers import DamageType
from rules.model.sheets import IMPROVISED, UNARMED, Group, Weapon

BUILT_IN = {key(weapon.name): weapon for weapon in (UNARMED, IMPROVISED)}
GROUPS = Spellings(
    {
        Group.LIGHT: "leve, leves, light, lightmelee",
        Group.HEAVY: "pesada, pesadas, pesado, heavy, heavymelee",
        Group.RANGED: "distância, adistância, longa distância, longo alcance, ranged, range, distance, "
        "lightranged, heavyranged",
    },
    "arma, armas, weapon, weapons, corpo, melee",
    N_("must be light, heavy or ranged"),
    prevailing=Group.RANGED,
)
DAMAGE_TYPES = Spellings(
    {
        DamageType.PHYSICAL: "físico, física, physical",
        DamageType.MAGICAL: "mágico, mágica, magia, magic, magical",
    },
    "dano, damage",
    N_("must be physical or magic"),
)


class WeaponEntry(Entry):
    kind = Kind(
        code="weapon",
        command="arma",
        plural="armas",
        description=N_("The campaign's weapons"),
        title=N_("Weapons"),
        contents=N_("weapons"),
        titles="arma, armas, weapon, weapons",
        retired="armas_removidas",
        not_in_campaign=N_("there is no weapon called {name}; create or import it first"),
        not_in_file=N_("is not among the file's weapons; add it or stop using it"),
    )
    built_in = BUILT_IN

    group: Annotated[
        Group,
        Column(
            N_("Light, heavy or ranged"),
            "grupo da arma, categoria, group, weapon group, category",
            spellings=GROUPS,
            weight=3,
        ),
    ] = Field(alias="grupo")
    damage: Annotated[
        Amount,
        Column(N_("Damage per success"), "dano por sucesso, damage, damage per success, dmg", Unit.DAMAGE),
    ] = Field(0, alias="dano")
    range: Annotated[Metres, Column(N_("Range in metres"), "range, reach", Unit.METRES)] = Field(
        1, alias="alcance"
    )
    bonus: DamageBonus = Field(0, alias="bonus_dano")
    damage_type: Annotated[
        DamageType,
        Column(
            N_("Resistance only reduces physical damage"),
            "tipo de dano, type, damage type",
            spellings=DAMAGE_TYPES,
        ),
    ] = Field(DamageType.PHYSICAL, alias="tipo")
    no_draw: Annotated[
        bool, Column(N_("It does not need to be drawn, like a spell"), "sem sacar, no draw")
    ] = Field(False, alias="sem_saque")
    gm_only: Annotated[
        bool, Column(N_("Players cannot see or draw it"), "somente mestre, apenas mestre, gm only, only gm")
    ] = Field(False, alias="so_mestre")

    @model_validator(mode="before")
    @classmethod
    def _fill_from_group(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.get("grupo") not in list(Group):
            return data
        group = Group(data["grupo"])
        return {"dano": group.damage, "alcance": group.range} | data

    def edited(self, options: dict[str, Any]) -> Self:
        """Copy the weapon with `options` applied.

        If the group changes, a damage or range at the old group's default takes the new group's default.
        """
        group = options.get("grupo") or self.group
        usual = {
            "dano": group.damage if self.damage == self.group.damage else None,
            "alcance": group.range if self.range == self.group.range else None,
        }
        return super().edited(usual | given(options))

    def compact(self) -> dict[str, Any]:
        """The fields that differ from their defaults, plus damage and range, whose defaults vary by group."""
        return super().compact() | self.model_dump(mode="json", include={"damage", "range"})

    def weapon(self) -> Weapon:
        return Weapon(**{name: value for name, value in self if name != "gm_only"})


InHand = Annotated[
    Name | None,
    Column(
        N_("The weapon in hand when a fight starts; type - for none"),
        "weapon",
        refers_to=WeaponEntry,
        weight=2,
    ),
]

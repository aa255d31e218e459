"""What a campaign holds, validated the same way whether it comes from a command, a file or the database.

Aliases are the public, Portuguese names: the commands' options, the files' columns and the keys
of the stored documents.
"""

from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from bot.i18n import Language, _, number, option_name
from bot.problem import Problem
from rules import limits
from rules.names import key, tidy
from rules.sheets import DamageType, Group, HouseRules, Trait, Weapon

MAX_ENTRIES = 500
MAX_LISTED = 20
MAX_RANGE = 9999
CLEARED = object()
"""As an option's value, it puts the field back to its default."""


def _tidied(value: object) -> object:
    return tidy(value) if isinstance(value, str) else value


def _legible(name: str) -> str:
    if not key(name):
        raise PydanticCustomError("missing", "empty name")
    return name


Name = Annotated[str, Field(max_length=limits.NAME), BeforeValidator(_tidied), AfterValidator(_legible)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_LISTED)]
Description = Annotated[str, Field(max_length=limits.DESCRIPTION), BeforeValidator(_tidied)]
HitPoints = Annotated[int, Field(ge=1, le=limits.HP)]
Amount = Annotated[int, Field(ge=0, le=limits.HP)]
Bonus = Annotated[int, Field(ge=-limits.HP, le=limits.HP)]
Metres = Annotated[
    float,
    Field(gt=0, le=MAX_RANGE, allow_inf_nan=False),
    PlainSerializer(lambda metres: int(metres) if metres == int(metres) else metres),
]


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def explain(error: ErrorDetails) -> str:
    """What a rejected value should have been, as the end of a sentence."""
    facts = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return _("cannot be empty")
        case "string_too_long":
            return _("takes at most {most} characters", most=facts["max_length"])
        case "too_long":
            return _("takes at most {most} items", most=facts["max_length"])
        case "less_than_equal":
            return _("must be at most {most}", most=number(facts["le"], "0"))
        case "greater_than_equal":
            return _("must be at least {least}", least=number(facts["ge"], "0"))
        case "greater_than":
            return _("must be more than {least}", least=number(facts["gt"], "0"))
        case "int_parsing" | "int_from_float" | "int_type":
            return _("must be a whole number")
        case _:
            return _("has a value that does not fit there")


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True, extra="forbid")

    @classmethod
    def from_options(cls, options: dict[str, Any]) -> Self:
        """Validate a command's options, of which None means not given."""
        try:
            return cls.model_validate({k: v for k, v in given(options).items() if v is not CLEARED})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            text = _(
                "`{option}` {fault}. Fix it and try again.",
                option=option_name(str(error["loc"][0])),
                fault=explain(error),
            )
            raise Problem(text) from None

    def edited(self, options: dict[str, Any]) -> Self:
        return self.from_options(self.model_dump() | given(options))


class Entry(Document):
    kind: ClassVar[str]
    name: Name = Field(alias="nome")


class WeaponEntry(Entry):
    kind = "weapon"
    group: Group = Field(alias="grupo")
    damage: Amount = Field(0, alias="dano")
    range: Metres = Field(1, alias="alcance")
    bonus: Bonus = Field(0, alias="bonus_dano")
    damage_type: DamageType = Field(DamageType.PHYSICAL, alias="tipo")
    no_draw: bool = Field(False, alias="sem_saque")
    gm_only: bool = Field(False, alias="so_mestre")

    @model_validator(mode="before")
    @classmethod
    def _fill_from_group(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.get("grupo") not in list(Group):
            return data
        group = Group(data["grupo"])
        return {"dano": group.damage, "alcance": group.range} | data

    def edited(self, options: dict[str, Any]) -> Self:
        """A damage or range that was the group's usual one follows a change of group."""
        group = options.get("grupo") or self.group
        usual = {
            "dano": group.damage if self.damage == self.group.damage else None,
            "alcance": group.range if self.range == self.group.range else None,
        }
        return super().edited(usual | given(options))

    def weapon(self) -> Weapon:
        return Weapon(
            self.name, self.group, self.damage, self.range, self.bonus, self.damage_type, self.no_draw
        )


class TraitEntry(Entry):
    kind = "trait"
    description: Description = Field("", alias="descricao")
    bonus: Bonus = Field(0, alias="bonus_dano")
    resistance: Amount = Field(0, alias="resistencia")
    hp: Bonus = Field(0, alias="pv")
    actions: int = Field(0, alias="acoes", ge=-limits.ACTIONS, le=limits.ACTIONS)
    always_dodges: bool = Field(False, alias="sempre_desvia")
    initiative_advantage: bool = Field(False, alias="vantagem_iniciativa")

    def trait(self) -> Trait:
        return Trait(**self.model_dump(by_alias=False, exclude={"description"}))


class CreatureEntry(Entry):
    kind = "creature"
    hp: HitPoints = Field(2, alias="pv")
    dice: int = Field(1, alias="dados", ge=1, le=3)
    weapon: Name | None = Field(None, alias="arma")
    resistance: Amount = Field(0, alias="resistencia")
    actions: int = Field(2, alias="acoes", ge=1, le=limits.ACTIONS)
    traits: Names = Field((), alias="tracos")


class SheetEntry(Entry):
    kind = "sheet"
    hp: HitPoints = Field(6, alias="pv")
    mastered: Names = Field((), alias="especialista")
    proficient: tuple[Group, ...] = Field((), alias="proficiente")
    weapon: Name | None = Field(None, alias="arma")
    bonus: Bonus = Field(0, alias="bonus_dano")
    resistance: Amount = Field(0, alias="resistencia")
    traits: Names = Field((), alias="tracos")


class Preferences(Document):
    """A campaign's language and house rules."""

    language: Language = Field(Language.PORTUGUESE, alias="idioma")
    minimum_damage: bool = Field(False, alias="dano_minimo")
    one_heavy_attack: bool = Field(False, alias="pesada_uma_vez")
    focus_on_tests: bool = Field(False, alias="foco_em_testes")
    visible_enemy_hp: bool = Field(False, alias="pv_inimigos_visiveis")

    def house_rules(self) -> HouseRules:
        return HouseRules(**self.model_dump(by_alias=False, exclude={"language"}))

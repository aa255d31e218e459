"""A power as an entry of a campaign: its fields and their validation."""

from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator

from bot.i18n import N_
from bot.models.columns import Column, Spellings, Unit
from bot.models.entries import (
    Amount,
    Entry,
    InWords,
    Kind,
    Metres,
    Name,
    Names,
    SecretFlag,
    given,
    impossible,
)
from bot.models.weapons import DAMAGE_TYPES
from rules import Aim, Condition, DamageType, Effect, Mode, Power, PowerTest, Recharge, Trigger, Until
from rules.model import limits
from rules.model.names import key


def _choice(description: str, headings: str, enum: type[StrEnum], weight: int = 1) -> Column:
    return Column(description, headings, spellings=Spellings.of(enum), weight=weight)


class PowerEntry(Entry):
    kind = Kind(
        code="power",
        command="poder",
        plural="poderes",
        description=N_("The campaign's powers: spells, potions, breaths and reactions"),
        title=N_("Powers"),
        contents=N_("powers"),
        titles="poder, poderes, power, powers",
        retired="poderes_removidos",
        not_in_campaign=N_("there is no power called {name}; create or import it first"),
        not_in_file=N_("is not among the file's powers; add it or stop using it"),
    )

    description: InWords = Field("", alias="descricao")
    trigger: Annotated[
        Trigger,
        _choice(N_("How it is used: with an Action, or automatically on some event"), "trigger", Trigger, 3),
    ] = Field(Trigger.ACTION, alias="gatilho")
    test: Annotated[PowerTest, _choice(N_("The Test that the power needs"), "test", PowerTest)] = Field(
        PowerTest.NONE, alias="teste"
    )
    mode: Annotated[Mode, _choice(N_("That Test's Advantage or Disadvantage"), "mode", Mode)] = Field(
        Mode.NORMAL, alias="modo"
    )
    aim: Annotated[Aim, _choice(N_("One target, several, or the user"), "targets", Aim, 2)] = Field(
        Aim.ONE, alias="alvos"
    )
    range: Annotated[Metres, Column(N_("Range in metres"), "range, reach", Unit.METRES)] = Field(
        2, alias="alcance"
    )
    damage: Annotated[
        Amount, Column(N_("Damage to the target; for an attack, a bonus"), "damage", Unit.DAMAGE)
    ] = Field(0, alias="dano")
    damage_type: Annotated[
        DamageType,
        Column(
            N_("Resistance only reduces physical damage"),
            "tipo de dano, type, damage type",
            spellings=DAMAGE_TYPES,
        ),
    ] = Field(DamageType.PHYSICAL, alias="tipo")
    healing: Annotated[
        Amount, Column(N_("HP that the target regains"), "healing, heal", Unit.POINTS, weight=2)
    ] = Field(0, alias="cura")
    condition: Annotated[
        Name | None, Column(N_("The condition that the power inflicts; type - for none"), "condition")
    ] = Field(None, alias="condicao")
    effect: Annotated[Effect | None, _choice(N_("What the condition does"), "effect", Effect)] = Field(
        None, alias="efeito"
    )
    rounds: Annotated[
        int | None, Column(N_("How long the condition lasts, in the target's turns"), "rounds")
    ] = Field(None, alias="rodadas", ge=1, le=limits.CONDITION_ROUNDS)
    until: Annotated[
        Until | None, _choice(N_("When the condition ends, apart from running out of turns"), "until", Until)
    ] = Field(None, alias="ate")
    ongoing: Annotated[
        Amount,
        Column(
            N_("Damage that the target takes at the end of each of their turns"),
            "damage per turn",
            Unit.DAMAGE,
        ),
    ] = Field(0, alias="dano_por_turno")
    uses: Annotated[
        int | None, Column(N_("How many uses it has; when editing, 0 makes it unlimited"), "uses")
    ] = Field(None, alias="usos", ge=1, le=limits.USES)
    recharge: Annotated[Recharge, _choice(N_("When its uses come back"), "recharge", Recharge, 2)] = Field(
        Recharge.REST, alias="recarga"
    )
    gm_only: SecretFlag = Field(False, alias="so_mestre")
    removes: Annotated[
        Names,
        Column(
            N_("Conditions that the power removes, separated by commas; type - for none"),
            "removes, remover, cures",
        ),
    ] = Field((), alias="remove")
    absorbs: Annotated[
        Amount,
        Column(
            N_("How much damage it absorbs from the hit that triggers it"),
            "absorbs, absorb, absorção",
            Unit.DAMAGE,
        ),
    ] = Field(0, alias="absorve")

    @field_validator("removes")
    @classmethod
    def _each_once(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple({key(name): name for name in names}.values())

    @field_validator("test", "damage")
    @classmethod
    def _check_falling_trigger(cls, value: object, info: ValidationInfo) -> object:
        if info.data.get("trigger") is Trigger.FALLING and value not in (PowerTest.NONE, 0):
            raise impossible(
                N_("cannot go with `on_falling`, which takes no Test and only affects whoever is falling")
            )
        return value

    @field_validator("aim")
    @classmethod
    def _can_be_aimed(cls, aim: Aim, info: ValidationInfo) -> Aim:
        if aim is Aim.SELF and info.data.get("test") is PowerTest.ATTACK:
            raise impossible(N_("cannot go with an attack, since nobody attacks themselves"))
        if aim is Aim.SEVERAL and info.data.get("trigger", Trigger.ACTION) is not Trigger.ACTION:
            raise impossible(N_("cannot go with a power that fires by itself, which has one target"))
        return aim

    @field_validator("until")
    @classmethod
    def _can_end(cls, until: Until | None, info: ValidationInfo) -> Until | None:
        if Condition("", effect=info.data.get("effect"), until=until).would_never_end:
            raise impossible(N_("needs an effect that changes a Test, or the condition would never end"))
        return until

    def edited(self, options: dict[str, Any]) -> Self:
        """Copy the power with `options` applied.

        Fields at their defaults are left unset, so that `warnings` can tell whether `recarga` was typed.
        """
        return self.from_options(self.compact() | given(options))

    def power(self) -> Power:
        """Build the rules' `Power`. If its condition has no name, the power's name is used."""
        afflicts = self.condition or self.effect or self.rounds or self.until or self.ongoing
        condition = Condition(
            self.condition or self.name, self.rounds, self.effect, False, self.ongoing, self.until
        )
        return Power(
            self.name, self.trigger, self.test, self.mode, self.aim, self.range, self.damage,
            self.damage_type, self.healing, condition if afflicts else None, self.uses, self.recharge,
            self.description, self.gm_only, self.removes, self.absorbs,
        )  # fmt: skip


PowerNames = Annotated[
    Names, Column(N_("Powers, separated by commas; type - for none"), "powers", refers_to=PowerEntry)
]

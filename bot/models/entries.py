"""The base models of a campaign's entries, which validate commands, files and stored rows alike.

Aliases are the public, Portuguese names: the commands' options, the files' columns and the keys
of the stored documents.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from itertools import starmap
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationError,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from bot.field_names import field_name
from bot.i18n import N_, _, number
from bot.models.columns import Column, Declared, Unit
from bot.problem import Problem
from rules.model import limits
from rules.model.names import Named, key, tidy

MAX_ENTRIES = 500
MAX_LISTED = 20
MAX_RANGE = 9999
CLEARED = object()
"""A sentinel: as an option's value, it resets the field to its default."""


def _tidied(value: object) -> object:
    return tidy(value) if isinstance(value, str) else value


def _require_nonblank(name: str) -> str:
    if not key(name):
        raise PydanticCustomError("missing", "empty name")
    return name


Name = Annotated[
    str, Field(max_length=limits.NAME), BeforeValidator(_tidied), AfterValidator(_require_nonblank)
]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_LISTED)]
Description = Annotated[str, Field(max_length=limits.DESCRIPTION), BeforeValidator(_tidied)]
Amount = Annotated[int, Field(ge=0, le=limits.HP)]
Bonus = Annotated[int, Field(ge=-limits.HP, le=limits.HP)]
Metres = Annotated[
    float,
    Field(gt=0, le=MAX_RANGE, allow_inf_nan=False),
    PlainSerializer(lambda metres: int(metres) if metres == int(metres) else metres),
]

HP = Column(
    N_("Maximum HP"), "pvs, hp, vida, pontos de vida, hit points, health, max hp, pv máximo", Unit.POINTS
)
ACTIONS = Column(N_("Actions per turn"), "ação, ações extras, actions, extra actions", Unit.ACTIONS)
HitPoints = Annotated[int, Field(ge=1, le=limits.HP), HP]
DamageBonus = Annotated[
    Bonus,
    Column(
        N_("Extra damage on each hit"),
        "bônus, bônusdedano, dano bônus, dano extra, damage bonus, bonus damage",
        Unit.DAMAGE,
    ),
]
Resistance = Annotated[
    Amount,
    Column(
        N_("How much less damage each physical hit deals"),
        "resistência a dano, resistance, damage resistance",
        Unit.DAMAGE,
    ),
]


SecretFlag = Annotated[
    bool,
    Column(
        N_("Secret: players can neither see nor choose it"), "somente mestre, apenas mestre, gm only, only gm"
    ),
]
InWords = Annotated[Description, Column(N_("A description, in free text"), "desc, description")]


def impossible(reason: str, **facts: str) -> PydanticCustomError:
    """Make a validation error with a translatable reason.

    `reason` is marked with `N_`, and ends a sentence that begins with the field or its value.
    """
    return PydanticCustomError("impossible", "impossible", {"reason": reason, "facts": facts})


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def explain(error: ErrorDetails) -> str:
    """Say why a value was rejected, as the end of a sentence such as "must be at most 3"."""
    facts = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return _("cannot be empty")
        case "impossible":
            return _(facts["reason"], **facts["facts"])
        case "string_too_long":
            return _("takes at most {most} characters", most=facts["max_length"])
        case "too_long":
            return _("takes at most {most} items", most=facts["max_length"])
        case "less_than_equal":
            return _("must be at most {most}", most=number(facts["le"], 0, grouped=False))
        case "greater_than_equal":
            return _("must be at least {least}", least=number(facts["ge"], 0, grouped=False))
        case "greater_than":
            return _("must be more than {least}", least=number(facts["gt"], 0, grouped=False))
        case "int_parsing" | "int_from_float" | "int_type":
            return _("must be a whole number")
        case _:
            return _("has an invalid value")


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True, extra="forbid")

    @classmethod
    @cache
    def fields(cls) -> tuple[Declared, ...]:
        return tuple(filter(None, starmap(Declared.of, cls.model_fields.items())))

    @classmethod
    def from_options(cls, options: dict[str, Any]) -> Self:
        """Build a document from a command's options, or raise a `Problem`. None means not given."""
        try:
            return cls.model_validate({k: v for k, v in given(options).items() if v is not CLEARED})
        except ValidationError as invalid:
            error = invalid.errors()[0]
            text = _(
                "{field} {fault}. Fix it and try again.",
                field=field_name(str(error["loc"][0])),
                fault=explain(error),
            )
            raise Problem(text) from None

    def edited(self, options: dict[str, Any]) -> Self:
        return self.from_options(self.model_dump() | given(options))


@dataclass(frozen=True)
class Kind:
    """A kind of entry's names and settings. Never change `code`, `plural` or `retired`: they are stored."""

    code: str
    """The kind's name in the database and in buttons' ids."""
    command: str
    plural: str
    """The name of the kind's exported file, and of its list in a campaign's export."""
    description: str
    title: str
    contents: str
    """The kind's plural, as it reads in the middle of a sentence."""
    titles: str
    """Comma-separated names for the kind, as found in a worksheet's title or a column's heading."""
    secret_facts: bool = False
    """Whether players see only the entries' names, and not their details."""
    tabular: bool = True
    """Whether the kind has columns, and therefore spreadsheet files and the usual six subcommands."""
    retired: str = ""
    """The name of the export's list of removed entries that are still in use. Empty if the kind has none."""
    not_in_campaign: str = ""
    not_in_file: str = ""
    """The errors for an unknown name of this kind, when importing entries and when importing a campaign."""
    expected: str = ""
    """An optional column whose default is seldom wanted, so an import warns when a file lacks it."""


class Entry(Document):
    kind: ClassVar[Kind]
    built_in: ClassVar[Mapping[str, Named]] = {}
    """The entries that every campaign has and that nobody can change, by key."""

    name: Name = Field(alias="nome")

    @property
    def is_secret(self) -> bool:
        """Whether only GMs may see and choose this entry."""
        return bool(getattr(self, "gm_only", False))

    def references(self) -> Iterator[tuple[Declared, type["Entry"], str]]:
        """The other entries that this one names, each as the field, the kind and the name.

        A list may mix such names with an enum's values, as `proficiente` does with weapon groups.
        """
        for field in self.fields():
            if (kind := field.column.refers_to) and (value := getattr(self, field.attribute)):
                names = value if field.many else [value]
                yield from ((field, kind, name) for name in names if not isinstance(name, Enum))

    def document(self) -> str:
        """The JSON that the database stores."""
        return self.model_dump_json()

    def compact(self) -> dict[str, Any]:
        """The entry as JSON data, without the fields that have their defaults."""
        return self.model_dump(mode="json", exclude_defaults=True)

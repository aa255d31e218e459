"""Metadata on a model's fields, from which command options, file columns and export keys are derived."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, get_args, get_origin

from pydantic.fields import FieldInfo

from bot.i18n import N_, Language, pgettext, speaking
from bot.models.gists import gists, words

LONGEST_SPELLING = 80


class Unit(Enum):
    """What a numeric column counts. It decides which unit words may follow the number in a file."""

    POINTS = auto()
    DAMAGE = auto()
    ACTIONS = auto()
    DICE = auto()
    METRES = auto()


@dataclass(frozen=True)
class Spellings:
    """The ways in which people write each value of an enum, as phrases separated by commas."""

    values: Mapping[StrEnum, str]
    noise: str
    """Words that are ignored next to any value, as `arma` is in `Arma pesada`."""
    hint: str
    prevailing: StrEnum | None = None
    """A value that wins if any of its words is present, whatever the others are, as in `Light Ranged`."""

    @classmethod
    def of(cls, enum: type[StrEnum]) -> "Spellings":
        """Make spellings that accept each value as it is stored, or by its name in the English commands."""
        with speaking(Language.ENGLISH):
            values: dict[StrEnum, str] = {value: f"{value}, {pgettext('name', value)}" for value in enum}
        return cls(values, "", N_("must be one of: {values}"))

    def meant_by(self, typed: str) -> StrEnum | None:
        """The enum value that a typed text spells, or None."""
        parts = words(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", typed[:LONGEST_SPELLING]))
        if self.prevailing and not gists(self.values[self.prevailing]).isdisjoint(parts):
            return self.prevailing
        said = "".join(word for word in parts if word not in gists(self.noise))
        return next((value for value, phrases in self.values.items() if said in gists(phrases)), None)


@dataclass(frozen=True, eq=False)
class Column:
    """Marks a field as a command option and a file column. It goes in the field's `Annotated` type.

    The field's alias is the name of the option, of the column and of the export key.
    """

    description: str
    headings: str = ""
    """Other headings that a file may use for this column, separated by commas."""
    unit: Unit | None = None
    spellings: Spellings | None = None
    refers_to: type[Any] | None = None
    suggestions: tuple[str, ...] = ()
    """Words that autocomplete offers, for a column that holds a list."""
    weight: int = 1
    """How much this column counts when guessing which kind of entry a file holds."""


@dataclass(frozen=True)
class Declared:
    """A model field that has a `Column`, with the facts read from its type and default."""

    attribute: str
    alias: str
    column: Column
    required: bool
    optional: bool
    """Whether the field may be None."""
    many: bool
    item: Any
    """The type of the value, or of each item of a list: `int`, `float`, `bool`, `str` or an enum."""

    @classmethod
    def of(cls, attribute: str, field: FieldInfo) -> "Declared | None":
        column = next((part for part in field.metadata if isinstance(part, Column)), None)
        if column is None:
            return None
        item = field.annotation
        while get_args(item):
            item = get_args(item)[0]
        many = get_origin(field.annotation) is tuple
        return cls(
            attribute,
            field.alias or attribute,
            column,
            field.is_required(),
            field.default is None,
            many,
            item,
        )

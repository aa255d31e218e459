"""What a model's field says of itself, so that commands, files and exports need not repeat it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, Any, get_args, get_origin

from pydantic.fields import FieldInfo

from bot.i18n import N_, Language, pgettext, speaking
from bot.models.gists import gists, words

if TYPE_CHECKING:
    from bot.models.entries import Entry


LONGEST_SPELLING = 80


class Unit(Enum):
    """What a number counts, which tells the words that may follow it in a file."""

    POINTS = auto()
    DAMAGE = auto()
    ACTIONS = auto()
    DICE = auto()
    METRES = auto()


@dataclass(frozen=True)
class Spellings:
    """How people write an enum's values, each as phrases separated by commas."""

    values: Mapping[StrEnum, str]
    noise: str
    """Words that may come with any value, as `arma` does in `Arma pesada`."""
    hint: str
    prevailing: StrEnum | None = None
    """The value that one of its words gives, whatever comes with it, as in `Light Ranged`."""

    @classmethod
    def of(cls, enum: type[StrEnum]) -> "Spellings":
        """Each value as it is, or as the English command calls it."""
        with speaking(Language.ENGLISH):
            values: dict[StrEnum, str] = {value: f"{value}, {pgettext('name', value)}" for value in enum}
        return cls(values, "", N_("must be one of: {values}"))

    def meant_by(self, typed: str) -> StrEnum | None:
        parts = words(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", typed[:LONGEST_SPELLING]))
        if self.prevailing and not gists(self.values[self.prevailing]).isdisjoint(parts):
            return self.prevailing
        said = "".join(word for word in parts if word not in gists(self.noise))
        return next((value for value, phrases in self.values.items() if said in gists(phrases)), None)


@dataclass(frozen=True, eq=False)
class Column:
    """Goes in a field's `Annotated` type. The field's alias names the option, the column and the key."""

    description: str
    headings: str = ""
    """What else a file may call it, separated by commas."""
    unit: Unit | None = None
    spellings: Spellings | None = None
    refers_to: "type[Entry] | None" = None
    suggestions: tuple[str, ...] = ()
    """For a list of words."""
    weight: int = 1
    """How strongly a file that has this column is of the column's kind."""


@dataclass(frozen=True)
class Declared:
    """A field that has a `Column`, with what its type tells."""

    attribute: str
    alias: str
    column: Column
    required: bool
    optional: bool
    """Whether it may hold nothing."""
    many: bool
    item: Any
    """`int`, `float`, `bool`, `str` or an enum: of the value or, if there are `many`, of each."""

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

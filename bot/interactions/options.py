"""A command's options: declared one by one, or taken from a model's fields."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, cast

import discord

from bot.i18n import N_, _, option_name
from bot.interactions.autocomplete import LONGEST, Source
from bot.interactions.lists.splitting import MOST_ENTRIES
from bot.models.columns import Declared
from bot.models.entries import Document
from bot.problem import Problem
from rules import Mode
from rules.model import limits
from rules.model.names import key, tidy

LONG_LIST = 6000
LONG_DESCRIPTION = 1500
"""The longest description of an Action or a Test."""
NO_CHOICE = "nenhum"
"""The choice that empties a field in an edit."""


@dataclass(frozen=True)
class Option:
    """The description and limits of a command's option. It goes in the parameter's `Annotated` type."""

    description: str
    suggest: Source | None = None
    most: int = limits.NAME
    """The longest text that the option takes. With suggestions, the limit is at least a label's length."""
    many: bool = False
    """Whether the option takes a comma-separated list."""

    def accept(self, name: str, value: object, default: object) -> object:
        """Tidy an option's text and check its length.

        A blank one gives the default, or is refused if required.
        """
        if type(value) is not str:
            return value
        most = LONG_LIST if self.many else max(self.most, LONGEST if self.suggest else 0)
        text = tidy(value)
        if len(text) > most:
            raise Problem(
                _(
                    "`{option}` takes at most {most} characters. Shorten it and try again.",
                    option=option_name(name),
                    most=most,
                )
            )
        if self.many and text.count(",") >= MOST_ENTRIES:
            raise Problem(
                _(
                    "`{option}` lists at most {most} things. List fewer and try again.",
                    option=option_name(name),
                    most=MOST_ENTRIES,
                )
            )
        if any(map(key, text)):
            return text
        if default is inspect.Parameter.empty:
            raise Problem(
                _("`{option}` cannot be blank. Fill it in and try again.", option=option_name(name))
            )
        return default


def options_of(
    model: type[Document],
    suggest: Callable[[Declared], Source | None] = lambda field: None,
    *,
    editing: bool = False,
) -> list[inspect.Parameter]:
    """Build a command option for each column of a model.

    Omitted ones are None; `editing` makes all optional.
    """
    parameters = []
    for field in model.fields():
        most = limits.NAME if field.column.refers_to or field.optional else limits.DESCRIPTION
        option = Option(field.column.description, suggest(field), most, field.many)
        kind: Any = str if field.many else field.item
        if editing and field.optional and issubclass(kind, StrEnum):
            kind = cast(Any, StrEnum)(kind.__name__, {**kind.__members__, "NONE": NO_CHOICE})
        required = field.required and not editing
        parameters.append(
            inspect.Parameter(
                field.alias,
                inspect.Parameter.KEYWORD_ONLY,
                default=inspect.Parameter.empty if required else None,
                annotation=Annotated[kind if required else kind | None, option],
            )
        )
    return parameters


Rolled = Annotated[Mode, Option(N_("Roll with Advantage or Disadvantage"))]
Description = Annotated[str, Option(N_("What you do, in your own words"), most=LONG_DESCRIPTION)]
Faces = Annotated[str | None, Option(N_("GM: the result of real dice, like 5 6 2"))]
NewName = Annotated[str, Option(N_("The name"))]
Upload = Annotated[discord.Attachment, Option(N_("The file"))]

"""Forms for a model's fields. A refused one comes back with all that was typed."""

from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import discord

from bot.files import values
from bot.files.faults import BadValue
from bot.i18n import _, option_name
from bot.models.entries import Document
from bot.problem import Problem
from bot.storage.database import Unavailable
from bot.ui.components import Payload, button, form
from bot.ui.markup import as_typed, plain, unmarked
from bot.ui.pickers import MOST_OPTIONS
from bot.ui.reply import Reply
from rules import limits

Answers = Mapping[str, str | list[str]]
"""By a field's alias: a text, or what was picked."""

_EMPTY = "—"


@dataclass(frozen=True)
class Question:
    alias: str
    label: str
    answer: Sequence[str] = ()
    choices: Mapping[str, str] | None = None
    """Labels by value. With more than a select holds, they are typed."""
    most: int = 1
    """How many may be picked."""
    required: bool = False


def form_of(
    title: str, payload: Payload, questions: Sequence[Question], refusal: discord.Message | None
) -> discord.ui.Modal:
    """`refusal` is the message of an earlier try, whose answers it starts with."""
    earlier = [field.value or "" for embed in (refusal.embeds if refusal else ()) for field in embed.fields]
    typed = ([] if value == _EMPTY else as_typed(value).split("\n") for value in earlier)
    return form(title, payload, *(_field(question, next(typed, question.answer)) for question in questions))


def _field(question: Question, answer: Sequence[str]) -> discord.ui.Item[Any]:
    choices = question.choices
    field: discord.ui.Item[Any]
    if choices and len(choices) <= MOST_OPTIONS:
        field = discord.ui.Select[Any](
            custom_id=question.alias,
            options=[
                discord.SelectOption(label=unmarked(label), value=value, default=value in answer)
                for value, label in choices.items()
            ],
            min_values=int(question.required),
            max_values=min(question.most, len(choices)),
            required=question.required,
        )
    else:
        longest = (limits.NAME + 2) * question.most
        field = discord.ui.TextInput[Any](
            custom_id=question.alias,
            default=", ".join(answer)[:longest] or None,
            required=question.required,
            max_length=longest,
        )
    return discord.ui.Label(text=question.label, component=field)


def options_from(model: type[Document], answers: Answers) -> dict[str, Any]:
    """As a command would give them. A number may come with a comma or a unit, and a blank list is `-`."""
    options: dict[str, Any] = {
        alias: answer if isinstance(answer, str) else ", ".join(answer) for alias, answer in answers.items()
    }
    for field in model.fields():
        text = options.get(field.alias)
        if text and issubclass(field.item, StrEnum):
            options[field.alias] = field.item(text)
        elif text and field.item in (int, float):
            try:
                options[field.alias] = values.read(values.of(field), text, "")
            except BadValue as bad:
                raise Problem(
                    _("`{option}` {fault}. Fix it and try again.", option=option_name(field.alias), fault=bad)
                ) from None
        elif text == "":
            options[field.alias] = "-" if field.column.refers_to else None
    return options


async def keeping(answers: Answers, again: Payload, attempt: Awaitable[Reply]) -> Reply:
    """The attempt's reply or, if it is refused, the answers and a button that opens the form with them."""
    try:
        return await attempt
    except Problem as problem:
        text = problem.text
    except Unavailable:
        text = _("The database is busy or out of reach, so that was not done. Try again in a moment.")
    embed = discord.Embed()
    for alias, answer in answers.items():
        value = plain(answer if isinstance(answer, str) else "\n".join(answer))
        embed.add_field(name=option_name(alias), value=value[:1024] or _EMPTY)
    return Reply(text, embed, [[button(_("Correct it"), again, lit=True)]], private=True, in_place=True)

"""Forms that edit a model's fields.

A form's id holds a checksum of what each field showed, so a submission tells which fields the person changed,
even after a restart. A refused submission is kept in a message, whose button opens the form again.
"""

import zlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import discord

from bot.field_names import field_name, labelled
from bot.files import values
from bot.files.faults import BadValue, NotANumber
from bot.i18n import Language, _, option_name, speaking
from bot.markup import as_typed, clip, paginate, plain, unmarked
from bot.models.entries import Document
from bot.problem import Problem
from bot.storage.engine.database import Unavailable
from bot.ui.components import Payload, button, form
from bot.ui.pickers import MOST_OPTIONS
from bot.ui.reply import Pressed, Reply
from rules.model import limits
from rules.model.names import tidy

Answers = Mapping[str, str | list[str]]
"""A form's answers, by field alias: the typed text, or the list of picked values."""
Labels = Callable[[], Mapping[str, str]]
"""Gives a form's labels in the current language, by field alias. Discord's submissions do not carry them."""

_EMPTY = "—"
_LONGEST_EMBED_FIELD = 1024
_LONGEST_DETAIL = 100


@dataclass(frozen=True)
class Question:
    alias: str
    label: str
    answer: Sequence[str] = ()
    choices: Mapping[str, str] | None = None
    """The label of each choice, by value. If there are too many for a select, the field takes text."""
    most: int = 1
    """How many choices may be picked."""
    required: bool = False
    hint: str | None = None
    """Small print under the label."""
    details: Mapping[str, str] | None = None
    """The small print under each choice, by value."""

    @property
    def is_select(self) -> bool:
        return 0 < len(self.choices or ()) <= MOST_OPTIONS


def checksums(questions: Sequence[Question]) -> str:
    """A checksum of what each question starts with, for the form's id: at most 44 characters for five."""
    return ".".join(
        _checksum(q.alias, list(q.answer) if q.is_select else tidy(", ".join(q.answer))) for q in questions
    )


def changed(answers: Answers, shown: str) -> Answers:
    """The answers that differ from what the form showed. With no checksums in `shown`, all of them."""
    return {alias: a for alias, a in answers.items() if _checksum(alias, a) not in shown.split(".")}


def _checksum(alias: str, answer: str | list[str]) -> str:
    """A checksum of one field's answer, which ignores the order of a select's picks."""
    text = "\n".join([alias, *([answer] if isinstance(answer, str) else sorted(answer))])
    return f"{zlib.crc32(text.encode()):08x}"


def is_refusal(message: discord.Message | None) -> bool:
    """Whether the message that a form was opened from is one in which `keeping` kept refused answers."""
    return message is not None and any(embed.fields for embed in message.embeds)


def form_of(
    title: str,
    payload: Payload,
    questions: Sequence[Question],
    pressed: discord.Message | None = None,
    labels: Labels = dict,
) -> discord.ui.Modal:
    """Build a form. If the `pressed` message keeps refused answers, their fields start with those."""
    return form(title, payload, *(field_of(q, _starting_answer(q, pressed, labels)) for q in questions))


def _starting_answer(question: Question, pressed: discord.Message | None, labels: Labels) -> Sequence[str]:
    # The refusal may be in either language.
    names = set[str]()
    for language in Language:
        with speaking(language):
            names.add(labels().get(question.alias, question.label))
    embeds = pressed.embeds if pressed else ()
    kept = [field.value or "" for embed in embeds for field in embed.fields if field.name in names]
    if not kept:
        return question.answer
    return [] if kept == [_EMPTY] else as_typed("\n".join(kept)).split("\n")


def field_of(question: Question, answer: Sequence[str]) -> discord.ui.Item[Any]:
    """Build the labelled select or text input of a question, which starts with `answer`."""
    choices, details = question.choices or {}, question.details or {}
    field: discord.ui.Item[Any]
    if question.is_select:
        field = discord.ui.Select[Any](
            custom_id=question.alias,
            options=[
                discord.SelectOption(
                    label=unmarked(label),
                    value=value,
                    description=clip(unmarked(details.get(value, "")), _LONGEST_DETAIL) or None,
                    default=value in answer,
                )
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
    return discord.ui.Label(text=question.label, description=question.hint, component=field)


def options_from(model: type[Document], answers: Answers) -> dict[str, Any]:
    """Convert a form's answers to the options that the typed command would give.

    A number may have a decimal comma or a unit. A blank field that refers to entries becomes `-`.
    """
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
                fault = _("must be a number, such as 1") if isinstance(bad, NotANumber) else bad
                raise Problem(
                    _("{field} {fault}. Fix it and try again.", field=field_name(field.alias), fault=fault)
                ) from None
        elif text == "":
            options[field.alias] = "-" if field.column.refers_to else None
    return options


async def keeping(
    answers: Answers,
    again: Payload,
    attempt: Awaitable[Reply],
    pressed: discord.Message | None,
    labels: Labels,
) -> Reply:
    """Await a form's `attempt`. If it is refused, reply with the answers and a button to correct them.

    `pressed` is the message that the form was opened from. If it is an earlier refusal, it is replaced.
    """
    try:
        with labelled(labels()):
            return replace(await attempt, pressed=Pressed.replaced_if(is_refusal(pressed)))
    except Problem as problem:
        text = problem.text
    except Unavailable:
        text = _("The database is busy or out of reach, so that was not done. Try again in a moment.")
    if not answers:
        raise Problem(text)
    embed = discord.Embed()
    for alias, answer in answers.items():
        for value in _embed_values(answer):
            embed.add_field(name=labels().get(alias) or option_name(alias), value=value or _EMPTY)
    row = [button(_("Correct it"), again, lit=True)]
    return Reply(text, embed, [row], private=True, pressed=Pressed.replaced_if(is_refusal(pressed)))


def _embed_values(answer: str | list[str]) -> list[str]:
    """An answer as the values of embed fields. A list too long for one field is split between its items."""
    if isinstance(answer, str):
        answer = [answer] if len(plain(answer)) <= _LONGEST_EMBED_FIELD else answer.split(",")
    return paginate((plain(item.strip()) for item in answer), _LONGEST_EMBED_FIELD) or [""]

"""A form with every kind of field that the bot uses, and a message with every kind of menu."""

from typing import Any

import discord

from bot.cogs.diagnosis import access
from bot.cogs.diagnosis.findings import passed
from bot.i18n import _
from bot.interactions import forms
from bot.interactions.forms import Question
from bot.interactions.request import Request
from bot.markup import joined
from bot.ui import pickers
from bot.ui.components import Payload, form
from bot.ui.reply import Pressed, Reply, Row

_DICE = {die: die for die in ("1d6", "2d6", "3d6")}
_LONGEST_TEXT = 200


class SampleForm(Payload, verb="check-form"):
    """The payload of the form, and of the button and the menu's option that open it."""


class SampleSelect(Payload, verb="check-select"):
    picked: tuple[str, ...] = ()


def _labels() -> dict[str, str]:
    return {
        "line": _("A line of text"),
        "one": _("One choice"),
        "several": _("Several choices, or none"),
        "paragraph": _("A longer text"),
    }


async def ask(request: Request, press: SampleForm) -> discord.ui.Modal:
    access.require_manager(request)
    labels = _labels()
    details = dict(zip(_DICE, (_("Disadvantage"), _("Ordinary Test"), _("Advantage")), strict=True))
    questions = [
        Question("line", labels["line"], ["Peleja"], required=True, hint=_("It should start filled in.")),
        Question("one", labels["one"], ["2d6"], _DICE, required=True, details=details),
        Question("several", labels["several"], choices=_DICE, most=len(_DICE)),
    ]
    paragraph = discord.ui.TextInput[Any](
        custom_id="paragraph",
        style=discord.TextStyle.paragraph,
        placeholder=_("Type anything, or nothing."),
        required=False,
        max_length=_LONGEST_TEXT,
    )
    return form(
        _("Test form"),
        press,
        *(forms.field_of(question, question.answer) for question in questions),
        discord.ui.Label(text=labels["paragraph"], component=paragraph),
    )


async def echo_answers(request: Request, press: SampleForm, **answers: str | list[str]) -> Reply:
    """Show what the form sent, for the person to compare with what they entered, and offer the menus."""
    access.require_manager(request)
    lines = [str(passed(_("Form"), _("this is what I received")))]
    for alias, label in _labels().items():
        answer = answers.get(alias, "")
        lines.append(f"- {label}: {joined([answer] if isinstance(answer, str) else answer) or '—'}")
    lines.append(_("Now try the menus. If you open the form and cancel it, its menu should open it again."))
    return Reply("\n".join(lines), rows=_menus(()), private=True)


async def echo_picks(request: Request, press: SampleSelect) -> Reply:
    access.require_manager(request)
    finding = passed(_("Menu"), _("I received {picks}", picks=joined(press.picked) or "—"))
    return Reply(str(finding), rows=_menus(press.picked), private=True, pressed=Pressed.REPLACED)


def _menus(picked: tuple[str, ...]) -> list[Row]:
    several = discord.ui.Select[Any](
        custom_id=SampleSelect().custom_id,
        placeholder=_labels()["several"],
        options=[discord.SelectOption(label=die, default=die in picked) for die in _DICE],
        min_values=0,
        max_values=len(_DICE),
    )
    return [*pickers.selects([(_("Test form"), SampleForm())], _("Open the form")), [several]]

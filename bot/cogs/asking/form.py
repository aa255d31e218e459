"""The form that does what `/pedir` does, which a button opens."""

import discord

from bot.cogs.asking import choosing, posting
from bot.cogs.asking.buttons import AskButton
from bot.cogs.combat.commands.autocomplete import topics_of
from bot.cogs.sheets.roll_form import mode_question
from bot.i18n import _
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.forms import Question
from bot.interactions.request import Request
from bot.markup import clip, unmarked
from bot.models.powers import PowerEntry
from bot.ui.reply import Reply
from rules import Mode

_LONGEST_HINT = 100
_TEST, _SAVE = "teste", "defesa"


def _labels() -> dict[str, str]:
    return {
        "tema": _("Topic"),
        "alvo": _("Who rolls"),
        "modo": _("Mode"),
        "defesa": _("Kind of Test"),
        "dano": _("Damage on a failure"),
    }


async def open_form(request: Request, press: AskButton) -> discord.ui.Modal:
    questions = await request.read(_questions)
    return forms.form_of(_("Ask for a Test"), press, questions, request.interaction.message, _labels)


async def _questions(ctx: Context) -> list[Question]:
    await choosing.require_asker(ctx)
    offers = topics_of(await choosing.sheets_of(ctx, await choosing.usual(ctx)))
    topics = _("Such as: {topics}", topics=unmarked(", ".join(topic for topic, _value in offers)))
    names = {each.name: each.name for each in await choosing.nameable(ctx)}
    labels = _labels()
    return [
        Question("tema", labels["tema"], hint=clip(topics, _LONGEST_HINT) if offers else None),
        Question(
            "alvo",
            labels["alvo"],
            choices=names,
            most=posting.MOST_ROLLERS,
            hint=_("Leave it empty for the whole party."),
        ),
        mode_question(),
        Question(
            "defesa",
            labels["defesa"],
            [_TEST],
            {_TEST: _("Ordinary Test"), _SAVE: _("Save Test")},
            required=True,
        ),
        Question("dano", labels["dano"], hint=_("Leave it empty if nothing is at stake.")),
    ]


async def submit(request: Request, press: AskButton, **answers: str | list[str]) -> Reply:
    attempt = request.write(_ask, answers)
    reply = await forms.keeping(answers, press, attempt, request.interaction.message, _labels)
    return reply.keeping_pressed()


async def _ask(ctx: Context, answers: forms.Answers) -> Reply:
    given = {alias: a if isinstance(a, str) else ", ".join(a) for alias, a in answers.items()}
    mode, is_save = Mode(given.get("modo") or Mode.NORMAL), given.get("defesa") == _SAVE
    damage = forms.options_from(PowerEntry, {"dano": given.get("dano", "")})["dano"]
    return await posting.ask(
        ctx, given.get("tema", ""), given.get("alvo"), mode, is_save, int(damage) if damage else None
    )

"""Loading the sheet that a form edits, and saving the form's answers."""

from collections.abc import Awaitable, Callable, Mapping
from typing import get_args

from bot.cogs.sheets import characters, unknown_names
from bot.cogs.sheets.buttons import ListField
from bot.cogs.sheets.fields import Edit
from bot.cogs.sheets.form_lists import Lists, labels
from bot.cogs.sheets.name_lists import Consent
from bot.field_names import labelled
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.models.records import StoredSheet
from bot.models.sheets import SheetEntry
from bot.ui.components import Payload
from bot.ui.reply import Reply

YES, NO = "sim", "nao"


async def lists_of(ctx: Context, entry: SheetEntry) -> Lists:
    campaign = await ctx.campaign()
    return Lists(entry, await ctx.compendium(campaign), ctx.caller.administers(campaign))


async def editable(ctx: Context, sheet: int) -> tuple[StoredSheet, Lists]:
    stored = await characters.editable(ctx, sheet)
    return stored, await lists_of(ctx, stored.entry)


def edit_from(answers: forms.Answers, consent: Consent) -> Edit:
    """Convert a form's answers to an edit. A blank number is left as it is, and blank notes are erased."""
    typed = {alias: text for alias, text in answers.items() if isinstance(text, str)}
    options = forms.options_from(SheetEntry, typed)
    options |= {alias: answers[alias] for alias in get_args(ListField) if alias in answers}
    if typed.get("notas") == "":
        options["notas"] = "-"
    if typed.get("nome") == "":
        options["nome"] = ""
    companion, away = (
        YES in picks if (picks := answers.get(a)) else None for a in ("companheiro", "ausente")
    )
    return Edit(options, consent, options.pop("pv", None), companion, away)


async def submit(
    request: Request,
    again: Payload,
    answers: forms.Answers,
    save: Callable[[Context, Consent], Awaitable[Reply]],
    names: Callable[[], Mapping[str, str]] = labels,
) -> Reply:
    """Save a form. A refusal keeps its `answers` for the form `again`, or offers to keep an unknown name."""

    async def attempt(request: Request, consent: Consent) -> Reply:
        with labelled(names()):
            return await request.write(save, consent)

    pressed = request.interaction.message
    return await forms.keeping(answers, again, unknown_names.offering(request, attempt), pressed, names)

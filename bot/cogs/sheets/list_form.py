"""Choosing a sheet's weapons, Traits or powers in a campaign with more of them than one select holds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import discord

from bot.cogs.sheets import editing, form_answers
from bot.cogs.sheets.buttons import ListField, ListForm, WeaponListsButton
from bot.cogs.sheets.form_lists import labels
from bot.cogs.sheets.name_lists import Consent
from bot.i18n import _
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.markup import clip, unmarked
from bot.problem import Problem
from bot.ui.pickers import MOST_OPTIONS, picker
from bot.ui.reply import Pressed, Reply

PER_FORM = 4 * MOST_OPTIONS
"""How many names one form offers to add, in four selects. Its fifth lists those that the sheet has."""


def _labels(alias: str) -> dict[str, str]:
    """The fields' names in replies. The form itself labels each select of new names with its range."""
    selects = range(1, PER_FORM // MOST_OPTIONS + 1)
    return labels() | {f"{alias}_{n}": _("To add ({n})", n=n) for n in selects}


async def ask_which_weapons(request: Request, press: WeaponListsButton) -> Reply:
    fields: tuple[ListField, ...] = ("arma", "especialista", "proficiente")
    options = [(labels()[field], ListForm(press.sheet, field=field)) for field in fields]
    return replace(picker(_("What do you want to change?"), options), pressed=Pressed.USUAL)


async def ask(request: Request, press: ListForm) -> Reply | discord.ui.Modal:
    """Open the form or, if the names to add need several forms, first ask for a range of them."""
    _stored, lists = await request.read(form_answers.editable, press.sheet)
    titles, alias = labels(), press.field
    held, others = lists.held(alias), list(lists.others(alias))
    pages = [others[start : start + PER_FORM] for start in range(0, len(others), PER_FORM)] or [[]]
    if press.page is None and len(pages) > 1:
        ranges = [(_range(page), replace(press, page=place)) for place, page in enumerate(pages)]
        return replace(picker(_("Which part of the list do you want to see?"), ranges), pressed=Pressed.USUAL)
    place = min(press.page or 0, len(pages) - 1)
    current = replace(lists.select(alias, held), hint=_("These are on the sheet. Untick one to remove it."))
    questions = [current] if held else []
    for start in range(0, len(pages[place]), MOST_OPTIONS):
        names = pages[place][start : start + MOST_OPTIONS]
        select = lists.select(alias, names)
        questions.append(replace(select, alias=f"{alias}_{start // MOST_OPTIONS + 1}", label=_range(names)))
    if not questions:
        raise Problem(_("That list is now empty. An admin adds to it with `create`."))
    payload = replace(press, page=place, shown=forms.checksums(questions))
    pressed = request.interaction.message
    return forms.form_of(titles[alias], payload, questions, pressed, partial(_labels, alias))


async def save(request: Request, press: ListForm, **answers: str | list[str]) -> Reply:
    changed, alias = forms.changed(answers, press.shown), press.field

    async def work(ctx: Context, consent: Consent) -> Reply:
        stored, lists = await form_answers.editable(ctx, press.sheet)
        kept = changed.get(alias, lists.held(alias))
        added = [name for field, picks in changed.items() if field != alias for name in picks]
        options: dict[str, list[str]] = {}
        if changed:
            options[alias] = added if added and alias == "arma" else [*kept, *added]
        if options.get("arma") and not stored.entry.mastered:
            options["especialista"] = options["arma"]
        return await editing.edit(ctx, stored.name, form_answers.edit_from(options, consent))

    return await form_answers.submit(request, press, changed, work, partial(_labels, alias))


def _range(names: Sequence[str]) -> str:
    """Label a run of names as "first … last", within the 45 characters of a field's label."""
    return " … ".join(clip(unmarked(name), 20) for name in dict.fromkeys((names[0], names[-1])))

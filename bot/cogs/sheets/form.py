"""The forms under `/ficha ver`: one that makes a sheet, and three that together edit all of its fields."""

from dataclasses import replace

import discord

from bot.cogs.sheets import editing, form_answers, party
from bot.cogs.sheets.buttons import NewSheetForm, OpenFormButton, Page, SheetForm
from bot.cogs.sheets.form_answers import NO, YES
from bot.cogs.sheets.form_lists import Lists, labels
from bot.cogs.sheets.name_lists import Consent
from bot.i18n import N_, _
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.forms import Question
from bot.interactions.request import Request
from bot.models.records import StoredSheet
from bot.models.sheets import SheetEntry
from bot.storage import sheets
from bot.ui.reply import Reply
from rules.model import limits
from rules.model.names import key, unused

_TITLES = {
    Page.MAIN: N_("Edit the sheet"),
    Page.WEAPONS: N_("Weapons"),
    Page.DETAILS: N_("Details"),
}


async def ask(request: Request, press: OpenFormButton) -> discord.ui.Modal:
    if press.sheet is None:
        return await ask_new(request, NewSheetForm())
    return await ask_changes(request, SheetForm(press.sheet, page=press.page))


async def ask_new(request: Request, press: NewSheetForm) -> discord.ui.Modal:
    questions = await request.read(_new_questions)
    return forms.form_of(_("New sheet"), press, questions, request.interaction.message, labels)


async def ask_changes(request: Request, press: SheetForm) -> discord.ui.Modal:
    questions = await request.read(_questions, press)
    payload = replace(press, shown=forms.checksums(questions))
    return forms.form_of(_(_TITLES[press.page]), payload, questions, request.interaction.message, labels)


async def save_new(request: Request, press: NewSheetForm, **answers: str | list[str]) -> Reply:
    async def save(ctx: Context, consent: Consent) -> Reply:
        mastery = {"especialista": answers["arma"]} if "arma" in answers else {}
        return await editing.create(ctx, form_answers.edit_from(answers | mastery, consent))

    return await form_answers.submit(request, press, answers, save)


async def save_changes(request: Request, press: SheetForm, **answers: str | list[str]) -> Reply:
    """Save only the fields that were changed in the form."""
    changed = forms.changed(answers, press.shown)

    async def save(ctx: Context, consent: Consent) -> Reply:
        stored, lists = await form_answers.editable(ctx, press.sheet)
        options = dict(changed)
        if weapon := options.pop("arma_propria", ""):
            kept = [] if stored.entry.has_default_weapon else lists.held("especialista")
            options["especialista"] = [*options.get("especialista", kept), str(weapon)]
            options.setdefault("arma", [str(weapon)])
        elif options.get("arma") and not stored.entry.mastered:
            options.setdefault("especialista", options["arma"])
        if label := str(options.pop("traco_anotado", "")):
            options["tracos"] = [*lists.held("tracos"), label]
            consent = consent._replace(labels=frozenset([key(label)]))
        return await editing.edit(ctx, stored.name, form_answers.edit_from(options, consent))

    return await form_answers.submit(request, press, changed, save)


async def _new_questions(ctx: Context) -> list[Question]:
    """The fields of a new sheet. Someone who has a character is asked whether this one takes its place."""
    everyone = await sheets.of_campaign(ctx.db, (await ctx.campaign()).id)
    entry = SheetEntry.from_options({"nome": unused(ctx.caller.name, everyone)})
    lists, current = await form_answers.lists_of(ctx, entry), party.current_of(ctx.caller.user, everyone)
    hint = _("Including what Traits add. If blank, {hp} plus what they add.", hp=entry.hp)
    questions = [
        Question("nome", labels()["nome"], [] if current else [entry.name], required=True),
        Question("pv", labels()["pv"], hint=hint),
        lists.question("arma", _("The character also masters it.")),
        lists.question("tracos"),
    ]
    if current is None:
        return _with_choices([*questions, lists.question("poderes")])
    kinds = {
        YES: _("A companion, beside {name}", name=current.name),
        NO: _("Another character, in place of {name}", name=current.name),
    }
    details = {YES: _("A pet or squire that fights beside your character"), NO: _("The old sheet is kept")}
    kind = Question("companheiro", _("Who is it?"), choices=kinds, required=True, details=details)
    return _with_choices([kind, *questions])


async def _questions(ctx: Context, press: SheetForm) -> list[Question]:
    stored, lists = await form_answers.editable(ctx, press.sheet)
    build = {Page.MAIN: _main, Page.WEAPONS: _weapons, Page.DETAILS: _details}[press.page]
    return _with_choices(build(stored, lists))


def _main(stored: StoredSheet, lists: Lists) -> list[Question]:
    entry, maximum = stored.entry, lists.compendium.max_hp(stored.entry)
    if entry.mastered and not entry.has_default_weapon:
        hint = _("Mastery and proficiency are in Weapons, under the sheet.")
    else:
        hint = _("The character also masters it.")
    return [
        Question("nome", labels()["nome"], [entry.name], required=True),
        Question("pv", labels()["pv"], [str(maximum)], required=True, hint=_("Including what Traits add.")),
        lists.question("arma", hint),
        lists.question("tracos"),
        lists.question("poderes"),
    ]


def _weapons(stored: StoredSheet, lists: Lists) -> list[Question]:
    hint = _("Its name and group, such as: Mace (light). It becomes mastered, and goes in hand.")
    return [
        lists.question("especialista", _("These attack with 3d6.")),
        lists.question("proficiente", _("These attack with 2d6.")),
        lists.question("arma"),
        Question("arma_propria", labels()["arma_propria"], hint=hint),
        Question("bonus_dano", labels()["bonus_dano"], [str(stored.entry.bonus)], required=True),
    ]


def _details(stored: StoredSheet, lists: Lists) -> list[Question]:
    entry, names = stored.entry, labels()
    return [
        # A text field holds `most` names' worth of characters.
        Question("notas", names["notas"], [entry.notes], most=limits.DESCRIPTION // limits.NAME),
        Question("traco_anotado", names["traco_anotado"], hint=_("It is only noted, and changes no roll.")),
        Question("resistencia", names["resistencia"], [str(entry.resistance)], required=True),
        _yes_or_no(
            "companheiro", stored.is_companion, _("A pet or squire that fights beside your character")
        ),
        _yes_or_no("ausente", stored.is_away, _("Leave the character out of groups until they play")),
    ]


def _yes_or_no(alias: str, is_on: bool, hint: str) -> Question:
    choices = {NO: _("no").capitalize(), YES: _("yes").capitalize()}
    return Question(alias, labels()[alias], [YES if is_on else NO], choices, required=True, hint=hint)


def _with_choices(questions: list[Question]) -> list[Question]:
    """Leave out the selects that have nothing to choose from."""
    return [question for question in questions if question.choices != {}]

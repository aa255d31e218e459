"""Making and changing a sheet in a form, from `/ficha ver`."""

from typing import Any

import discord

from bot.cogs.sheets import characters
from bot.cogs.sheets.views import SheetForm
from bot.i18n import _
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.forms import Question
from bot.interactions.request import Request
from bot.interactions.router import on_press, on_submit
from bot.models.entries import MAX_LISTED, Entry
from bot.models.powers import PowerEntry
from bot.models.sheets import SheetEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import WeaponEntry
from bot.ui.reply import Reply
from rules.names import key


@on_press
async def ask(request: Request, press: SheetForm) -> discord.ui.Modal:
    title = _("Edit the sheet") if press.sheet else _("New sheet")
    return forms.form_of(
        title, press, await request.read(_questions, press.sheet), request.interaction.message
    )


@on_submit
async def save(request: Request, press: SheetForm, **answers: str | list[str]) -> Reply:
    return await forms.keeping(answers, press, request.write(_save, press.sheet, answers))


async def _questions(ctx: Context, sheet: int | None) -> list[Question]:
    campaign = await ctx.campaign()
    compendium, admin = await ctx.compendium(campaign), ctx.caller.administers(campaign)
    old = (
        (await characters.by_id(ctx, sheet)).entry
        if sheet
        else SheetEntry.from_options({"nome": ctx.caller.name})
    )
    traits = characters.as_seen(old, compendium, admin=admin).traits

    def listing(alias: str, label: str, kind: type[Entry], held: tuple[str, ...], most: int) -> Question:
        names = [*held, *(entry.name for entry in compendium.shelf(kind).visible(gm=admin))]
        return Question(alias, label, held, {name: name for name in names}, most)

    questions = [
        Question("nome", _("Name"), [old.name], required=True),
        Question("pv", _("HP"), [str(old.hp)], required=True),
        listing(
            "arma", _("Weapon in hand, and mastered"), WeaponEntry, (old.weapon,) if old.weapon else (), 1
        ),
        listing("tracos", _("Traits"), TraitEntry, traits, MAX_LISTED),
        listing("poderes", _("Powers"), PowerEntry, old.powers, MAX_LISTED),
    ]
    return [question for question in questions if question.choices != {}]


async def _save(ctx: Context, sheet: int | None, answers: forms.Answers) -> Reply:
    options: dict[str, Any] = forms.options_from(SheetEntry, answers)
    weapon = options.get("arma") or "-"
    if sheet is None:
        return await characters.create(ctx, options | {"especialista": weapon})
    old = (await characters.by_id(ctx, sheet)).entry
    if weapon != "-" and key(weapon) != key(old.weapon or ""):
        options["especialista"] = ", ".join([weapon, *(name for name in old.mastered if name != old.weapon)])
    return await characters.edit(ctx, old.name, options)

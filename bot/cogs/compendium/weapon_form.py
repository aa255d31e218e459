"""Making and changing a weapon in a form, from `/arma listar`."""

from dataclasses import replace

import discord

from bot.cogs.compendium import editing, listing, references
from bot.i18n import _, number
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.forms import Question
from bot.interactions.request import Request
from bot.markup import plain
from bot.models.entries import CLEARED
from bot.models.records import Campaign
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
from bot.ui import words
from bot.ui.components import Payload, button
from bot.ui.pickers import picker
from bot.ui.reply import Reply, Row
from rules import DamageType, Group

_KINDS = {
    group.value if kind is DamageType.PHYSICAL else f"{group} {kind}": (group, kind)
    for kind in DamageType
    for group in Group
}
"""Each (group, damage type) pair, by its value in the select. They share one: a form has only five fields."""


class WeaponForm(Payload, verb="weapon-form"):
    campaign: int
    weapon: int | None = None
    """The weapon's name, from `code_of`, or None to create a weapon."""
    shown: str = ""
    """The `forms.checksums` of the fields as shown. Empty for a new weapon."""


class ChooseWeaponButton(Payload, verb="edit-weapon"):
    campaign: int


def _labels() -> dict[str, str]:
    return {
        "nome": _("Name"),
        "grupo": _("Group and type of damage"),
        "tipo": _("Type of damage"),
        "dano": _("Damage per success"),
        "alcance": _("Range in metres"),
        "bonus_dano": _("Damage bonus"),
    }


def controls(campaign: Campaign) -> Row:
    """The buttons that an admin gets under the list of weapons."""
    return [
        button(_("New"), WeaponForm(campaign.id)),
        button(_("Edit"), ChooseWeaponButton(campaign.id)),
    ]


async def choose(request: Request, press: ChooseWeaponButton) -> Reply:
    weapons = await request.read(_weapons, press.campaign)
    if not weapons:
        raise Problem(_("This campaign has no weapons yet. Tap **New**."))
    return picker(
        plain(await request.read(_titled, _("Edit which weapon?"))),
        [(w.name, WeaponForm(press.campaign, references.code_of(w.name))) for w in weapons],
    )


async def ask(request: Request, press: WeaponForm) -> discord.ui.Modal:
    weapons = await request.read(_weapons, press.campaign)
    old = references.choose(press.weapon, weapons) if press.weapon else None
    labels, optional = _labels(), _("Leave it blank to use the group's default.")
    questions = [
        Question("nome", labels["nome"], [old.name] if old else [], required=True),
        Question(
            "grupo",
            labels["grupo"],
            [value for value, kind in _KINDS.items() if old and kind == (old.group, old.damage_type)],
            {value: _label(*kind) for value, kind in _KINDS.items()},
            required=True,
        ),
        Question("dano", labels["dano"], [str(old.damage)] if old else [], hint=optional),
        Question(
            "alcance",
            labels["alcance"],
            [number(old.range, 4, grouped=False)] if old else [],
            hint=optional,
        ),
        Question("bonus_dano", labels["bonus_dano"], [str(old.bonus)] if old else []),
    ]
    if old:
        press = replace(press, shown=forms.checksums(questions))
    title = await request.read(_titled, old.name if old else _("New weapon"))
    return forms.form_of(title, press, questions, request.interaction.message, _labels)


async def _titled(ctx: Context, title: str) -> str:
    return await listing.titled(ctx, await ctx.campaign(), title)


def _label(group: Group, kind: DamageType) -> str:
    return words.term(group) + (f" · {_('magical')}" if kind is DamageType.MAGICAL else "")


def _with_kind_split(answers: forms.Answers, shown: str) -> forms.Answers:
    """Split the combined `grupo` answer into `grupo` and `tipo`, without whichever is unchanged."""
    if "grupo" not in answers:
        return answers
    was = next((kind for value, kind in _KINDS.items() if not forms.changed({"grupo": [value]}, shown)), ())
    picked = zip(("grupo", "tipo"), _KINDS[answers["grupo"][0]], strict=True)
    rest = {alias: answer for alias, answer in answers.items() if alias != "grupo"}
    return rest | {alias: value for alias, value in picked if value not in was}


async def save(request: Request, press: WeaponForm, **answers: str | list[str]) -> Reply:
    changed = forms.changed(answers, press.shown)
    return await forms.keeping(
        changed, press, request.write(_save, press, changed), request.interaction.message, _labels
    )


async def _save(ctx: Context, press: WeaponForm, answers: forms.Answers) -> Reply:
    weapons = await _weapons(ctx, press.campaign)
    options = forms.options_from(WeaponEntry, _with_kind_split(answers, press.shown))
    if press.weapon is None:
        return await editing.create(ctx, WeaponEntry, options)
    old = references.choose(press.weapon, weapons)
    options = {alias: CLEARED if value is None else value for alias, value in options.items()}
    return await editing.edit(ctx, WeaponEntry, old.name, options)


async def _weapons(ctx: Context, campaign_id: int) -> list[WeaponEntry]:
    campaign = await ctx.administered()
    if campaign.id != campaign_id:
        raise Problem(_("That is no longer in this channel's campaign. Use the command to choose again."))
    return (await ctx.compendium(campaign)).weapons.listed()

"""The text of a sheet's card: the name, HP and weapon, then headed groups for the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.compendium.descriptions.powers import power_facts
from bot.cogs.compendium.descriptions.traits import trait_facts
from bot.cogs.sheets import views
from bot.i18n import _
from bot.markup import bold, joined, plain
from bot.models.compendium import Compendium
from bot.models.records import StoredSheet
from bot.models.secrecy import Viewer
from bot.ui import words
from rules.changes.strike import training
from rules.model.character import CharacterState
from rules.model.dice import pool
from rules.model.powers import DamageType, shown
from rules.model.sheets import UNARMED, Sheet, Weapon

LONGEST_BAG = 300
ONE_SCREEN = 600
"""About how many characters of a card fit a phone's screen, above its buttons."""


class _Ability(NamedTuple):
    name: str
    effects: str = ""
    description: str = ""


def attack_dice(sheet: Sheet, weapon: Weapon) -> int:
    """How many dice a character's training gives them with a weapon."""
    return pool(training(sheet, weapon).mode)


def lines(
    stored: StoredSheet, compendium: Compendium, viewer: Viewer, campaign: str, *, folded: bool
) -> list[str]:
    """Write a sheet as `viewer` may see it. `campaign` is the name to show under the character's, if any.

    A `folded` card leaves out the descriptions of the Traits and powers whose effects it states.
    """
    state, whole = stored.state, compendium.with_bag(compendium.character(stored.entry), stored.state.bag)
    sheet, bag = viewer.sheet(whole, stored.owner), viewer.bag(state.bag, stored.owner, compendium)
    is_trusted = viewer.is_admin or viewer.user == stored.owner
    tags = [*[_("companion")] * stored.is_companion, *[_("away")] * stored.is_away]
    tags += [plain(campaign)] if campaign else []
    items = joined((words.item(item.name, item.amount) for item in bag), LONGEST_BAG)
    return [
        f"### {bold(sheet.name)}",
        *(["-# " + " · ".join(tags)] if tags else []),
        *_health(whole, state),
        *_weapons(whole, has_numbers=is_trusted or not _is_secret(whole.weapon, compendium)),
        *_group(_("Traits"), [_item(*trait, folded) for trait in _traits(sheet, compendium)]),
        *_group(_("Powers"), [_item(*power, folded) for power in _powers(sheet, state)]),
        *_group(_("Bag"), [items] if items else []),
        *_group(_("Notes"), [plain(stored.entry.notes)] if stored.entry.notes else []),
    ]


def _health(sheet: Sheet, state: CharacterState) -> Iterator[str]:
    facts = [f"{words.bar(state.hp, state.max_hp)} **{words.hit_points(state.hp, state.max_hp)}**"]
    facts += [*views.death_label(state), words.actions(sheet.total_actions)]
    facts += [_("resistance {amount}", amount=sheet.resistance)] if sheet.resistance else []
    yield " · ".join(facts)
    if state.temporary:
        yield "-# " + _("Temporary maximum. After the fight, {hp} again.", hp=state.own_max_hp)
    yield from views.conditions(state)


def _is_secret(weapon: Weapon | None, compendium: Compendium) -> bool:
    entry = compendium.weapons.get(weapon.name) if weapon and not weapon.is_own else None
    return bool(entry and entry.is_secret)


def _numbers(weapon: Weapon) -> Iterator[str]:
    if weapon.damage_type is DamageType.MAGICAL:
        yield _("{points} magic damage", points=weapon.damage)
    else:
        yield _("{points} damage", points=weapon.damage)
    yield words.metres(weapon.range)
    if weapon.bonus:
        yield _("{bonus} damage", bonus=words.signed(weapon.bonus))


def _weapons(sheet: Sheet, *, has_numbers: bool) -> Iterator[str]:
    weapon = sheet.weapon or UNARMED
    facts = [f"{bold(words.weapon_name(weapon))} **{attack_dice(sheet, weapon)}d6**"]
    facts += _numbers(weapon) if has_numbers else []
    facts += [_("{bonus} damage with any weapon", bonus=words.signed(sheet.bonus))] if sheet.bonus else []
    yield " · ".join(facts)
    if sheet.mastered == (weapon,):
        skills = [_("Mastered"), *views.training(replace(sheet, mastered=()))]
    else:
        skills = views.training(sheet)
    if skills:
        yield "-# " + " · ".join(skills)


def _traits(sheet: Sheet, compendium: Compendium) -> Iterator[_Ability]:
    for trait in sheet.traits:
        entry = compendium.traits.get(trait.name)
        yield _Ability(trait.name, "; ".join(trait_facts(trait)), entry.description if entry else "")
    yield from map(_Ability, sheet.labels)


def _powers(sheet: Sheet, state: CharacterState) -> Iterator[_Ability]:
    for power in shown(sheet.powers, state):
        yield _Ability(words.power_name(power, state), " · ".join(power_facts(power)), power.description)


def _item(name: str, effects: str, description: str, folded: bool) -> str:
    """A Trait or a power: its name, with its effects and then its description in small print."""
    described = f"*{plain(description)}*" if description and not (folded and effects) else ""
    return bold(name) + "".join(f"\n-# {small}" for small in (effects, described) if small)


def _group(title: str, items: Sequence[str]) -> list[str]:
    return [f"### {title}", *items] if items else []

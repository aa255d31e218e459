"""Options that name weapons, groups and traits, resolved to the campaign's own names."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.cogs.combat import actors
from bot.i18n import _
from bot.interactions.lookup import find_all
from bot.models.compendium import Compendium
from bot.models.entries import CLEARED, CreatureEntry, SheetEntry
from bot.problem import Problem
from bot.ui.markup import bold
from rules.names import N, key
from rules.sheets import Group, Weapon

NOTHING = {"-", "nada", "nenhum", "nenhuma", "none"}
"""What empties an option, since Discord sends no empty text."""


class _Spelling(NamedTuple):
    name: str
    group: Group


_GROUPS = {
    Group.LIGHT: ("leve", "leves", "armas leves", "light"),
    Group.HEAVY: ("pesada", "pesadas", "armas pesadas", "heavy"),
    Group.RANGED: ("distancia", "à distância", "armas à distância", "ranged"),
}


def of_sheet(
    options: dict[str, Any], compendium: Compendium, *, gm: bool, old: SheetEntry | None = None
) -> dict[str, Any]:
    """Unless the options say otherwise, mastered weapons bring their groups and the first goes in hand."""
    own = [compendium.weapon(name) for name in (old.weapon, *old.mastered)] if old else []
    weapons = actors.usable(compendium, own, gm=gm)
    resolved = options | _common(options, compendium, weapons, old)
    if typed := options.get("especialista"):
        mastered = _listed(typed, weapons)
        for weapon in mastered:
            if weapon.group is None:
                raise Problem(
                    _(
                        "Nobody can master {weapon}. Choose a weapon from `/weapon list`.",
                        weapon=bold(weapon.name),
                    )
                )
        resolved["especialista"] = [weapon.name for weapon in mastered]
        groups = [*(old.proficient if old else ()), *(weapon.group for weapon in mastered)]
        resolved["proficiente"] = list(dict.fromkeys(groups))
        if mastered and options.get("arma") is None and not (old and old.weapon in resolved["especialista"]):
            resolved["arma"] = mastered[0].name
    if typed := options.get("proficiente"):
        resolved["proficiente"] = _groups(typed)
    return resolved


def of_creature(
    options: dict[str, Any], compendium: Compendium, old: CreatureEntry | None = None
) -> dict[str, Any]:
    weapons = actors.usable(compendium, [compendium.weapon(old.weapon)] if old else [], gm=True)
    return options | _common(options, compendium, weapons, old)


def _common(
    options: dict[str, Any],
    compendium: Compendium,
    weapons: list[Weapon],
    old: SheetEntry | CreatureEntry | None,
) -> dict[str, Any]:
    resolved: dict[str, Any] = {}
    if typed := options.get("arma"):
        resolved["arma"] = CLEARED if _is_nothing(typed, weapons) else actors.weapon(typed, weapons).name
    if typed := options.get("tracos"):
        kept = [
            trait
            for name in (old.traits if old else ())
            if (trait := compendium.traits.retired.get(key(name)))
        ]
        resolved["tracos"] = [trait.name for trait in _listed(typed, [*compendium.traits.listed(), *kept])]
    return resolved


def _groups(typed: str) -> list[Group]:
    aliases = {key(name): group.value for group, names in _GROUPS.items() for name in names}
    usual = ",".join(aliases.get(key(part), part) for part in typed.split(","))
    return [found.group for found in _listed(usual, [_Spelling(group.value, group) for group in Group])]


def _is_nothing(typed: str, things: Sequence[N]) -> bool:
    return key(typed) in NOTHING - {key(thing.name) for thing in things}


def _listed(typed: str, things: Sequence[N]) -> list[N]:
    return [] if _is_nothing(typed, things) else find_all(typed, things)

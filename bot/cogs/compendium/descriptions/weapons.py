"""A weapon in words."""

from collections.abc import Iterator

from bot.i18n import _
from bot.ui import words
from rules import DamageType, Weapon


def weapon_facts(weapon: Weapon) -> Iterator[str]:
    yield words.term(weapon.group) if weapon.group else _("in no group")
    if weapon.damage_type is DamageType.MAGICAL:
        yield _("{damage} magic damage per success", damage=weapon.damage)
    else:
        yield _("{damage} damage per success", damage=weapon.damage)
    yield words.metres(weapon.range)
    if weapon.bonus:
        yield _("{bonus} damage", bonus=words.signed(weapon.bonus))
    if weapon.no_draw:
        yield _("no need to draw")

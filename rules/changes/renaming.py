"""Giving a weapon its new name in a fight, after the campaign renamed it. Its numbers there stay."""

from dataclasses import replace

from rules.model.fight import Combatant, Fight
from rules.model.names import key
from rules.model.sheets import Weapon


def with_weapon_renamed(fight: Fight, old: str, new: str) -> Fight:
    def renamed(weapon: Weapon) -> Weapon:
        return replace(weapon, name=new) if key(weapon.name) == key(old) and not weapon.is_own else weapon

    def armed(c: Combatant) -> Combatant:
        sheet = replace(
            c.sheet,
            weapon=c.sheet.weapon and renamed(c.sheet.weapon),
            mastered=tuple(map(renamed, c.sheet.mastered)),
            proficient_weapons=tuple(map(renamed, c.sheet.proficient_weapons)),
        )
        return c.but(sheet=sheet, weapon=c.weapon and renamed(c.weapon))

    return fight.but(
        combatants=tuple(map(armed, fight.combatants)),
        hidden=tuple(map(armed, fight.hidden)),
        renamed_weapons=(*fight.renamed_weapons, (old, new)),
    )


def with_later_names(snapshot: Fight, current: Fight) -> Fight:
    """An undo's snapshot, with the weapons renamed that were renamed after it was taken."""
    for old, new in current.renamed_weapons[len(snapshot.renamed_weapons) :]:
        snapshot = with_weapon_renamed(snapshot, old, new)
    return snapshot

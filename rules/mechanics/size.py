"""The limit on a fight's size. Each combatant has its own sheet and bag, and each step stores them all."""

from rules.model import limits
from rules.model.fight import Combatant, Fight
from rules.model.items import Bag
from rules.model.refusals import Reason, Refused
from rules.model.sheets import Sheet
from rules.model.value import cached_by_identity

_BYTES_OF_AN_ITEM = 18
_BYTES_OF_NUMBERS = 80
"""The estimated size of a weapon, Trait, power or condition, apart from its text."""


def require_capacity(fight: Fight, sheet: Sheet, count: int = 1, bag: Bag = ()) -> None:
    """Refuse `count` combatants with a large sheet and bag if they would pass `limits.FIGHT_BYTES`."""
    each = _bytes_with(sheet, bag)
    if each <= limits.SMALL_SHEET_BYTES:
        return
    used = sum(_bytes_with(c.sheet, c.bag) for c in (*fight.combatants, *fight.hidden, *fight.departed))
    room = max(0, limits.FIGHT_BYTES - used) // each
    if count > room:
        raise Refused(Reason.FIGHT_TOO_LARGE, who=sheet.name, count=room)


def with_capacity(fight: Fight, changed: Combatant) -> Fight:
    """The fight with one combatant replaced. Refuses one whose sheet and bag have grown past what fits."""
    old = fight[changed.id]
    if _bytes_with(changed.sheet, changed.bag) > _bytes_with(old.sheet, old.bag):
        require_capacity(fight.put(old.but(sheet=Sheet(""), bag=())), changed.sheet, bag=changed.bag)
    return fight.put(changed)


def _bytes_with(sheet: Sheet, bag: Bag) -> int:
    return bytes_of(sheet) + sum(_BYTES_OF_AN_ITEM + len(item.name.encode(errors="replace")) for item in bag)


@cached_by_identity
def bytes_of(sheet: Sheet) -> int:
    """An estimate of the sheet's stored size."""
    weapons = [
        (weapon.name,) for weapon in (sheet.weapon, *sheet.mastered, *sheet.proficient_weapons) if weapon
    ]
    texts = [
        *weapons,
        *((label,) for label in sheet.labels),
        *((trait.name, *trait.tests, *trait.when) for trait in sheet.traits),
        *((power.name, power.description, *power.removes) for power in sheet.powers),
        *((power.condition.name,) for power in sheet.powers if power.condition),
    ]
    return sum(_BYTES_OF_NUMBERS + len(" ".join(text).encode(errors="replace")) for text in texts)

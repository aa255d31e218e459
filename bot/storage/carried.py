"""Keeping a fight's combatants up to date with the powers and weapons that their bags unlock."""

from bot.storage.entries import Library
from rules.mechanics import bags
from rules.model.fight import Combatant, Fight
from rules.model.items import Bag


async def updated(
    library: Library, campaign: int, before: Fight, after: Fight, *, always: bool = False
) -> Fight:
    """Return `after` with each combatant's powers and weapon in hand matching their bag.

    Unless `always` is set, it looks only at those whose kinds of item, or sheet, differ from `before`.
    """
    earlier = {c.id: c for c in (*before.combatants, *before.hidden) if c.bag}
    everyone = (*after.combatants, *after.hidden)
    due = [c for c in everyone if (c.bag or c.id in earlier) and (always or _differs(earlier.get(c.id), c))]
    if not due:
        return after
    compendium, new = await library.compendium(campaign), {}
    for c in due:
        if old := earlier.get(c.id):
            c = bags.without_lost_weapon(c, compendium.weapons_in(old.bag), compendium.weapons_in(c.bag))
        new[c.id] = c.but(sheet=compendium.with_bag(c.sheet, c.bag))
    return after.but(
        combatants=tuple(new.get(c.id, c) for c in after.combatants),
        hidden=tuple(new.get(c.id, c) for c in after.hidden),
    )


def _differs(old: Combatant | None, c: Combatant) -> bool:
    if old is None or old.sheet is not c.sheet:
        return True
    return old.bag is not c.bag and _kinds(old.bag) != _kinds(c.bag)


def _kinds(bag: Bag) -> set[tuple[str, bool]]:
    return {(item.name, item.granted) for item in bag}

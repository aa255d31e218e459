"""Keeping a fight's combatants up to date with the powers and weapons that their bags unlock."""

from dataclasses import replace

from bot.models.compendium import Compendium
from bot.storage.entries import EntryCache
from rules.mechanics import bags
from rules.model.fight import Combatant, Fight
from rules.model.items import Bag
from rules.model.sheets import Sheet


async def updated(
    entry_cache: EntryCache, campaign: int, before: Fight, after: Fight, *, always: bool = False
) -> Fight:
    """Return `after` with each combatant's powers and weapon in hand matching their bag.

    Unless `always` is set, it looks only at those whose kinds of item, or sheet, differ from `before`.
    """
    earlier = {c.id: c for c in (*before.combatants, *before.hidden) if c.bag}
    everyone = (*after.combatants, *after.hidden)
    due = [c for c in everyone if (c.bag or c.id in earlier) and (always or _differs(earlier.get(c.id), c))]
    if not due:
        return after
    compendium, new = await entry_cache.compendium(campaign), {}
    for c in due:
        old = earlier.get(c.id)
        c = c.but(sheet=_without_lapsed(c, old.bag if old else (), compendium))
        if old:
            c = bags.without_lost_weapon(c, compendium.weapons_in(old.bag), compendium.weapons_in(c.bag))
        new[c.id] = c.but(sheet=compendium.with_bag(c.sheet, c.bag))
    return after.but(
        combatants=tuple(new.get(c.id, c) for c in after.combatants),
        hidden=tuple(new.get(c.id, c) for c in after.hidden),
    )


def _without_lapsed(c: Combatant, earlier: Bag, compendium: Compendium) -> Sheet:
    """A combatant's sheet without any potion that had run out, and whose new item no longer unlocks it.

    Its power has been removed or made secret since, and anyone may create an item that unlocks nothing.
    """
    refilled = ((p, p.item_in(c.bag)) for p in c.sheet.powers if p.carried and not p.item_in(earlier))
    lapsed = [power for power, item in refilled if item and not compendium.powers.unlocked_by(item)]
    return replace(c.sheet, powers=tuple(p for p in c.sheet.powers if p not in lapsed)) if lapsed else c.sheet


def _differs(old: Combatant | None, c: Combatant) -> bool:
    if old is None or old.sheet is not c.sheet:
        return True
    return old.bag is not c.bag and _kinds(old.bag) != _kinds(c.bag)


def _kinds(bag: Bag) -> set[tuple[str, bool]]:
    return {(item.name, item.granted) for item in bag}

"""Renaming a weapon, and every reference to it. Open fights keep its numbers."""

from dataclasses import replace
from typing import Any

from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold
from bot.models.compendium import E
from bot.models.creatures import CreatureEntry
from bot.models.records import Campaign
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
from bot.storage import characters, encounters, entries, fights, orders, sheets
from rules import Attack, Draw, Group
from rules.changes.renaming import with_weapon_renamed
from rules.engine import Action
from rules.mechanics import bags
from rules.model import plurals
from rules.model.items import Bag
from rules.model.names import key


async def rename_weapon(ctx: Context, campaign: Campaign, old: WeaponEntry, name: str) -> None:
    """Delete the weapon `old` and point every reference to it at `name`. The caller stores the new one."""
    weapons = await ctx.shelf(campaign, WeaponEntry)
    # A group's name in a sheet's `proficiente` would be read as that whole group.
    if name in list(Group) or (key(name) != key(old.name) and weapons.get(name)):
        raise Problem(_("{name} already names a weapon or a group. Choose another name.", name=bold(name)))
    await entries.remove(ctx.db, campaign.id, [old])
    creatures = await ctx.shelf(campaign, CreatureEntry)
    for retired, held in ((False, creatures.live), (True, creatures.retired)):
        changed = [new for entry in held.values() if (new := _with_renamed_weapon(entry, old.name, name))]
        await entries.put(ctx.db, campaign.id, changed, retired=retired)
    everyone = await sheets.of_campaign(ctx.db, campaign.id)
    rewritten = {
        sheet.id: entry for sheet in everyone if (entry := _with_renamed_weapon(sheet.entry, old.name, name))
    }
    await sheets.rewrite_all(ctx.db, rewritten)
    for stored in await fights.open_in(ctx.db, campaign.id):
        fight = with_weapon_renamed(stored.fight, old.name, name)
        ctx.command.fights[stored.id] = fights.rewrite(ctx.db, stored, fight)
        for who, left in stored.orders.items():
            actions = tuple(_with_renamed_order(order, old, name) for order in left.actions)
            await orders.put(ctx.db, stored.id, who, replace(left, actions=actions))
    states = [(s, s.state.but(bag=_with_renamed_item(s.state.bag, old, name))) for s in everyone]
    await characters.write(ctx.command, [characters.Update.of(sheet, state) for sheet, state in states])
    await encounters.rename_weapon(ctx.db, campaign.id, old.name, name)


def _with_renamed_weapon(entry: E, old: str, new: str) -> E | None:
    """A copy of `entry` with the weapon `old` renamed to `new`, or None if it does not use that weapon."""
    update: dict[str, Any] = {}
    for field, kind, name in entry.references():
        if kind is WeaponEntry and key(name) == key(old):
            held = update.get(field.attribute, getattr(entry, field.attribute))
            update[field.attribute] = tuple(new if n is name else n for n in held) if field.many else new
    return entry.model_copy(update=update) if update else None


def _with_renamed_item(bag: Bag, old: WeaponEntry, new: str) -> Bag:
    """Rename the bag item that grants the secret weapon `old`. Other items are free text and are kept."""
    items = tuple(it._replace(name=new) if it.granted and plurals.named(it.name, [old]) else it for it in bag)
    return bag if items == bag else bags.merged(items)


def _with_renamed_order(order: Action, old: WeaponEntry, new: str) -> Action:
    if isinstance(order, Attack | Draw) and order.weapon and order.weapon.is_same(old.weapon()):
        return replace(order, weapon=replace(order.weapon, name=new))
    return order

"""Admins' changes to a campaign's weapons, creatures and traits."""

from collections.abc import Sequence
from typing import Any

from bot.cogs.compendium import references
from bot.cogs.sheets import characters
from bot.cogs.sheets import views as view
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import find
from bot.models.compendium import BUILT_IN, Compendium, uses
from bot.models.entries import MAX_ENTRIES, CreatureEntry, Entry, SheetEntry, TraitEntry, WeaponEntry
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import campaigns, entries, sheets
from bot.ui.components import Verb, leaf
from bot.ui.markup import bold, listed, paginate
from bot.ui.reply import EMBED_TEXT, Reply
from rules.names import key

LISTS: tuple[type[Entry], ...] = (WeaponEntry, CreatureEntry, TraitEntry, SheetEntry)
"""A list's button holds its place here."""


async def create(ctx: Context, kind: type[Entry], options: dict[str, Any]) -> Reply:
    campaign = await ctx.administered()
    compendium = await ctx.compendium(campaign)
    entry = kind.from_options(
        references.of_creature(options, compendium) if kind is CreatureEntry else options
    )
    _refuse_built_in(kind, entry.name)
    if key(entry.name) in compendium.shelf(kind).live:
        raise Problem(
            _("{name} already exists. Change it with `edit`, or choose another name.", name=bold(entry.name))
        )
    require_room(compendium, kind, [entry])
    await entries.put(ctx.db, campaign.id, [entry])
    return Reply(_("Created: {entry}", entry=view.describe(entry)), private=True)


async def edit(ctx: Context, kind: type[Entry], options: dict[str, Any]) -> Reply:
    campaign, compendium, old = await _named(ctx, kind, options["nome"])
    options = options | {"nome": None}
    entry = old.edited(
        references.of_creature(options, compendium, old) if isinstance(old, CreatureEntry) else options
    )
    await entries.put(ctx.db, campaign.id, [entry])
    return Reply(_("Saved: {entry}", entry=view.describe(entry)), private=True)


async def remove(ctx: Context, kind: type[Entry], name: str) -> Reply:
    """What a sheet or a creature uses is retired, not deleted, so that they keep working."""
    campaign, compendium, entry = await _named(ctx, kind, name)
    users: list[SheetEntry | CreatureEntry] = [s.entry for s in await sheets.of_campaign(ctx.db, campaign.id)]
    users += compendium.creatures.listed()
    forgotten = [
        old for old in compendium.shelf(kind).retired.values() if not any(uses(user, old) for user in users)
    ]
    await entries.remove(ctx.db, campaign.id, [entry, *forgotten])
    text = _("Removed: {entry}", entry=view.describe(entry))
    if keepers := [user.name for user in users if uses(user, entry)]:
        await entries.put(ctx.db, campaign.id, [entry], retired=True)
        text += "\n" + _(
            "Those who use it keep it: {names}. Nobody else can pick it.", names=listed(keepers, 6)
        )
    return Reply(text, private=True)


async def listing(ctx: Context, kind: type[Entry], page: int = 0, campaign_id: int | None = None) -> Reply:
    """`campaign_id` is the campaign whose list a button turns."""
    known = await campaigns.of_guild(ctx.db, ctx.caller.guild) if campaign_id else []
    campaign = next((c for c in known if c.id == campaign_id), None) or await ctx.campaign()
    pages = await (characters.pages(ctx, campaign) if kind is SheetEntry else _pages(ctx, campaign, kind))
    title = (_("Weapons"), _("Bestiary"), _("Traits"), _("Sheets"))[LISTS.index(kind)]
    return leaf(title, pages, page, Verb.LIST, campaign.id, LISTS.index(kind))


def require_room(compendium: Compendium, kind: type[Entry], added: Sequence[Entry]) -> None:
    if len(compendium.shelf(kind).live.keys() | {key(entry.name) for entry in added}) > MAX_ENTRIES:
        raise Problem(_("A campaign holds {most} entries of each kind. Remove some first.", most=MAX_ENTRIES))


async def _pages(ctx: Context, campaign: Campaign, kind: type[Entry]) -> list[str]:
    admin = ctx.caller.administers(campaign)
    lines = [
        view.describe(entry) if admin or kind is not CreatureEntry else bold(entry.name)
        for entry in (await ctx.compendium(campaign)).shelf(kind).listed()
        if admin or not (isinstance(entry, WeaponEntry) and entry.gm_only)
    ]
    lines += map(view.built_in, BUILT_IN.values() if kind is WeaponEntry else ())
    return paginate(lines, EMBED_TEXT // 2)


async def _named(ctx: Context, kind: type[Entry], name: str) -> tuple[Campaign, Compendium, Entry]:
    campaign = await ctx.administered()
    _refuse_built_in(kind, name)
    compendium = await ctx.compendium(campaign)
    return campaign, compendium, find(name, compendium.shelf(kind).listed())


def _refuse_built_in(kind: type[Entry], name: str) -> None:
    if kind is WeaponEntry and key(name) in BUILT_IN:
        raise Problem(
            _(
                "{name} always exists, and cannot be changed. Create a weapon with another name.",
                name=bold(name),
            )
        )

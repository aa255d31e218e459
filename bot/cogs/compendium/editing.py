"""Admins' changes to a campaign's entries."""

from collections.abc import Sequence
from typing import Any

from bot.cogs.compendium import references
from bot.cogs.compendium.listing import describe
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import find
from bot.models.compendium import Compendium
from bot.models.entries import MAX_ENTRIES, Entry
from bot.models.kinds import KINDS
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import entries, sheets
from bot.ui.markup import bold, listed
from bot.ui.reply import Reply
from rules.names import key


async def create(ctx: Context, kind: type[Entry], options: dict[str, Any]) -> Reply:
    campaign = await ctx.administered()
    compendium = await ctx.compendium(campaign)
    entry = kind.from_options(references.resolved(kind, options, compendium))
    _refuse_built_in(kind, entry.name)
    if key(entry.name) in compendium.shelf(kind).live:
        raise Problem(
            _("{name} already exists. Change it with `edit`, or choose another name.", name=bold(entry.name))
        )
    require_room(compendium, kind, [entry])
    await entries.put(ctx.db, campaign.id, [entry])
    return Reply(_("Created: {entry}", entry=describe(entry, compendium)), private=True)


async def edit(ctx: Context, kind: type[Entry], name: str, options: dict[str, Any]) -> Reply:
    campaign, compendium, old = await _named(ctx, kind, name)
    entry = old.edited(references.resolved(kind, options, compendium, old))
    await entries.put(ctx.db, campaign.id, [entry])
    return Reply(_("Saved: {entry}", entry=describe(entry, compendium)), private=True)


async def remove(ctx: Context, kind: type[Entry], name: str) -> Reply:
    """What a sheet or a creature uses is retired, not deleted, so that they keep working."""
    campaign, compendium, entry = await _named(ctx, kind, name)
    users: list[Entry] = [s.entry for s in await sheets.of_campaign(ctx.db, campaign.id)]
    users += [user for model in KINDS for user in compendium.shelf(model).listed()]
    forgotten = [
        old for old in compendium.shelf(kind).retired.values() if not any(user.uses(old) for user in users)
    ]
    await entries.remove(ctx.db, campaign.id, [entry, *forgotten])
    text = _("Removed: {entry}", entry=describe(entry, compendium))
    if keepers := [user.name for user in users if user.uses(entry)]:
        await entries.put(ctx.db, campaign.id, [entry], retired=True)
        text += "\n" + _(
            "Those who use it keep it: {names}. Nobody else can pick it.", names=listed(keepers, 6)
        )
    return Reply(text, private=True)


def require_room(compendium: Compendium, kind: type[Entry], added: Sequence[Entry]) -> None:
    if len(compendium.shelf(kind).live.keys() | {key(entry.name) for entry in added}) > MAX_ENTRIES:
        raise Problem(_("A campaign holds {most} entries of each kind. Remove some first.", most=MAX_ENTRIES))


async def _named(ctx: Context, kind: type[Entry], name: str) -> tuple[Campaign, Compendium, Entry]:
    campaign = await ctx.administered()
    _refuse_built_in(kind, name)
    compendium = await ctx.compendium(campaign)
    return campaign, compendium, find(name, compendium.shelf(kind).listed())


def _refuse_built_in(kind: type[Entry], name: str) -> None:
    if key(name) in kind.built_in:
        raise Problem(
            _(
                "{name} always exists, and cannot be changed. Create a weapon with another name.",
                name=bold(name),
            )
        )

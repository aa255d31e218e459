"""Creating, editing and removing a campaign's entries, which only admins may do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cogs.compendium import changes, portraits, references, renaming, takeover
from bot.cogs.compendium.descriptions.entries import warnings_about
from bot.cogs.compendium.listing import describe, shown_name
from bot.field_names import in_form
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.markup import bold, listed, plain
from bot.models.compendium import Compendium
from bot.models.encounters import EncounterEntry
from bot.models.entries import MAX_ENTRIES, Entry
from bot.models.kinds import BY_CODE, TABULAR
from bot.models.powers import PowerEntry
from bot.models.records import Campaign
from bot.models.traits import TraitEntry
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
from bot.storage import characters, encounters, entries, fights, pictures, sheets
from bot.ui.components import Payload
from bot.ui.paging import card
from bot.ui.pickers import confirm_deletion
from bot.ui.reply import Pressed, Reply
from rules.model.names import key


async def create(ctx: Context, kind: type[Entry], options: dict[str, Any]) -> Reply:
    campaign = await ctx.administered()
    compendium = await ctx.compendium(campaign, kind)
    entry = kind.from_options(references.resolved(kind, options, compendium))
    _refuse_built_in(kind, entry.name)
    if key(entry.name) in compendium.shelf(kind).live:
        if in_form():
            raise Problem(_("{name} already exists. Choose another name.", name=bold(entry.name)))
        raise Problem(
            _("{name} already exists. Change it with `edit`, or choose another name.", name=bold(entry.name))
        )
    require_room(compendium, kind, [entry])
    await store(ctx, campaign, [entry])
    lines = [_("Created: {entry}", entry=describe(entry, compendium)), *_warnings(entry, compendium)]
    lines[:0] = await _campaign_line(ctx, campaign)
    return portraits.add_to_card(card(lines, private=True), entry)


async def edit(ctx: Context, kind: type[Entry], name: str, options: dict[str, Any]) -> Reply:
    campaign, old = await _named(ctx, kind, name)
    compendium = await ctx.compendium(campaign)
    entry = old.edited(references.resolved(kind, options, compendium, old))
    if isinstance(old, WeaponEntry) and entry.name != old.name:
        _refuse_built_in(kind, entry.name)
        if entry.is_secret:
            await takeover.require_no_clash(ctx, campaign, old.name, entry.name)
        await renaming.rename_weapon(ctx, campaign, old, entry.name)
    await store(ctx, campaign, [entry])
    lines = [
        *await _campaign_line(ctx, campaign),
        _("Saved: {entry}", entry=describe(entry, compendium)),
        *changes.edit_report(old, entry),
        *_warnings(entry, compendium),
    ]
    timing = changes.timing(await fights.count_open(ctx.db, campaign.id))
    return portraits.add_to_card(card(lines, timing, private=True), entry)


async def store(ctx: Context, campaign: Campaign, batch: Sequence[Entry]) -> None:
    """Save entries of one kind, and update the characters whose sheets, maximum HP or items they change."""
    await entries.put(ctx.db, campaign.id, batch)
    await takeover.take_over(ctx, campaign, batch)
    if batch and isinstance(batch[0], TraitEntry):
        await characters.follow_maximums(ctx.command, campaign.id)
    elif batch and isinstance(batch[0], PowerEntry):
        await characters.follow_powers(ctx.command, campaign.id)


class RemoveEntryButton(Payload, verb="remove-entry"):
    campaign: int
    code: str
    name: int
    """The entry's name as a number, from `code_of`."""


async def confirm_removal(request: Request, press: RemoveEntryButton) -> Reply:
    async def work(ctx: Context) -> Reply:
        campaign, kind = await ctx.administered(), BY_CODE[press.code]
        references.require_campaign(campaign, press.campaign)
        return await remove(ctx, kind, (await references.load(ctx, campaign, kind, press.name)).name)

    return await request.write(work)


async def remove(ctx: Context, kind: type[Entry], name: str) -> Reply:
    """Remove an entry, asking for confirmation first if `name` is not its whole name.

    An entry that is still in use is retired instead, so that whatever uses it keeps working.
    """
    campaign, entry = await _named(ctx, kind, name)
    if key(name) != key(entry.name):
        return confirm_deletion(
            entry.name, RemoveEntryButton(campaign.id, kind.kind.code, references.code_of(entry.name))
        )
    compendium = await ctx.compendium(campaign)
    uses = await _uses(ctx, campaign, kind) if kind.kind.retired else []
    used = set[str]().union(*(names for _user, names in uses))
    retired = (await ctx.shelf(campaign, kind)).retired if kind.kind.retired else {}
    await entries.remove(
        ctx.db, campaign.id, [entry, *(retired[name] for name in retired if name not in used)]
    )
    if kind is EncounterEntry:
        await encounters.take_replaced(ctx.db, campaign.id, entry.name)
    lines = [*await _campaign_line(ctx, campaign), _("Removed: {entry}", entry=describe(entry, compendium))]
    if keepers := [user for user, names in uses if key(entry.name) in names]:
        if len(used & retired.keys()) >= MAX_ENTRIES:
            raise Problem(
                _(
                    "{most} removed entries of this kind are still in use, which is the limit. "
                    "Take this one off whoever uses it first.",
                    most=MAX_ENTRIES,
                )
            )
        await entries.put(ctx.db, campaign.id, [entry], retired=True)
        lines.append(
            _("Those who use it keep it: {names}. Nobody else can pick it.", names=listed(keepers, 6))
        )
    await pictures.sweep(ctx.db, campaign.id)
    return replace(card(lines, private=True), pressed=Pressed.REPLACED)


async def _uses(ctx: Context, campaign: Campaign, kind: type[Entry]) -> list[tuple[str, set[str]]]:
    """List each possible user (sheet, entry or encounter) by name, with the keys it uses of `kind`."""
    everyone = await sheets.of_campaign(ctx.db, campaign.id)
    users: list[Entry] = [s.entry for s in everyone]
    for other in TABULAR:
        if any(field.column.refers_to is kind for field in other.fields()):
            shelf = await ctx.shelf(campaign, other)
            users += [*shelf.live.values(), *shelf.retired.values()]
    uses = [
        (user.name, {key(name) for _field, of, name in user.references() if of is kind}) for user in users
    ]
    if kind in (WeaponEntry, PowerEntry):
        compendium = await ctx.compendium(campaign)
        for sheet, (_name, used) in zip(everyone, uses, strict=False):
            bag = sheet.state.bag
            unlocked = (
                compendium.weapons_in(bag) if kind is WeaponEntry else map(compendium.powers.unlocked_by, bag)
            )
            used.update(key(entry.name) for entry in unlocked if entry)
    return [*uses, *(await encounters.uses(ctx.db, campaign.id, kind)).items()]


def require_room(compendium: Compendium, kind: type[Entry], added: Sequence[Entry]) -> None:
    require_count(len(compendium.shelf(kind).live.keys() | {key(entry.name) for entry in added}))


def require_count(count: int) -> None:
    """Refuse a change that would leave a campaign with `count` entries of one kind, if that is too many."""
    if count > MAX_ENTRIES:
        raise Problem(_("A campaign holds {most} entries of each kind. Remove some first.", most=MAX_ENTRIES))


async def _named(ctx: Context, kind: type[Entry], name: str) -> tuple[Campaign, Entry]:
    campaign = await ctx.administered()
    _refuse_built_in(kind, name)
    return campaign, await references.load(ctx, campaign, kind, name)


def _refuse_built_in(kind: type[Entry], name: str) -> None:
    if key(name) in kind.built_in:
        raise Problem(
            _(
                "{name} is a built-in weapon, and cannot be changed. Create one with another name.",
                name=bold(name),
            )
        )


async def _campaign_line(ctx: Context, campaign: Campaign) -> list[str]:
    name = await shown_name(ctx, campaign)
    return [f"-# {plain(name)}"] if name else []


def _warnings(entry: Entry, compendium: Compendium) -> list[str]:
    return [f"⚠️ {warning}" for warning in warnings_about(entry, compendium)]

"""Creating, editing, choosing, listing and deleting players' sheets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.cogs.compendium import changes, references
from bot.cogs.compendium.listing import ListButton
from bot.cogs.sheets import edit_records, party, potions, screen, undoing, updates, views
from bot.i18n import _, option_name
from bot.interactions.context import Context
from bot.interactions.lookup import find
from bot.models.compendium import Compendium
from bot.models.entries import MAX_ENTRIES, given
from bot.models.journal import Heading, Occasion
from bot.models.records import Campaign, StoredSheet
from bot.models.sheets import SheetEntry
from bot.problem import Problem
from bot.storage import pictures, sheets
from bot.storage.characters import Update, follow_maximums
from bot.ui import words
from bot.ui.components import MOST_ROWS, Payload, button
from bot.ui.field_names import in_form
from bot.ui.markup import bold, joined
from bot.ui.paging import page_of
from bot.ui.pickers import confirm_deletion
from bot.ui.reply import Reply
from rules.mechanics import bags
from rules.mechanics.bags import Parcel
from rules.model.names import key, matches

QUOTA = 25
"""How many sheets a player who is not an admin may make in a campaign."""


class DeleteSheetButton(Payload, verb="delete-sheet"):
    sheet: int


async def chosen(
    ctx: Context, campaign: Campaign, name: str | None, *, any_owner: bool = False
) -> StoredSheet | None:
    """Find the sheet called `name` or, if that is None, the caller's current sheet, if any.

    Someone else's sheet is refused, unless the caller is an admin or `any_owner` is set.
    """
    everyone = await sheets.of_campaign(ctx.db, campaign.id)
    if name is None:
        return party.current_of(ctx.caller.user, everyone)
    own = [sheet for sheet in everyone if sheet.owner == ctx.caller.user]
    if any_owner or ctx.caller.administers(campaign):
        return find(name, everyone)
    exact = [sheet for sheet in everyone if key(sheet.name) == key(name)]
    found = exact[0] if exact else find(name, own if matches(name, own) else everyone)
    if found.owner != ctx.caller.user:
        raise Problem(
            _("{name} is someone else's sheet. Use your own, or ask an admin.", name=bold(found.name))
        )
    return found


def require_room(ctx: Context, campaign: Campaign, existing: Sequence[StoredSheet]) -> None:
    if len(existing) >= MAX_ENTRIES:
        raise Problem(_("A campaign holds {most} sheets. Make room with `/sheet delete`.", most=MAX_ENTRIES))
    if sum(sheet.owner == ctx.caller.user for sheet in existing) >= QUOTA and not ctx.caller.administers(
        campaign
    ):
        raise Problem(
            _("A player has up to {most} sheets in a campaign. Make room with `/sheet delete`.", most=QUOTA)
        )


async def create(ctx: Context, options: dict[str, Any], *, companion: bool = False) -> Reply:
    campaign = await ctx.campaign()
    compendium, existing = await ctx.compendium(campaign), await sheets.of_campaign(ctx.db, campaign.id)
    require_room(ctx, campaign, existing)
    if companion:
        party.require_room_for_companion(ctx.caller.user, existing)
    entry = SheetEntry.from_options(_resolved(options, compendium, gm=ctx.caller.administers(campaign)))
    _require_free_name(entry, existing)
    entry, added = potions.split(entry, (), (), compendium)
    bag = bags.changed(entry.name, (), added)
    stored = await sheets.create(ctx.db, campaign.id, ctx.caller.user, entry, companion=companion, bag=bag)
    note = (
        _("Companion created. It rolls initiative when you do, and you play it.")
        if companion
        else _("Sheet created. It is now your current sheet.")
    )
    return await screen.full_card(ctx, campaign, stored, note)


async def edit(
    ctx: Context,
    name: str | None,
    options: dict[str, Any],
    *,
    companion: bool | None = None,
    away: bool | None = None,
) -> Reply:
    """Change a sheet, and offer to update it in its open fights. A flag that is None stays as it is."""
    campaign, stored = await required(ctx, name)
    compendium = await ctx.compendium(campaign)
    admin = ctx.caller.administers(campaign)
    entry = stored.entry.edited(_resolved(options, compendium, stored.entry, gm=admin))
    others = [s for s in await sheets.of_campaign(ctx.db, campaign.id) if s.id != stored.id]
    _require_free_name(entry, others)
    entry, added = potions.split(entry, stored.entry.powers, stored.state.bag, compendium)
    if added:
        await _add_potions(ctx, campaign, stored, added)
    await sheets.rewrite(ctx.db, campaign.id, stored.id, entry)
    await edit_records.record(ctx, campaign, stored, entry)
    if compendium.max_hp(entry) != stored.state.own_max_hp:
        await follow_maximums(ctx.command, campaign.id, stored.id)
    was, now = (screen.as_seen(version, compendium, admin=admin) for version in (stored.entry, entry))
    beside = potions.note(added)
    if companion is not None and companion != stored.is_companion:
        beside += await _set_companion(ctx, campaign, stored, others, companion=companion)
    if away is not None and away != stored.is_away:
        await sheets.set_away(ctx.db, [stored.id], away)
        beside.append(
            f"✏️ `{option_name('ausente')}`: {changes.format_value(not away)} → {changes.format_value(away)}"
        )
    notes = [_("Sheet saved."), *(changes.edit_report(was, now) if was != now or not beside else ()), *beside]
    dropped = [name for name in (*was.traits, *was.powers) if name not in (*now.traits, *now.powers)]
    if dropped and not in_form():
        notes.append(
            _(
                "The new list replaces the old one, so these were removed: {names}. To keep them, include "
                "them in the list.",
                names=joined(dropped),
            )
        )
    offer = await updates.offer(ctx, stored.id, compendium.character(entry))
    notes.append(offer.text or changes.timing(0))
    (edited,) = await sheets.listed(ctx.db, [stored.id])
    reply = await screen.full_card(ctx, campaign, edited, "\n".join(notes))
    reply.rows = [*offer.rows, *reply.rows][:MOST_ROWS]
    return undoing.offered(ctx, campaign, reply)


async def _add_potions(
    ctx: Context, campaign: Campaign, stored: StoredSheet, added: Sequence[Parcel]
) -> None:
    """Put the potions that an edit named in the bag. During the sheet's open fights, only an admin may."""
    if stored.is_fighting and not ctx.caller.administers(campaign):
        raise Problem(
            _(
                "{item} is an item, and {who} is in the open fight in {channel}. Ask its GM for one, or add "
                "it after the fight.",
                item=bold(added[0].name),
                who=bold(stored.name),
                channel=f"<#{stored.fights[0].channel}>",
            )
        )
    state = stored.state.but(bag=bags.changed(stored.name, stored.state.bag, added))
    await ctx.write_states(campaign, [Update.of(stored, state)], Heading(Occasion.BAG, is_harmless=True))


async def _set_companion(
    ctx: Context, campaign: Campaign, stored: StoredSheet, others: Sequence[StoredSheet], *, companion: bool
) -> list[str]:
    """Make a sheet a companion, or an ordinary sheet again. Return the lines that report the change."""
    if companion:
        party.require_room_for_companion(stored.owner, others)
    await sheets.set_companion(ctx.db, stored.id, companion)
    lines = [
        f"✏️ `{option_name('companheiro')}`: "
        f"{changes.format_value(not companion)} → {changes.format_value(companion)}"
    ]
    if current := await party.ensure_current(ctx.db, campaign.id, stored.owner):
        lines.append(_("The current sheet is now {name}.", name=bold(current.name)))
    return lines


async def show(ctx: Context, name: str | None) -> Reply:
    if name is None and await chosen(ctx, await ctx.campaign(), None) is None:
        text = _("You have no sheet in this campaign. Tap **New**, or just roll `/initiative`.")
        return Reply(text, rows=[[button(_("New"), views.SheetForm(), lit=True)]], private=True)
    campaign, stored = await required(ctx, name, any_owner=True)
    return await screen.full_card(ctx, campaign, stored)


async def use(ctx: Context, name: str) -> Reply:
    campaign = await ctx.campaign()
    stored = find(
        name, (s for s in await sheets.of_campaign(ctx.db, campaign.id) if s.owner == ctx.caller.user)
    )
    if stored.is_companion:
        raise Problem(
            _(
                "{name} is a companion, so it cannot be your current sheet. Name it in the `who` option, "
                "or turn `companion` off with `/sheet edit`.",
                name=bold(stored.name),
            )
        )
    await sheets.make_current(ctx.db, campaign.id, stored)
    return await screen.full_card(ctx, campaign, stored, _("This is now your current sheet."))


async def switch(ctx: Context, sheet: int) -> Reply:
    """Show another of the caller's sheets in place. Unless it is a companion, it becomes the current one."""
    stored = await by_id(ctx, sheet)
    return replace(await (show if stored.is_companion else use)(ctx, stored.name), in_place=True)


async def by_id(ctx: Context, sheet: int) -> StoredSheet:
    """The sheet with this id, if it is in the channel's campaign and the caller may change it."""
    campaign = await ctx.campaign()
    found = [s for s in await sheets.of_campaign(ctx.db, campaign.id) if s.id == sheet]
    if not found:
        raise Problem(_("That is no longer in this channel's campaign. Use the command to choose again."))
    return (await required(ctx, found[0].name))[1]


async def remove_by_id(ctx: Context, sheet: int) -> Reply:
    return replace(await remove(ctx, (await by_id(ctx, sheet)).name), in_place=True)


async def remove(ctx: Context, name: str) -> Reply:
    campaign, stored = await required(ctx, name)
    if key(name) != key(stored.name):
        return confirm_deletion(stored.name, DeleteSheetButton(stored.id))
    await sheets.remove(ctx.db, stored.id)
    await pictures.sweep(ctx.db, campaign.id)
    await party.ensure_current(ctx.db, campaign.id, stored.owner)
    note = _("Sheet deleted. Here are its numbers, in case you want to make it again.")
    return screen.text_card(ctx, campaign, await ctx.compendium(campaign), stored, note)


async def list_page(ctx: Context, campaign: Campaign, page: int) -> Reply:
    """A page of the campaign's sheets, with the caller's first."""
    user = ctx.caller.user
    lines = []
    for s in sorted(
        await sheets.of_campaign(ctx.db, campaign.id), key=lambda s: (s.owner != user, key(s.name))
    ):
        current = f" · ⭐ {_('current')}" if s.is_current and s.owner == user else ""
        companion = f" · 🐾 {_('companion')}" if s.is_companion else ""
        lines.append(
            f"{bold(s.name)} · {words.hit_points(s.state.hp, s.state.max_hp)}{' ☠️' * s.state.dead} · "
            f"<@{s.owner}>{current}{companion}"
        )
    return page_of(_("Sheets"), lines, page, partial(ListButton, campaign.id, "sheet"))


async def required(
    ctx: Context, name: str | None, *, any_owner: bool = False
) -> tuple[Campaign, StoredSheet]:
    campaign = await ctx.campaign()
    stored = await chosen(ctx, campaign, name, any_owner=any_owner)
    if stored is None:
        raise Problem(
            _(
                "You have no sheet in this campaign. Make one with `/sheet create`, "
                "or just roll `/initiative`."
            )
        )
    return campaign, stored


def _resolved(
    options: dict[str, Any], compendium: Compendium, old: SheetEntry | None = None, *, gm: bool
) -> dict[str, Any]:
    """Resolve the names typed in a sheet's options, and fill in the defaults that mastery implies.

    Unless the options say otherwise, a mastered weapon's group becomes proficient, and the first mastered
    weapon goes in hand if none of them is there already.
    """
    options = references.resolved(SheetEntry, options, compendium, old, gm=gm)
    if (mastered := options.get("especialista")) is None:
        return options
    groups = list(old.proficient if old else ())
    for name in mastered:
        if (weapon := compendium.weapons.get(name)) is None:
            raise Problem(
                _("Nobody can master {weapon}. Choose a weapon from `/weapon list`.", weapon=bold(name))
            )
        groups.append(weapon.group)
    in_hand = mastered[0] if mastered and not (old and old.weapon in mastered) else None
    return {"proficiente": list(dict.fromkeys(groups)), "arma": in_hand} | given(options)


def _require_free_name(entry: SheetEntry, others: Sequence[StoredSheet]) -> None:
    if any(key(other.name) == key(entry.name) for other in others):
        if in_form():
            raise Problem(
                _(
                    "This campaign already has a sheet called {name}. Choose another name.",
                    name=bold(entry.name),
                )
            )
        raise Problem(
            _(
                "This campaign already has a sheet called {name}. Choose another name or, if it is yours, "
                "use `/sheet edit`.",
                name=bold(entry.name),
            )
        )

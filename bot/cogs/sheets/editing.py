"""Creating and editing a sheet, and reporting what changed."""

from collections.abc import Iterator, Sequence

from bot.cogs.compendium import changes
from bot.cogs.sheets import (
    card,
    characters,
    edit_records,
    fields,
    party,
    potions,
    presence,
    screen,
    undoing,
    updates,
)
from bot.cogs.sheets.fields import Edit
from bot.cogs.sheets.name_lists import is_signed
from bot.field_names import field_name, in_form
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold, joined
from bot.models.compendium import Compendium
from bot.models.journal import Heading, Occasion
from bot.models.records import Campaign, StoredSheet
from bot.models.sheets import SheetEntry
from bot.problem import Problem
from bot.storage import sheets
from bot.storage.characters import Update, follow_maximums
from bot.ui import words
from bot.ui.components import MOST_ROWS
from bot.ui.reply import Reply
from rules.mechanics import bags
from rules.mechanics.bags import Parcel
from rules.model.names import key


async def create(ctx: Context, asked: Edit) -> Reply:
    campaign, user, companion = await ctx.campaign(), ctx.caller.user, bool(asked.companion)
    compendium, existing = await ctx.compendium(campaign), await sheets.of_campaign(ctx.db, campaign.id)
    characters.require_room(ctx, campaign, existing)
    if companion:
        party.require_room_for_companion(user, existing)
    blank = SheetEntry.from_options({"nome": asked.options["nome"]})
    _require_free_name(blank, existing)
    entry = fields.applied(blank, asked, compendium, admin=ctx.caller.administers(campaign))
    entry, added = potions.split(entry, (), (), compendium)
    bag = bags.changed(entry.name, (), added)
    stored = await sheets.create(ctx.db, campaign.id, user, entry, companion=companion, bag=bag)
    if companion:
        notes = [_("Companion created. It rolls initiative when you do, and you play it.")]
    else:
        notes = [_("Sheet created. It is now your current sheet.")]
        if before := party.current_of(user, existing):
            notes.append(_("{name} is kept: **Switch sheets** goes back to it.", name=bold(before.name)))
    return await screen.full_card(ctx, campaign, stored, "\n".join(notes))


async def edit(ctx: Context, name: str | None, asked: Edit) -> Reply:
    """Change a sheet, and offer to update it in its open fights."""
    campaign, stored = await characters.required(ctx, name, any_owner=asked.only_marks_absence)
    if not (stored.owner == ctx.caller.user or ctx.caller.administers(campaign)):
        return await presence.mark(ctx, campaign, stored, is_away=bool(asked.away))
    compendium, admin = await ctx.compendium(campaign), ctx.caller.administers(campaign)
    entry = fields.applied(stored.entry, asked, compendium, admin=admin)
    others = [s for s in await sheets.of_campaign(ctx.db, campaign.id) if s.id != stored.id]
    _require_free_name(entry, others)
    entry, added = potions.split(entry, stored.entry.powers, stored.state.bag, compendium)
    if added:
        await _add_potions(ctx, campaign, stored, added)
    await sheets.rewrite(ctx.db, campaign.id, stored.id, entry)
    await edit_records.record(ctx, campaign, stored, entry)
    if compendium.max_hp(entry) != stored.state.own_max_hp:
        await follow_maximums(ctx.command, campaign.id, stored.id)
    was, now = (compendium.as_reported(version, admin=admin) for version in (stored.entry, entry))
    beside = [*_regrouped(stored.entry, entry), *potions.note(added)]
    if asked.companion not in (None, stored.is_companion):
        beside += await _switch_companion(ctx, campaign, stored, others)
    if asked.away not in (None, stored.is_away):
        await sheets.set_away(ctx.db, [stored.id], not stored.is_away)
        beside.append(_switched("ausente", stored.is_away))
    notes = [_("Sheet saved."), *(changes.edit_report(was, now) if was != now or not beside else ()), *beside]
    notes += _advice(asked, was, now, entry, compendium)
    offer = await updates.offer(ctx, stored.id, compendium.character(entry))
    notes.append(offer.text or changes.timing(0))
    (edited,) = await sheets.listed(ctx.db, [stored.id])
    reply = await screen.full_card(ctx, campaign, edited, "\n".join(notes))
    reply.rows = [*offer.rows, *reply.rows][:MOST_ROWS]
    return undoing.offered(ctx, campaign, reply)


def _regrouped(old: SheetEntry, new: SheetEntry) -> Iterator[str]:
    """A line for each own weapon whose group an edit changed."""
    for own in new.own_weapons:
        if (before := old.own_weapon(own.name)) and before.group is not own.group:
            yield f"✏️ {bold(own.name)}: {words.term(before.group)} → {words.term(own.group)}"


def _advice(
    asked: Edit, was: SheetEntry, now: SheetEntry, entry: SheetEntry, compendium: Compendium
) -> Iterator[str]:
    """Point out what an edit did that its author may not expect. `was` and `now` are as they see them."""
    typed_hp = asked.options.get("pv")
    if typed_hp and typed_hp != now.hp:
        yield _(
            "The maximum is the {typed} that you typed, {added} from Traits.",
            typed=typed_hp,
            added=words.signed(now.hp - typed_hp),
        )
    lists = {"tracos": (was.traits, now.traits), "poderes": (was.powers, now.powers)}
    replaced = [pair for option, pair in lists.items() if not is_signed(asked.options.get(option) or "")]
    if (dropped := [name for old, new in replaced for name in old if name not in new]) and not in_form():
        yield _(
            "The new list replaces the old one, so these were removed: {names}. To only add to a list, start "
            "each item with `+`.",
            names=joined(dropped),
        )
    sheet = compendium.character(entry)
    weapon = sheet.weapon
    if was.weapon != now.weapon and weapon and weapon.group and weapon not in sheet.mastered:
        yield _(
            "{weapon} is not mastered, so it attacks with {dice}d6. To master it, tap **Weapons**.",
            weapon=bold(weapon.name),
            dice=card.attack_dice(sheet, weapon),
        )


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


async def _switch_companion(
    ctx: Context, campaign: Campaign, stored: StoredSheet, others: Sequence[StoredSheet]
) -> list[str]:
    """Make a sheet a companion, or a companion an ordinary sheet. Return the lines that report it."""
    if not stored.is_companion:
        party.require_room_for_companion(stored.owner, others)
    await sheets.set_companion(ctx.db, stored.id, not stored.is_companion)
    lines = [_switched("companheiro", stored.is_companion)]
    if current := await party.ensure_current(ctx.db, campaign.id, stored.owner):
        lines.append(_("The current sheet is now {name}.", name=bold(current.name)))
    return lines


def _switched(option: str, was: bool) -> str:
    return f"✏️ {field_name(option)}: {changes.format_value(was)} → {changes.format_value(not was)}"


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

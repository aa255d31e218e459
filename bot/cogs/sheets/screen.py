"""A sheet as a private card. It is its owner's home screen, with buttons for what they can do."""

from bot.cogs.compendium import portraits
from bot.cogs.sheets import views
from bot.cogs.sheets.bag_view import BagButton, bag_line
from bot.cogs.sheets.diary import diary_button
from bot.cogs.sheets.roll_form import SheetTestButton
from bot.i18n import _, pgettext
from bot.interactions.context import Context
from bot.models.compendium import Compendium
from bot.models.records import Campaign, StoredSheet
from bot.models.sheets import SheetEntry
from bot.storage import sheets
from bot.ui.components import Button, Payload, button, in_rows
from bot.ui.markup import bold, plain
from bot.ui.paging import card
from bot.ui.pickers import MOST_OPTIONS, selects
from bot.ui.reply import Reply, Row


class SheetPowersButton(Payload, verb="sheet-powers"):
    """Lists what a sheet can use. The `powers` feature handles it."""

    sheet: int


class SheetSaveButton(Payload, verb="sheet-save"):
    """Rolls a dying character's Test against death. The `combat` feature handles it."""

    sheet: int


class RestButton(Payload, verb="rest"):
    sheet: int


class SwitchSheetButton(Payload, verb="switch-sheet"):
    sheet: int


async def full_card(ctx: Context, campaign: Campaign, stored: StoredSheet, note: str = "") -> Reply:
    """Build a sheet's card, with its portrait and the buttons that the caller may use."""
    compendium = await ctx.compendium(campaign)
    reply = portraits.add_to_card(text_card(ctx, campaign, compendium, stored, note), stored.entry)
    is_own, admin = stored.owner == ctx.caller.user, ctx.caller.administers(campaign)
    offered = _controls(campaign, compendium, stored, admin=admin) if is_own or admin else []
    reply.rows = in_rows([*offered, diary_button(campaign, stored.id), button(_("New"), views.SheetForm())])
    if is_own:
        reply.rows += await _other_sheets(ctx, campaign, stored)
    return reply


def text_card(
    ctx: Context, campaign: Campaign, compendium: Compendium, stored: StoredSheet, note: str
) -> Reply:
    """Build a sheet's card with text only: no portrait and no buttons."""
    sheet, state = compendium.character(stored.entry), stored.state
    sheet, viewer = compendium.with_bag(sheet, state.bag), ctx.sheet_viewer(campaign)
    companion = [f"🐾 {_('companion')}"] if stored.is_companion else []
    lines = [" · ".join([f"📋 {bold(sheet.name)}", *companion, *views.death_label(state)])]
    lines += views.sheet(sheet, state.hp, sheet.weapon, state.max_hp)
    lines += views.conditions(state)
    lines += views.traits_and_powers(viewer.sheet(sheet, stored.owner), state, compendium)
    lines += bag_line(viewer.bag(state.bag, stored.owner, compendium))
    lines += [f"📝 {plain(stored.entry.notes)}"] if stored.entry.notes else []
    return card(lines, note, private=True)


def as_seen(entry: SheetEntry, compendium: Compendium, *, admin: bool) -> SheetEntry:
    """A sheet without its secret Traits, unless the viewer is an admin."""
    seen = (
        name
        for name in entry.traits
        if admin or not ((trait := compendium.traits.get(name)) and trait.is_secret)
    )
    return entry.model_copy(update={"traits": tuple(seen)})


def _controls(
    campaign: Campaign, compendium: Compendium, stored: StoredSheet, *, admin: bool
) -> list[Button]:
    sheet = stored.id
    offered = [
        button(pgettext("button", "Test"), SheetTestButton(sheet)),
        button(pgettext("button", "Use"), SheetPowersButton(sheet)),
        button(_("Bag"), BagButton(sheet)),
        button(_("Save Test"), SheetSaveButton(sheet), lit=True)
        if stored.state.dying and campaign.preferences.death_tests and not stored.is_fighting
        else button(_("Rest"), RestButton(sheet)),
        button(_("Edit"), views.SheetForm(sheet)),
    ]
    held = as_seen(stored.entry, compendium, admin=admin).traits
    if len({*held, *(trait.name for trait in compendium.traits.visible(gm=admin))}) > MOST_OPTIONS:
        offered.append(button(_("Traits"), views.TraitsForm(sheet)))
    return offered


async def _other_sheets(ctx: Context, campaign: Campaign, stored: StoredSheet) -> list[Row]:
    """A select of the owner's other sheets, if there are any."""
    others = [
        (f"{'🐾 ' * sheet.is_companion}{sheet.name}", SwitchSheetButton(sheet.id))
        for sheet in await sheets.of_campaign(ctx.db, campaign.id)
        if sheet.owner == stored.owner and sheet.id != stored.id
    ]
    return selects(others[:MOST_OPTIONS], _("Switch sheets"))

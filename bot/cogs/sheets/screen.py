"""A sheet as a private card. It is its owner's home screen, with buttons for what they can do."""

from collections.abc import Callable
from functools import partial

from bot.cogs.compendium import portraits
from bot.cogs.compendium.listing import shown_name
from bot.cogs.sheets import card, rights
from bot.cogs.sheets.bag_view import BagButton
from bot.cogs.sheets.buttons import ListForm, OpenFormButton, Page, WeaponListsButton
from bot.cogs.sheets.diary import diary_button
from bot.cogs.sheets.form_lists import Lists, whole_list
from bot.cogs.sheets.roll_form import SheetTestButton
from bot.i18n import _, pgettext
from bot.interactions.context import Context
from bot.models.records import Campaign, StoredSheet
from bot.storage import sheets
from bot.ui import paging
from bot.ui.components import Button, Payload, button, in_rows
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


class UnfoldSheetButton(Payload, verb="sheet-unfold"):
    """Shows a sheet again, with the descriptions that its card left out."""

    sheet: int


async def full_card(
    ctx: Context, campaign: Campaign, stored: StoredSheet, note: str = "", *, unfolded: bool = False
) -> Reply:
    """Build a sheet's card, with its portrait and the buttons that the caller may use.

    Unless it is `unfolded`, a card too long for one screen keeps its descriptions behind a button.
    """
    write = await _writer(ctx, campaign, stored)
    whole = write(folded=False)
    lines = whole if unfolded or sum(map(len, whole)) <= card.ONE_SCREEN else write(folded=True)
    reply = portraits.add_to_card(_under(note, lines), stored.entry)
    is_own, admin, sheet = stored.owner == ctx.caller.user, ctx.caller.administers(campaign), stored.id
    first = [diary_button(campaign, sheet)]
    second = [button(_("Read all"), UnfoldSheetButton(sheet))] * (lines != whole)
    second.append(button(_("New"), OpenFormButton()))
    if rights.may_play(ctx, campaign, stored):
        rows: list[Row] = [[*_moves(sheet), *first], [*_recovery(campaign, stored, is_own=is_own), *second]]
    else:
        rows = [[*first, *second]]
    if is_own or admin:
        rows += in_rows(_edits(Lists(stored.entry, await ctx.compendium(campaign), admin), sheet))
    reply.rows = [*rows, *(await _other_sheets(ctx, campaign, stored) if is_own else [])]
    return reply


async def text_card(ctx: Context, campaign: Campaign, stored: StoredSheet, note: str) -> Reply:
    """Build a sheet's whole card with text only: no portrait and no buttons."""
    return _under(note, (await _writer(ctx, campaign, stored))(folded=False))


def _under(note: str, lines: list[str]) -> Reply:
    """A sheet's lines, with any note above its name: below, it would read as part of the last group."""
    return paging.card([*note.splitlines(), *lines], private=True)


async def _writer(ctx: Context, campaign: Campaign, stored: StoredSheet) -> Callable[..., list[str]]:
    """`card.lines` for this sheet and the caller, which lacks only `folded`."""
    compendium, name = await ctx.compendium(campaign), await shown_name(ctx, campaign)
    return partial(card.lines, stored, compendium, ctx.sheet_viewer(campaign), name)


def _moves(sheet: int) -> list[Button]:
    return [
        button(pgettext("button", "Test"), SheetTestButton(sheet)),
        button(pgettext("button", "Use"), SheetPowersButton(sheet)),
        button(_("Bag"), BagButton(sheet)),
    ]


def _recovery(campaign: Campaign, stored: StoredSheet, *, is_own: bool) -> list[Button]:
    """A dying character's Test, or a rest. In a fight only the owner gets **Rest**, which offers to leave."""
    if stored.state.dying and campaign.preferences.death_tests and not stored.is_fighting:
        return [button(_("Save Test"), SheetSaveButton(stored.id), lit=True)]
    return [button(_("Rest"), RestButton(stored.id))] if is_own or not stored.is_fighting else []


def _edits(lists: Lists, sheet: int) -> list[Button]:
    """The buttons of the three forms, and one for each list that is too long for them."""
    long = {
        "proficiente": WeaponListsButton(sheet),
        "tracos": ListForm(sheet, field="tracos"),
        "poderes": ListForm(sheet, field="poderes"),
    }
    return [
        button(_("Edit"), OpenFormButton(sheet)),
        button(_("Weapons"), OpenFormButton(sheet, Page.WEAPONS)),
        button(_("Details"), OpenFormButton(sheet, Page.DETAILS)),
        *(button(whole_list(of), payload) for of, payload in long.items() if lists.is_long(of)),
    ]


async def _other_sheets(ctx: Context, campaign: Campaign, stored: StoredSheet) -> list[Row]:
    """A select of the owner's other sheets, if there are any."""
    others = [
        (f"{'🐾 ' * sheet.is_companion}{sheet.name}", SwitchSheetButton(sheet.id))
        for sheet in await sheets.of_owner(ctx.db, campaign.id, stored.owner)
        if sheet.id != stored.id
    ]
    return selects(others[:MOST_OPTIONS], _("Switch sheets"))

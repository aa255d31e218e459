"""Finding, showing, choosing, listing and deleting players' sheets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cogs.compendium.listing import ListButton, titled
from bot.cogs.sheets import party, rights, screen
from bot.cogs.sheets.buttons import OpenFormButton
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import find
from bot.markup import bold, plain
from bot.models.entries import MAX_ENTRIES
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from bot.storage import pictures, sheets
from bot.ui import words
from bot.ui.components import Payload, button
from bot.ui.paging import page_of
from bot.ui.pickers import confirm_deletion
from bot.ui.reply import Pressed, Reply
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
    if name is None:
        return party.current_of(ctx.caller.user, await sheets.of_owner(ctx.db, campaign.id, ctx.caller.user))
    everyone = await sheets.of_campaign(ctx.db, campaign.id)
    own = [sheet for sheet in everyone if sheet.owner == ctx.caller.user]
    if any_owner or ctx.caller.administers(campaign):
        return find(name, everyone)
    exact = [sheet for sheet in everyone if key(sheet.name) == key(name)]
    found = exact[0] if exact else find(name, own if matches(name, own) else everyone)
    if found.owner != ctx.caller.user:
        raise _someone_elses(found)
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


async def show(ctx: Context, name: str | None) -> Reply:
    if name is None and await chosen(ctx, await ctx.campaign(), None) is None:
        text = _("You have no sheet in this campaign. Tap **New**, or just roll `/initiative`.")
        return Reply(text, rows=[[button(_("New"), OpenFormButton(), lit=True)]], private=True)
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
    stored = await editable(ctx, sheet)
    return replace(await (show if stored.is_companion else use)(ctx, stored.name), pressed=Pressed.REPLACED)


async def unfold(ctx: Context, sheet: int) -> Reply:
    stored = await _of_campaign(ctx, sheet)
    return replace(
        await screen.full_card(ctx, await ctx.campaign(), stored, unfolded=True), pressed=Pressed.REPLACED
    )


async def _of_campaign(ctx: Context, sheet: int) -> StoredSheet:
    for found in await sheets.of_campaign(ctx.db, (await ctx.campaign()).id):
        if found.id == sheet:
            return found
    raise Problem(_("That is no longer in this channel's campaign. Use the command to choose again."))


async def by_id(ctx: Context, sheet: int) -> StoredSheet:
    """The sheet with this id, if it is in the channel's campaign and the caller owns or runs it."""
    campaign, found = await ctx.campaign(), await _of_campaign(ctx, sheet)
    if not rights.may_play(ctx, campaign, found):
        raise rights.not_run(found)
    return found


async def editable(ctx: Context, sheet: int) -> StoredSheet:
    """The sheet with this id, if it is in the channel's campaign and the caller owns it or is an admin."""
    found = await by_id(ctx, sheet)
    if found.owner != ctx.caller.user and not ctx.caller.administers(await ctx.campaign()):
        raise _someone_elses(found)
    return found


def _someone_elses(sheet: StoredSheet) -> Problem:
    return Problem(_("{name} is someone else's sheet. Use your own, or ask an admin.", name=bold(sheet.name)))


async def remove_by_id(ctx: Context, sheet: int) -> Reply:
    return replace(await remove(ctx, (await editable(ctx, sheet)).name), pressed=Pressed.REPLACED)


async def remove(ctx: Context, name: str) -> Reply:
    campaign, stored = await required(ctx, name)
    if key(name) != key(stored.name):
        return confirm_deletion(stored.name, DeleteSheetButton(stored.id))
    await sheets.remove(ctx.db, stored.id)
    await pictures.sweep(ctx.db, campaign.id)
    await party.ensure_current(ctx.db, campaign.id, stored.owner)
    note = _("Sheet deleted. Here are its numbers, in case you want to make it again.")
    return await screen.text_card(ctx, campaign, stored, note)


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
    title = plain(await titled(ctx, campaign, _("Sheets")))
    return page_of(title, lines, page, partial(ListButton, campaign.id, "sheet"))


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

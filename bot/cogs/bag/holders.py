"""Finding whose bag a command means, and showing it."""

from typing import NamedTuple

from bot.cogs.bag.buttons import ChangeBagButton, HandOverButton
from bot.cogs.combat.core import naming
from bot.cogs.sheets import characters, outside_fight, rights
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold, plain
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from bot.storage import sheets
from bot.ui import words
from bot.ui.components import button
from bot.ui.paging import card
from bot.ui.reply import EMBED_TEXT, Reply
from rules import Combatant
from rules.model.items import Bag


class Holder(NamedTuple):
    """The character whose bag a command means."""

    campaign: Campaign
    sheet: StoredSheet
    combatant: Combatant | None = None
    """The character in this channel's open fight, if they are in it."""


async def holder(ctx: Context, who: str | int | None) -> Holder:
    """Find a character by name or by sheet id, or else the caller's. One in the open fight is preferred."""
    if ctx.in_fight and (found := await _in_fight(ctx, who)):
        return found
    campaign = await ctx.campaign()
    if isinstance(who, int):
        sheet = next((s for s in await sheets.of_campaign(ctx.db, campaign.id) if s.id == who), None)
        if sheet is None:
            raise Problem(_("That is no longer in this channel's campaign. Use the command to choose again."))
    elif (sheet := await characters.chosen(ctx, campaign, who, any_owner=True)) is None:
        raise Problem(_("You have no sheet, and so no bag. Make one with `/sheet create`."))
    return (await _in_fight(ctx, sheet.id) if ctx.in_fight else None) or Holder(campaign, sheet)


async def _in_fight(ctx: Context, who: str | int | None) -> Holder | None:
    stored = ctx.open_fight()
    present = {c.origin.sheet: c for c in stored.fight.combatants if c.origin}
    if isinstance(who, str):
        named = naming.cast_of(stored.fight).exact(who)
        ids = [sheet for sheet, c in present.items() if c is named]
    elif who is None:
        ids = [sheet for sheet, c in present.items() if c.origin and c.origin.owner == ctx.caller.user]
    else:
        ids = [who] if who in present else []
    for sheet in sorted(await sheets.listed(ctx.db, ids), key=lambda sheet: sheet.state.dead):
        if who is not None or not sheet.is_companion:
            return Holder(stored.campaign, sheet, present[sheet.id])
    return None


async def changeable(ctx: Context, who: str | int | None) -> Holder:
    """Find a character as `holder` does, and refuse unless the caller may change their bag from here."""
    found = await holder(ctx, who)
    if not rights.may_play(ctx, found.campaign, found.sheet):
        raise rights.not_run(found.sheet)
    if found.combatant is None:
        outside_fight.require_idle([found.sheet])
    return found


async def several(ctx: Context, who: str | int | None, *, with_companions: bool) -> list[Holder]:
    """The characters of a list or a group, whom the caller must run. Empty if `who` is one name."""
    if not isinstance(who, str) or not await outside_fight.names_several(ctx, who):
        return []
    campaign, fighting = await ctx.campaign(), ctx.open_fight().fight.combatants if ctx.in_fight else ()
    present = {c.origin.sheet: c for c in fighting if c.origin}
    found = await outside_fight.named(
        ctx, who, lambda sheet: with_companions or not sheet.is_companion, as_gm=True
    )
    return [Holder(campaign, sheet, present.get(sheet.id)) for sheet in found]


async def contents(ctx: Context, of: Holder) -> Bag:
    """What a character carries, without the secret items that the caller may not see."""
    compendium = await ctx.compendium(of.campaign)
    return ctx.sheet_viewer(of.campaign).bag(of.sheet.state.bag, of.sheet.owner, compendium)


async def show(ctx: Context, who: str | int | None) -> Reply:
    if group := await several(ctx, who, with_companions=True):
        return card([await _in_a_line(ctx, each) for each in group], private=True)
    found = await holder(ctx, who)
    carried, powers = await contents(ctx, found), (await ctx.compendium(found.campaign)).powers
    lines = ["✨ " * bool(powers.unlocked_by(it)) + plain(words.item(it.name, it.amount)) for it in carried]
    title = "🎒 " + _("{who}'s bag", who=bold(found.sheet.name))
    reply = card([title, *(lines or [_("It is empty.")])], private=True, room=EMBED_TEXT - 100)
    if rights.may_play(ctx, found.campaign, found.sheet):
        give = [button(_("Give"), HandOverButton(found.sheet.id))] if carried else []
        reply.rows = [[button(_("Add or take out"), ChangeBagButton(found.sheet.id)), *give]]
    return reply


async def _in_a_line(ctx: Context, of: Holder) -> str:
    items = ", ".join(plain(words.item(item.name, item.amount)) for item in await contents(ctx, of))
    return f"{bold(of.sheet.name)}: {items or '—'}"

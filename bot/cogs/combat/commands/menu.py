"""The **More…** menu, and the buttons that only it has."""

from typing import Any

import discord

from bot.cogs.combat.core import actors, buttons
from bot.cogs.combat.gm import departing
from bot.cogs.combat.play import actions, initiative
from bot.cogs.combat.views import ability_form, status
from bot.cogs.combat.views.board import whole_board
from bot.cogs.combat.views.menu import menu
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.options import LONG_DESCRIPTION
from bot.interactions.request import Request
from bot.problem import Problem
from bot.storage import fights, sheets
from bot.ui.components import form
from bot.ui.map.attaching import with_map
from bot.ui.reply import EMBED_TEXT, Pressed, Reply
from rules import Combatant
from rules.model.names import key


async def more(request: Request, press: buttons.MoreButton) -> Reply:
    return await request.read(_menu)


async def _menu(ctx: Context) -> Reply:
    stored = ctx.open_fight()
    can_undo = await fights.can_undo(ctx.db, stored, None if ctx.is_gm else ctx.caller.user)
    usual = ctx.usual(c for c in stored.fight.combatants if c.player == ctx.caller.user)
    compendium = await ctx.compendium(stored.campaign)
    own = await sheets.of_owner(ctx.db, stored.campaign.id, ctx.caller.user)
    return menu(
        stored,
        ctx.viewer(),
        compendium,
        usual=usual,
        waiting=initiative.waiting(stored.fight, ctx.caller.user, own),
        can_undo=can_undo,
        outdated_sheet=await _outdated_sheet(ctx, usual),
    )


async def _outdated_sheet(ctx: Context, c: Combatant | None) -> int | None:
    """The id of the caller's sheet, if it lists a power that their combatant lacks."""
    if not (c and c.origin and c.origin.owner == ctx.caller.user):
        return None
    sheet, known = await sheets.by_id(ctx.db, c.origin.sheet), {key(power.name) for power in c.sheet.powers}
    return sheet.id if sheet and not known.issuperset(map(key, sheet.entry.powers)) else None


async def panel(request: Request, press: buttons.PanelButton) -> Reply:
    return await request.read(_panel)


async def _panel(ctx: Context) -> Reply:
    fight = ctx.open_fight().fight
    reply = Reply(
        embed=discord.Embed(description=whole_board(fight, EMBED_TEXT)),
        private=True,
        pressed=Pressed.REPLACED,
    )
    return with_map(reply, status.as_displayed(fight))


async def depart(request: Request, press: buttons.DepartButton) -> Reply:
    if press.departure is None:
        return await request.read(departing.ask)
    return await request.write(departing.depart, press.departure, press.who, press.listed)


async def ask_what(request: Request, press: buttons.DescribedActionButton) -> discord.ui.Modal:
    text = discord.ui.TextInput[Any](
        custom_id="text", style=discord.TextStyle.paragraph, max_length=LONG_DESCRIPTION
    )
    more = (
        await request.read(_ability_fields, press.actor) if isinstance(press, buttons.AbilityButton) else []
    )
    return form(_(press.title), press, discord.ui.Label(text=_("What do you do?"), component=text), *more)


async def _ability_fields(ctx: Context, actor: int | None) -> list[discord.ui.Item[Any]]:
    return ability_form.fields(ctx.open_fight().fight, actors.actor(ctx, actor))


async def described(
    request: Request,
    press: buttons.DescribedActionButton,
    text: str,
    tema: str | list[str] = "",
    alvo: str | list[str] = "",
) -> Reply:
    """Take the Action of a submitted form. Its topic and target may each be picked, typed or absent."""
    if not key(text):
        raise Problem(_("Say what you do, and try again."))
    if isinstance(press, buttons.AbilityButton):
        topic = tema if isinstance(tema, str) else "".join(tema)
        target = (alvo if isinstance(alvo, str) else int(alvo[0])) if alvo else None
        return await request.write(actions.ability, text, target, who=press.actor, topic=topic)
    return await request.write(actions.improvise, text, press.actor)

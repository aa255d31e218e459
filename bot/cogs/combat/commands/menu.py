"""The **More…** menu: every move that the newest message has no room for."""

from typing import Any, ClassVar

import discord

from bot.cogs.combat import actions, buttons
from bot.cogs.combat.views import moves
from bot.i18n import N_, _
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.interactions.router import on_press, on_submit
from bot.problem import Problem
from bot.ui.components import FightButton, button, form, in_rows
from bot.ui.pickers import question
from bot.ui.reply import Reply
from rules import Sheathe, limits
from rules.names import key


class SheatheButton(buttons.PlainActionButton, verb="sheathe"):
    action = Sheathe


class DescribedActionButton(FightButton):
    """It asks for words in a form, which has the same payload."""

    title: ClassVar[str]


class AbilityButton(DescribedActionButton, verb="ability"):
    title = N_("Ability Test")


class ImproviseButton(DescribedActionButton, verb="improvise"):
    title = N_("Other Action")


@on_press
async def more(request: Request, press: buttons.MoreButton) -> Reply:
    return await request.read(_menu)


async def _menu(ctx: Context) -> Reply:
    stored = ctx.open_fight()
    fight = stored.id
    offered = [
        button(_("Attack"), buttons.AttackButton(fight)),
        button(_("Move"), buttons.MoveButton(fight)),
        button(_("Distract"), buttons.DistractButton(fight)),
        button(_("Cover"), buttons.CoverButton(fight)),
        button(_("Draw"), buttons.DrawButton(fight)),
        button(_("Sheathe"), SheatheButton(fight)),
    ]
    described = [button(_(kind.title), kind(fight)) for kind in (AbilityButton, ImproviseButton)]
    last = [moves.pass_turn(stored), button(_("Log"), buttons.LogButton(fight, -1))]
    last += [button(_("Undo"), buttons.UndoButton(fight, stored.version))] if ctx.is_gm else []
    return question(_("What else?"), [*in_rows(offered), described, last])


@on_press
async def ask_what(request: Request, press: DescribedActionButton) -> discord.ui.Modal:
    text = discord.ui.TextInput[Any](custom_id="text", max_length=limits.DESCRIPTION)
    return form(_(press.title), press, discord.ui.Label(text=_("What do you do?"), component=text))


@on_submit
async def described(request: Request, press: DescribedActionButton, text: str) -> Reply:
    if not key(text):
        raise Problem(_("Say what you do, and try again."))
    return await request.write(
        actions.ability if isinstance(press, AbilityButton) else actions.improvise, text
    )

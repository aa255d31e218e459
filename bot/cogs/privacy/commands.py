"""Erasing data, after asking."""

from discord import ButtonStyle

from bot.i18n import _
from bot.interactions.caller import Caller
from bot.interactions.context import Context
from bot.problem import Problem
from bot.storage import erasure
from bot.ui.components import Verb, button
from bot.ui.reply import Reply


def ask_person() -> Reply:
    text = _(
        "Erase your data in this server? Your sheets are deleted, your characters lose their names in every "
        "fight, and those fights' earlier steps can no longer be undone. This cannot be taken back."
    )
    return _asking(text, Verb.FORGET_ME)


def ask_server(caller: Caller) -> Reply:
    _require_manager(caller)
    text = _(
        "Erase all of this server's data: every campaign, sheet and fight? This cannot be taken back. "
        "`/campaign export` keeps a copy of a campaign."
    )
    return _asking(text, Verb.FORGET_SERVER)


async def erase_person(ctx: Context) -> list[int]:
    """Gives the open fights whose panels now need a refresh."""
    return await erasure.erase_person(ctx.db, ctx.caller.guild, ctx.caller.user)


async def erase_server(ctx: Context) -> None:
    _require_manager(ctx.caller)
    await erasure.erase_guild(ctx.db, ctx.caller.guild)


def erased() -> Reply:
    return Reply(_("Erased. Messages already sent stay in Discord."), private=True, in_place=True)


def _asking(text: str, verb: Verb) -> Reply:
    return Reply(text, rows=[[button(_("Erase"), verb, style=ButtonStyle.danger)]], private=True)


def _require_manager(caller: Caller) -> None:
    if not caller.manages_server:
        raise Problem(
            _("Only someone with Manage Server can erase the server's data. `/forget me` erases your own.")
        )

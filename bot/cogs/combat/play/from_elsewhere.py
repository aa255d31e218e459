"""The buttons that take a step in a fight from any channel: updating a sheet, leaving, and ending."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.cogs.combat.core import steps
from bot.cogs.combat.gm import overruling
from bot.cogs.sheets import open_fights, updates
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.delivery.posting import SEND_FAILURES, log_failure
from bot.interactions.request import Request
from bot.markup import bold
from bot.models.records import StoredFight
from bot.problem import Problem
from bot.storage import fights, sheets
from bot.ui.reply import Pressed, Reply
from rules import End, Remove


class _Taken(NamedTuple):
    """A step's public message, and the private text and buttons for whoever took it."""

    step: Reply
    receipt: str
    rest: updates.Offer = updates.Offer()


async def update(request: Request, press: updates.UpdateButton) -> Reply:
    """Update a sheet in a fight. The caller also gets buttons for other fights that have the old sheet."""

    async def take(ctx: Context) -> _Taken:
        stored, edited = ctx.open_fight(), await sheets.by_id(ctx.db, press.sheet)
        if edited is None or edited.id not in stored.states:
            raise _gone()
        if not (edited.owner == ctx.caller.user or ctx.is_admin):
            raise Problem(
                _("{name} is someone else's sheet. Use your own, or ask an admin.", name=bold(edited.name))
            )
        sheet = (await ctx.compendium(stored.campaign)).character(edited.entry)
        change = updates.change_for(stored, edited.id, sheet)
        if change is None or not change.changes_anything(stored.fight):
            raise Problem(_("That fight already has {who}'s sheet as it is now.", who=bold(edited.name)))
        receipt = _("The sheet is updated in the fight in {channel}.", channel=f"<#{stored.channel}>")
        return _Taken(await steps.take(ctx, change), receipt, await updates.offer(ctx, edited.id, sheet))

    return await _in_its_channel(request, press.fight, take)


async def leave(request: Request, press: open_fights.LeaveFightButton) -> Reply:
    async def take(ctx: Context) -> _Taken:
        stored = ctx.open_fight()
        c = next((c for c in stored.fight.combatants if c.origin and c.origin.sheet == press.sheet), None)
        if c is None:
            raise _gone()
        overruling.require_right_to_remove(ctx, [c])
        receipt = _(
            "{who} has left the fight in {channel}.", who=bold(c.name), channel=f"<#{stored.channel}>"
        )
        return _Taken(await steps.take(ctx, Remove(c.id)), receipt)

    return await _in_its_channel(request, press.fight, take)


async def end(request: Request, press: open_fights.EndFightButton) -> Reply:
    async def take(ctx: Context) -> _Taken:
        receipt = _("The fight in {channel} is over.", channel=f"<#{ctx.run_fight().channel}>")
        return _Taken(await steps.take(ctx, End()), receipt)

    return await _in_its_channel(request, press.fight, take)


async def _in_its_channel(
    request: Request, fight: int, take: Callable[[Context], Awaitable[_Taken]]
) -> Reply:
    """Take a step in an open fight, and post it in that fight's own channel, if the bot still can."""

    async def work(ctx: Context) -> tuple[StoredFight, _Taken]:
        stored = await fights.by_id(ctx.db, fight)
        if stored is None or not stored.is_open or stored.campaign.guild != ctx.caller.guild:
            raise _gone()
        there = ctx.in_other_fight(stored)
        taken = await take(there)
        return there.last_fight(), taken

    stored, (step, receipt, rest) = await request.write(work)
    request.changed, request.has_changed_play = stored, True
    if stored.channel == request.caller.channel:
        step.aside = Reply(rest.text, rows=rest.rows, private=True) if rest.text else None
        step.pressed = Pressed.ANSWERED
        return step
    try:
        request.responder.sent.append((step, await request.poster.send(stored.channel, step)))
    except SEND_FAILURES as error:
        log_failure("A step was not posted in its fight's channel", error)
        receipt += " " + _("I could not post there.")
    return Reply(f"{receipt}\n{rest.text}".strip(), rows=rest.rows, private=True, pressed=Pressed.REPLACED)


def _gone() -> Problem:
    return Problem(_("That fight is over, or the character has left it. There is nothing more to do there."))

"""Storing a change to bags and announcing it: as a step of a fight, or as a command between fights."""

from collections.abc import Sequence

from bot.cogs.combat.gm import hidden
from bot.cogs.sheets import outside_fight, undoing
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.markup import bold, clip, listed, plain
from bot.models.journal import Heading, Occasion
from bot.models.records import StoredSheet
from bot.ui import words
from bot.ui.paging import card
from bot.ui.reply import EMBED_TEXT, Reply
from rules import Fight, Give
from rules.changes.giving import ChangeBags, Delivery
from rules.mechanics.bags import Parcel


async def in_fight(ctx: Context, fight: Fight, change: Give | ChangeBags, rolls: Sequence[str]) -> Reply:
    """Take a step in the open fight or, if `fight` is the hidden enemies', a secret one."""
    reply = await hidden.take(ctx, fight, change)
    reply.text = "\n".join(filter(None, [reply.text, *rolls]))
    reply.discreet = not reply.private and _has_secret(_received(fight, change))
    return reply


async def between_fights(
    ctx: Context, cast: Sequence[StoredSheet], fight: Fight, change: Give | ChangeBags, rolls: Sequence[str]
) -> Reply:
    """Change the bags of the sheets in `cast`, whose temporary fight is `fight`."""
    campaign = await ctx.campaign()
    occasion, dice = Occasion.GIFT if isinstance(change, Give) else Occasion.BAG, " · ".join(rolls)
    await outside_fight.play(ctx, cast, fight, change, Heading(occasion, clip(dice.replace("*", ""), 100)))
    received = _received(fight, change)
    with publicly(campaign):
        heading = _heading(fight, [who for who, _got in received], change)
        reply = card([heading, *rolls, *map(_line, received[0][1])], room=EMBED_TEXT - 100)
    reply.discreet = _has_secret(received)
    return undoing.offered(ctx, campaign, reply)


def together(step: Reply | None, others: Reply | None) -> Reply:
    """One reply for a command that changed bags in the open fight, outside it, or both.

    With both, the step's message tells of the others too, and their **Undo** is shown to the caller. A roll
    that both show is shown once.
    """
    if step and others and others.embed:
        theirs = (others.embed.description or "").splitlines()
        step.text = "\n".join([*(line for line in step.text.splitlines() if line not in theirs), *theirs])
        step.aside = Reply(_("For those who are not in the fight:"), rows=others.rows, private=True)
        step.discreet |= others.discreet
    reply = step or others
    assert reply is not None
    return reply


def _received(fight: Fight, change: Give | ChangeBags) -> Sequence[Delivery]:
    return change.deliveries(fight)[1:] if isinstance(change, Give) else change.deliveries


def _has_secret(deliveries: Sequence[Delivery]) -> bool:
    """Whether a secret item is among them, so that the command's options must not be readable."""
    return any(parcel.secret for _who, parcels in deliveries for parcel in parcels)


def _heading(fight: Fight, receivers: Sequence[int], change: Give | ChangeBags) -> str:
    names = listed(fight[who].name for who in receivers)
    if isinstance(change, Give):
        heading = "🎁 " + _("From {who} to {names}", who=bold(fight[change.actor].name), names=names)
    else:
        heading = "🎒 " + _("{who}'s bag", who=names) if len(receivers) == 1 else f"🎁 {names}"
    return heading + (f" · {_('for each')}:" if len(receivers) > 1 else ":")


def _line(parcel: Parcel) -> str:
    item = words.item(parcel.as_told().name, abs(parcel.amount))
    return f"{'➕' if parcel.amount > 0 else '➖'} {plain(item)}"

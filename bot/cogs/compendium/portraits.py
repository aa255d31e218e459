"""The `retrato` and `sem_retrato` options, which the commands for sheets and for creatures share."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Annotated, Any

import discord

from bot.i18n import N_, _
from bot.interactions.context import Context
from bot.interactions.options import Option
from bot.interactions.pictures import received
from bot.interactions.request import Request
from bot.models.entries import Entry
from bot.pictures.reducing import Use
from bot.problem import Problem
from bot.storage import pictures
from bot.ui.reply import Reply
from bot.ui.uploads import with_portrait

_UPLOAD = Annotated[discord.Attachment | None, Option(N_("A picture for its token: PNG, JPEG or WebP"))]
_REMOVAL = Annotated[bool | None, Option(N_("Remove the portrait"))]


def options_for(model: type[Entry], *, editing: bool = False) -> list[inspect.Parameter]:
    """The portrait options for a command that creates or edits `model`. Empty if `model` has no portrait."""
    kinds = {"retrato": _UPLOAD} | ({"sem_retrato": _REMOVAL} if editing else {})
    return [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in kinds.items()
        if "portrait" in model.model_fields
    ]


async def write(
    request: Request,
    options: dict[str, Any],
    check: Callable[[Context], Awaitable[object]],
    save: Callable[[Context, dict[str, Any]], Awaitable[Reply]],
) -> Reply:
    """Store any uploaded portrait, then run `save` with `retrato` set to the stored picture's name.

    `sem_retrato` sets that name to "". `check` runs before an upload is read, to refuse a caller who lacks
    permission.
    """
    options = dict(options)
    upload, is_removal = options.pop("retrato", None), options.pop("sem_retrato", None)
    if upload and is_removal:
        raise Problem(_("You attached a portrait and also asked to remove it. Choose one of the two."))
    if not (upload or is_removal):
        return await request.write(save, options)
    if upload:
        await request.read(check)
    picture = await received(request, upload, Use.PORTRAIT) if upload else None

    async def save_with_portrait(ctx: Context) -> Reply:
        campaign = await ctx.campaign()
        name = await pictures.put(ctx.db, campaign.id, picture.data) if picture else ""
        reply = await save(ctx, options | {"retrato": name})
        await pictures.sweep(ctx.db, campaign.id)
        return reply

    return await request.write(save_with_portrait)


def add_to_card(card: Reply, entry: Entry) -> Reply:
    """Put an entry's portrait, if it has one, on the card that describes the entry."""
    return with_portrait(card, getattr(entry, "portrait", ""), _("Portrait of {name}", name=entry.name))

"""Showing the log of a channel's open or past fight, and exporting it."""

import asyncio
import re
import tempfile
from datetime import UTC, datetime

from bot.cogs.combat.views import export
from bot.cogs.combat.views import log as log_view
from bot.i18n import _
from bot.interactions.attachments import attachable
from bot.interactions.autocomplete import Offers, Options
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.models.records import StoredFight
from bot.problem import Problem
from bot.storage import fights, log
from bot.ui.reply import Reply
from rules.events import Opened
from rules.model.names import key

SUGGESTED = 100


async def past_fights(ctx: Context, options: Options) -> Offers:
    """Suggest the channel's latest fights, newest first. They are numbered from 1 within the channel."""
    numbered = list(enumerate(await fights.of_channel(ctx.db, ctx.caller.channel), 1))[::-1][:SUGGESTED]
    openings, offers = await log.openings(ctx.db, [fight for _number, fight in numbered]), []
    for place, fight in numbered:
        title = next((event.title for event in openings[fight].events if isinstance(event, Opened)), "")
        day = datetime.fromtimestamp(openings[fight].at, UTC).strftime(_("%Y-%m-%d"))
        offers.append((f"{place}. {title or _('Fight')} · {day}", str(place)))
    return offers


async def _chosen(ctx: Context, choice: str | int | None) -> tuple[StoredFight, bool]:
    """Find one of the channel's fights. Return it, and whether the caller is its GM or an admin.

    `choice` is a typed number or title, the id stored in a button, or None for the latest fight.
    """
    stored: StoredFight | None = None
    if choice is None:
        stored = ctx.last_fight()
    elif isinstance(choice, int):
        stored = await fights.by_id(ctx.db, choice)
    else:
        known = await fights.of_channel(ctx.db, ctx.caller.channel)
        titled = (number for label, number in await past_fights(ctx, {}) if key(choice) in key(label))
        place = int(found[1]) if (found := re.match(r"#?([0-9]{1,9})\b", choice)) else int(next(titled, 0))
        stored = await fights.by_id(ctx.db, known[place - 1]) if 0 < place <= len(known) else None
    if stored is None or stored.channel != ctx.caller.channel:
        raise Problem(
            _("This channel has no such fight. Pick one from the list, or leave it out for the last.")
        )
    return stored, stored.gm == ctx.caller.user or ctx.caller.administers(stored.campaign)


async def log_page(ctx: Context, page: int = -1, fight: str | int | None = None) -> Reply:
    """Show a page of a fight's log. A page that does not exist, such as -1, means the last."""
    stored, is_gm = await _chosen(ctx, fight)
    count = await log.count(ctx.db, stored.id, secret=is_gm)
    # Counted back from the newest step. The first page also takes the remainder, so that none is short.
    pages = max(1, count // log_view.STEPS_A_PAGE)
    page = page if 0 <= page < pages else pages - 1
    stop = count - (pages - 1 - page) * log_view.STEPS_A_PAGE
    start = stop - log_view.STEPS_A_PAGE if page else 0
    return log_view.log_page(
        stored, await log.page(ctx.db, stored.id, start, stop, secret=is_gm), start + 1, page, pages
    )


async def export_fight(request: Request, form: str, fight: str | None = None) -> Reply:
    """Export a fight as a JSON or Markdown file.

    The log is read in batches and written to a temporary file, so that a long one needs little memory.
    """
    stored, spans = await request.read(_spans, fight)
    writer = export.JsonWriter(stored.fight) if form == "json" else log_view.MarkdownWriter(stored.fight)
    async with request.in_turn():
        with tempfile.TemporaryFile() as file:
            file.write(writer.opening())
            for first, last in spans:
                async with request.writer.database.reading() as db:
                    steps = await log.steps(db, stored.id, first, min(last, stored.version))
                file.write(await asyncio.to_thread(writer.steps, steps))
            file.write(writer.closing())
            files = await asyncio.to_thread(attachable, f"combate-{stored.id}.{form}", file)
    return Reply(files=files, private=True)


async def _spans(ctx: Context, fight: str | None) -> tuple[StoredFight, list[tuple[int, int]]]:
    """Require the GM. Return the fight as they may see it, and the ranges of steps to read in batches."""
    stored, is_gm = await _chosen(ctx, fight)
    if not is_gm:
        raise Problem(_("Only this fight's GM, or an admin, can do that. Ask the GM."))
    seen = ctx.viewer(stored).fight(stored.fight, await ctx.compendium(stored.campaign))
    return stored.but(fight=seen), await log.spans(ctx.db, stored.id)

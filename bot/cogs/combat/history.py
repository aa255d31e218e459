"""Looking back at a fight: its log and its exports."""

import asyncio
from collections.abc import Iterator

from bot.cogs.combat.views import export, story
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.models.records import Step, StoredFight
from bot.storage import log
from bot.ui.reply import Reply


async def log_page(ctx: Context, page: int = -1) -> Reply:
    """Page -1 is the last."""
    stored = ctx.last_fight()
    page = page if 0 <= page < story.page_count(stored) else story.page_count(stored) - 1
    # Counted back from the newest step, so that the page that opens first is a full one.
    last = stored.version - (story.page_count(stored) - 1 - page) * story.STEPS_A_PAGE
    return story.log_page(
        stored, await log.steps(ctx.db, stored.id, last - story.STEPS_A_PAGE + 1, last), page
    )


async def export_fight(request: Request, form: str) -> Reply:
    stored, steps = await request.read(_whole)
    data = await asyncio.to_thread(export.as_json if form == "json" else story.markdown, stored.fight, steps)
    return Reply(files={f"combate-{stored.id}.{form}": data}, private=True)


async def _whole(ctx: Context) -> tuple[StoredFight, Iterator[Step]]:
    stored = ctx.last_fight()
    ctx.require_gm()
    return stored, await log.steps(ctx.db, stored.id, 1, stored.version)

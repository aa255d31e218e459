"""Looking back at a fight: its log and its exports."""

import asyncio
import tempfile

from bot.cogs.combat.views import export, story
from bot.interactions.attachments import attachable
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.models.records import StoredFight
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
    """The log goes through a temporary file a span at a time, so its length costs no memory."""
    stored, spans = await request.read(_spans)
    writer = export.JsonWriter(stored.fight) if form == "json" else story.MarkdownWriter(stored.fight)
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


async def _spans(ctx: Context) -> tuple[StoredFight, list[tuple[int, int]]]:
    stored = ctx.last_fight()
    ctx.require_gm()
    return stored, await log.spans(ctx.db, stored.id)

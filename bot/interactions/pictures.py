"""Downloading a picture attached to a command, and shrinking it in a separate process."""

import asyncio
import contextlib
import logging

import discord

from bot.hosting import picture_worker, workers
from bot.i18n import N_, _, number
from bot.interactions import attachments
from bot.interactions.request import Request
from bot.pictures import reducing
from bot.pictures.reducing import Fault, Reduced, Use
from bot.problem import Problem

logger = logging.getLogger(__name__)

LARGEST_UPLOAD = 20 << 20
MOST_SECONDS = 30
"""The time limit of the process that reduces a picture. The largest pictures take about three seconds."""

_CAUSES: dict[int | None, str] = {
    Fault.OTHER_FORMAT: N_(
        "That file is not a PNG, JPEG or WebP picture. Save it as one, and attach it again."
    ),
    Fault.TOO_MANY_PIXELS: N_(
        "That picture has over {megapixels} megapixels, or over {pixels} pixels on a side. Shrink it, and "
        "attach it again."
    ),
    Fault.ANIMATED: N_("That picture is animated. Attach a still one."),
    Fault.DAMAGED: N_("That picture is damaged or incomplete. Save it anew, and attach it again."),
    Fault.COSTLY_PIXELS: N_(
        "The way that picture was saved takes too much memory to read. Save it as an ordinary JPEG, not a "
        "progressive one, or halve its width and height, and attach it again."
    ),
    Fault.COSTLY_METADATA: N_(
        "That picture carries too much metadata to read. Export it without metadata, and attach it again."
    ),
}


async def received(request: Request, upload: discord.Attachment, use: Use) -> Reduced:
    """Download an uploaded picture and return a reduced copy to store. Call it before the transaction."""
    if upload.size > LARGEST_UPLOAD:
        raise Problem(
            _(
                "That file is over the limit of {megabytes} MB. Attach a smaller PNG, JPEG or WebP picture; "
                "JPEG is usually the smallest.",
                megabytes=LARGEST_UPLOAD >> 20,
            )
        )
    async with attachments.one_large_file_at_a_time(request):
        status, output = await _run_worker(await attachments.download(upload, LARGEST_UPLOAD), use)
    if status in _CAUSES:
        megapixels, pixels = reducing.MOST_PIXELS // 10**6, number(reducing.MOST_PIXELS_A_SIDE)
        raise Problem(_(_CAUSES[status], megapixels=megapixels, pixels=pixels))
    if status != 0:
        logger.warning("The process that reduces pictures ended with status %s", status)
        raise Problem(_("I ran out of time or memory while reading that picture. Attach a smaller one."))
    size, _newline, copy = output.partition(b"\n")
    return Reduced(copy, *map(int, size.split()))


async def _run_worker(data: bytes, use: Use) -> tuple[int, bytes]:
    """Reduce a picture in a worker process, and return the exit status and the output."""
    worker, output = await workers.spawn(picture_worker.__name__, use), b""
    assert worker.stdin and worker.stdout
    try:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(MOST_SECONDS):
                worker.stdin.write(data)
                worker.stdin.close()
                # `communicate` would keep the file in this process too, while the worker is at its largest.
                del data
                output = await worker.stdout.read()
                await worker.wait()
    finally:
        with contextlib.suppress(ProcessLookupError):
            worker.kill()
    return await worker.wait(), output

"""Downloading a command's attachment, and compressing a reply's file to fit Discord's limit."""

import asyncio
import contextlib
import io
import shutil
import zipfile
from collections.abc import AsyncIterator
from typing import IO
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.i18n import _
from bot.interactions.request import Request
from bot.problem import Problem

LARGEST_FILE = 10 << 20
"""Discord's upload limit on a server without boosts."""
DOWNLOAD_SECONDS = 20

_QUEUES = WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock]()


@contextlib.asynccontextmanager
async def one_large_file_at_a_time(request: Request) -> AsyncIterator[None]:
    """Wait until the process is working on no other picture or campaign file, so that only one is in memory.

    Download the file inside the block. Each server has one place in the queue, so none can fill it.
    """
    async with request.in_turn(), _QUEUES.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        yield


async def download(upload: discord.Attachment, most: int) -> bytes:
    if upload.size > most:
        raise Problem(
            _(
                "That file is over the limit of {megabytes} MB. Remove pictures and unused sheets, "
                "or save it as CSV.",
                megabytes=most >> 20,
            )
        )
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await upload.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Problem(_("I could not download that file. Attach it again.")) from None


def attachable(name: str, file: IO[bytes]) -> dict[str, bytes]:
    """Turn a file that was just written into a reply's attachment, zipped if it is otherwise too large."""
    size = file.tell()
    file.seek(0)
    if size <= LARGEST_FILE:
        return {name: file.read()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(name, "w") as member:
        shutil.copyfileobj(file, member)
    if packed.tell() > LARGEST_FILE:
        raise Problem(_("That is too large for Discord, even in a ZIP. Read it with `/fight log`."))
    return {f"{name}.zip": packed.getvalue()}

"""Fetching the file that came with a command."""

import aiohttp
import discord

from bot import files
from bot.i18n import _
from bot.problem import Problem


async def download(upload: discord.Attachment) -> bytes:
    if upload.size > files.MAX_UPLOAD:
        raise Problem(
            _("That file is over the limit of 1 MB. Remove pictures and unused sheets, or save it as CSV.")
        )
    try:
        return await upload.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Problem(_("I could not download that file. Attach it again.")) from None

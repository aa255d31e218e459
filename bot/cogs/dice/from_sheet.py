"""A Test rolled from a sheet's button, through a form."""

from collections.abc import Sequence

import discord

from bot.cogs.dice import testing
from bot.cogs.sheets import roll_form
from bot.cogs.sheets.roll_form import SheetTestButton
from bot.i18n import _
from bot.interactions.forms import form_of
from bot.interactions.request import Request
from bot.ui.reply import Pressed, Reply
from rules import Mode, Test


async def open_form(request: Request, press: SheetTestButton) -> discord.ui.Modal:
    sheet = await request.read(testing.sheet_of, press.sheet)
    return form_of(_("{who}'s Test", who=sheet.name), press, roll_form.questions(sheet))


async def submit(
    request: Request,
    press: SheetTestButton,
    tema: str = "",
    traco: Sequence[str] = (),
    modo: Sequence[str] = (),
) -> Reply:
    """Roll the form's Test. If a topic was both picked and typed, the typed one becomes the description."""
    topic, description = (traco[0], tema) if traco else (tema, "")
    asked = Test(0, Mode(modo[0]) if modo else Mode.NORMAL, topic, description)
    reply = await testing.test(request, asked, press.sheet, None, secret=False)
    reply.pressed = Pressed.KEPT
    return reply

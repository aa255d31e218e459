"""Help, and erasing data."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.cogs.help import pages
from bot.cogs.privacy import commands as privacy
from bot.i18n import N_
from bot.interactions.commands import Option, command
from bot.interactions.localisation import described
from bot.interactions.request import Request
from bot.ui.reply import Reply


class Help(commands.Cog):
    @command("ajuda", N_("How to play"), anywhere=True)
    async def teach(
        self,
        request: Request,
        topico: Annotated[pages.Topic | None, Option(N_("An Action, the GM or the admin"))] = None,
    ) -> Reply:
        return pages.page(topico)


@app_commands.allowed_contexts(guilds=True)
class Forgetting(
    commands.GroupCog, group_name="esquecer", group_description=described(N_("Erase stored data"))
):
    @command("eu", N_("Erase your data in this server, after confirming"))
    async def me(self, request: Request) -> Reply:
        return privacy.ask_person()

    @command("servidor", N_("Manage Server: erase all of this server's data, after confirming"))
    async def server(self, request: Request) -> Reply:
        return privacy.ask_server(request.caller)

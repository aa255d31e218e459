"""The battle map."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.cogs.combat import history
from bot.cogs.combat.commands.options import Someone
from bot.cogs.maps import editing
from bot.i18n import N_
from bot.interactions.commands import Option, command
from bot.interactions.localisation import described
from bot.interactions.request import Call
from bot.ui.reply import Reply
from rules import LayMap, RemoveMap, Terrain


@app_commands.allowed_contexts(guilds=True)
class Maps(commands.GroupCog, group_name="mapa", group_description=described(N_("The fight's map"))):
    @command("criar", N_("GM: lay a map, with the sides on opposite edges"))
    async def create(
        self,
        call: Call,
        largura: Annotated[int, Option(N_("Columns, up to 26"))],
        altura: Annotated[int, Option(N_("Rows, up to 26"))],
    ) -> Reply:
        return await call.write(editing.change, LayMap(largura, altura))

    @command("posicionar", N_("GM: put someone on a square"))
    async def place(
        self, call: Call, quem: Someone, casa: Annotated[str, Option(N_("Such as: C4"))]
    ) -> Reply:
        return await call.write(editing.place, quem, casa)

    @command("terreno", N_("GM: paint walls, cover or difficult ground"))
    async def paint(
        self,
        call: Call,
        tipo: Annotated[Terrain, Option(N_("The terrain"))],
        casas: Annotated[str, Option(N_("Such as: C1:C6, E2"), many=True)],
    ) -> Reply:
        return await call.write(editing.paint, tipo, casas)

    @command("ver", N_("Show the map"))
    async def show(self, call: Call) -> Reply:
        return await history.show_map(call)

    @command("apagar", N_("GM: put the map away"))
    async def remove(self, call: Call) -> Reply:
        return await call.write(editing.change, RemoveMap())

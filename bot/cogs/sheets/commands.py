"""Players' sheets."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.cogs.combat import autocomplete
from bot.cogs.combat.commands.options import DamageBonus, Held, HitPoints, NewName, Resistance, Traits
from bot.cogs.compendium import editing
from bot.cogs.sheets import characters
from bot.i18n import N_
from bot.interactions.commands import Option, command
from bot.interactions.localisation import described
from bot.interactions.request import Request
from bot.models.entries import SheetEntry
from bot.ui.reply import Reply

Mastered = Annotated[
    str | None,
    Option(N_("Weapons that roll 3d6, with commas; - for none"), autocomplete.masterable, many=True),
]
Proficient = Annotated[
    str | None,
    Option(N_("Groups that roll 2d6: light, heavy, ranged; - for none"), autocomplete.groups, many=True),
]


@app_commands.allowed_contexts(guilds=True)
class Sheets(commands.GroupCog, group_name="ficha", group_description=described(N_("Your characters"))):
    @command("criar", N_("Make a sheet, which becomes your current one"))
    async def create(
        self,
        request: Request,
        nome: NewName,
        pv: HitPoints = None,
        especialista: Mastered = None,
        proficiente: Proficient = None,
        arma: Held = None,
        bonus_dano: DamageBonus = None,
        resistencia: Resistance = None,
        tracos: Traits = None,
    ) -> Reply:
        return await request.write(characters.create, request.options)

    @command("editar", N_("Change a sheet of yours; admins, anyone's"))
    async def edit(
        self,
        request: Request,
        nome: Annotated[
            str | None, Option(N_("The sheet, if not your current one"), autocomplete.editable_sheet)
        ] = None,
        novo_nome: Annotated[str | None, Option(N_("A new name"))] = None,
        pv: HitPoints = None,
        especialista: Mastered = None,
        proficiente: Proficient = None,
        arma: Held = None,
        bonus_dano: DamageBonus = None,
        resistencia: Resistance = None,
        tracos: Traits = None,
    ) -> Reply:
        options = request.options | {"nome": novo_nome, "novo_nome": None}
        return await request.write(characters.edit, nome, options)

    @command("ver", N_("See a sheet"))
    async def show(
        self,
        request: Request,
        nome: Annotated[
            str | None, Option(N_("The sheet, if not your current one"), autocomplete.any_sheet)
        ] = None,
    ) -> Reply:
        return await request.read(characters.show, nome)

    @command("usar", N_("Choose your current sheet"))
    async def use(
        self, request: Request, nome: Annotated[str, Option(N_("The sheet"), autocomplete.own_sheet)]
    ) -> Reply:
        return await request.write(characters.use, nome)

    @command("listar", N_("List the campaign's sheets, yours first"))
    async def listing(self, request: Request) -> Reply:
        return await request.read(editing.listing, SheetEntry)

    @command("apagar", N_("Delete a sheet of yours; admins, anyone's"))
    async def delete(
        self, request: Request, nome: Annotated[str, Option(N_("The sheet"), autocomplete.editable_sheet)]
    ) -> Reply:
        return await request.write(characters.remove, nome)

"""Players' sheets."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.cogs.declare import Option, command
from bot.cogs.localisation import described
from bot.cogs.options import DamageBonus, Held, HitPoints, NewName, Resistance, Traits
from bot.entries import SheetEntry
from bot.i18n import N_
from bot.play import characters, shelves, suggestions
from bot.play.call import Call
from bot.views.reply import Reply

Mastered = Annotated[
    str | None,
    Option(N_("Weapons that roll 3d6, with commas; - for none"), suggestions.masterable, many=True),
]
Proficient = Annotated[
    str | None,
    Option(N_("Groups that roll 2d6: light, heavy, ranged; - for none"), suggestions.groups, many=True),
]


@app_commands.allowed_contexts(guilds=True)
class Sheets(commands.GroupCog, group_name="ficha", group_description=described(N_("Your characters"))):
    @command("criar", N_("Make a sheet, which becomes your current one"))
    async def create(
        self,
        call: Call,
        nome: NewName,
        pv: HitPoints = None,
        especialista: Mastered = None,
        proficiente: Proficient = None,
        arma: Held = None,
        bonus_dano: DamageBonus = None,
        resistencia: Resistance = None,
        tracos: Traits = None,
    ) -> Reply:
        return await call.write(characters.create, call.options)

    @command("editar", N_("Change a sheet of yours; admins, anyone's"))
    async def edit(
        self,
        call: Call,
        nome: Annotated[
            str | None, Option(N_("The sheet, if not your current one"), suggestions.editable_sheet)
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
        options = call.options | {"nome": novo_nome, "novo_nome": None}
        return await call.write(characters.edit, nome, options)

    @command("ver", N_("See a sheet"))
    async def show(
        self,
        call: Call,
        nome: Annotated[
            str | None, Option(N_("The sheet, if not your current one"), suggestions.any_sheet)
        ] = None,
    ) -> Reply:
        return await call.read(characters.show, nome)

    @command("usar", N_("Choose your current sheet"))
    async def use(
        self, call: Call, nome: Annotated[str, Option(N_("The sheet"), suggestions.own_sheet)]
    ) -> Reply:
        return await call.write(characters.use, nome)

    @command("listar", N_("List the campaign's sheets, yours first"))
    async def listing(self, call: Call) -> Reply:
        return await call.read(shelves.listing, SheetEntry)

    @command("apagar", N_("Delete a sheet of yours; admins, anyone's"))
    async def delete(
        self, call: Call, nome: Annotated[str, Option(N_("The sheet"), suggestions.editable_sheet)]
    ) -> Reply:
        return await call.write(characters.remove, nome)

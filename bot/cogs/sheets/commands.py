"""The `/ficha` and `/descansar` commands, and the handlers of a sheet's buttons."""

import inspect
from collections.abc import Awaitable
from typing import Annotated, Any

from discord.ext import commands

from bot.cogs.compendium import listing, portraits
from bot.cogs.sheets import (
    autocomplete,
    characters,
    diary,
    editing,
    presence,
    screen,
    undoing,
    unknown_names,
    wounds,
)
from bot.cogs.sheets.fields import Edit
from bot.cogs.sheets.name_lists import Consent
from bot.i18n import N_
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.localisation import described
from bot.interactions.options import NewName, Option, options_of
from bot.interactions.request import Request
from bot.models.sheets import SheetEntry
from bot.ui.reply import Reply

_COMPANION = inspect.Parameter(
    "companheiro",
    inspect.Parameter.KEYWORD_ONLY,
    default=None,
    annotation=Annotated[bool | None, Option(N_("A pet or squire that fights beside your character"))],
)
COLUMNS = [*options_of(SheetEntry, autocomplete.for_field), _COMPANION]
FOR_CREATING = [*COLUMNS, *portraits.options_for(SheetEntry)]
FOR_EDITING = [*COLUMNS, *portraits.options_for(SheetEntry, editing=True)]


class Rest(commands.Cog):
    @command("descansar", N_("Rest between fights: regain 1 HP an hour, or all your HP in 6 hours"))
    async def rest(
        self,
        request: Request,
        horas: Annotated[int | None, Option(N_("How long, if less than a full rest"))] = None,
        todos: Annotated[bool, Option(N_("GM: every character that you run"))] = False,
    ) -> Reply:
        return await request.write(wounds.rest, horas, todos)


class Sheets(commands.GroupCog, group_name="ficha", group_description=described(N_("Your characters"))):
    @command("criar", N_("Make a sheet, which becomes your current one"), more=FOR_CREATING)
    async def create(self, request: Request, nome: NewName, **columns: Any) -> Reply:
        companion = columns.pop(_COMPANION.name, None)

        def attempt(request: Request, consent: Consent) -> Awaitable[Reply]:
            return portraits.write(
                request,
                columns | {"nome": nome},
                Context.campaign,
                lambda ctx, given: editing.create(ctx, Edit(given, consent, companion=companion)),
            )

        return await unknown_names.offering(request, attempt)

    @command("editar", N_("Edit one of your sheets; admins can edit any"), more=FOR_EDITING)
    async def edit(
        self,
        request: Request,
        nome: Annotated[
            str | None, Option(N_("The sheet, if not your current one"), autocomplete.editable_sheet)
        ] = None,
        novo_nome: Annotated[str | None, Option(N_("A new name"))] = None,
        ausente: Annotated[
            bool | None, Option(N_("Leave the character out of groups until they play"))
        ] = None,
        **columns: Any,
    ) -> Reply:
        companion = columns.pop(_COMPANION.name, None)

        def attempt(request: Request, consent: Consent) -> Awaitable[Reply]:
            return portraits.write(
                request,
                columns | {"nome": novo_nome},
                lambda ctx: characters.required(ctx, nome),
                lambda ctx, given: editing.edit(
                    ctx, nome, Edit(given, consent, companion=companion, away=ausente)
                ),
            )

        return await unknown_names.offering(request, attempt)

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
    async def show_all(self, request: Request) -> Reply:
        return await request.read(listing.page, "sheet")

    @command("apagar", N_("Delete one of your sheets; admins can delete any"))
    async def delete(
        self, request: Request, nome: Annotated[str, Option(N_("The sheet"), autocomplete.editable_sheet)]
    ) -> Reply:
        return await request.write(characters.remove, nome)


async def delete(request: Request, press: characters.DeleteSheetButton) -> Reply:
    return await request.write(characters.remove_by_id, press.sheet)


async def rest(request: Request, press: screen.RestButton) -> Reply:
    return await request.write(wounds.rest_from_screen, press.sheet)


async def switch(request: Request, press: screen.SwitchSheetButton) -> Reply:
    return await request.write(characters.switch, press.sheet)


async def unfold(request: Request, press: screen.UnfoldSheetButton) -> Reply:
    return await request.read(characters.unfold, press.sheet)


async def undo(request: Request, press: undoing.UndoEntryButton) -> Reply:
    return await request.write(undoing.undo_pressed, press)


async def show_diary(request: Request, press: diary.DiaryButton) -> Reply:
    return await request.read(diary.page, press)


async def ask_presence(request: Request, press: presence.PresenceButton) -> Reply:
    return await request.read(presence.ask, press)


async def set_presence(request: Request, press: presence.PresenceSelect) -> Reply:
    return await request.write(presence.save, press)

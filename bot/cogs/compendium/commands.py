"""A campaign's weapons, bestiary and traits."""

from enum import StrEnum
from typing import Annotated, ClassVar

from discord import app_commands
from discord.ext import commands

from bot.cogs.combat import autocomplete
from bot.cogs.combat.commands.options import (
    ActionCount,
    AttackDice,
    DamageBonus,
    Held,
    HitPoints,
    NewName,
    Resistance,
    Upload,
)
from bot.cogs.combat.commands.options import Traits as TraitList
from bot.cogs.compendium import editing, transfers
from bot.i18n import N_
from bot.interactions.commands import Option, command
from bot.interactions.localisation import described
from bot.interactions.request import Request
from bot.models.entries import CreatureEntry, Entry, TraitEntry, WeaponEntry
from bot.ui.reply import Reply
from rules import DamageType, Group, limits


class Form(StrEnum):
    CSV = "csv"
    JSON = "json"


Existing = Annotated[str, Option(N_("The name"), autocomplete.on_this_shelf)]
Damage = Annotated[int | None, Option(N_("Damage for each success"))]
Range = Annotated[float | None, Option(N_("Range in metres"))]
Kind = Annotated[DamageType | None, Option(N_("Resistance only reduces physical damage"))]
NoDraw = Annotated[bool | None, Option(N_("It needs no drawing, like a spell"))]
GmOnly = Annotated[bool | None, Option(N_("Players cannot see or draw it"))]
Note = Annotated[str | None, Option(N_("What it is, in words"), most=limits.DESCRIPTION)]
MoreHp = Annotated[int | None, Option(N_("Added to maximum HP"))]
MoreActions = Annotated[int | None, Option(N_("Added to the Actions of a turn"))]
AlwaysDodges = Annotated[bool | None, Option(N_("Always rolls to dodge, with no Action"))]
Quick = Annotated[bool | None, Option(N_("Advantage on initiative"))]
GROUP = Option(N_("Light, heavy or ranged"))
CREATE, EDIT = N_("Admin: create one"), N_("Admin: change one")


class Shelf(commands.GroupCog):
    """The subcommands that are the same for every kind."""

    kind: ClassVar[type[Entry]]

    @command("remover", N_("Admin: remove one; whoever uses it keeps it"))
    async def remove(self, request: Request, nome: Existing) -> Reply:
        return await request.write(editing.remove, self.kind, nome)

    @command("listar", N_("List them all"))
    async def listing(self, request: Request) -> Reply:
        return await request.read(editing.listing, self.kind)

    @command("importar", N_("Admin: add or replace them from a CSV, XLSX or JSON file"))
    async def upload(self, request: Request, arquivo: Upload) -> Reply:
        return await transfers.import_entries(request, self.kind, arquivo)

    @command("exportar", N_("Admin: download them all"))
    async def download(
        self, request: Request, formato: Annotated[Form, Option(N_("csv opens in Excel"))]
    ) -> Reply:
        return await transfers.export_entries(request, self.kind, formato.value)


@app_commands.allowed_contexts(guilds=True)
class Weapons(Shelf, group_name="arma", group_description=described(N_("The campaign's weapons"))):
    kind = WeaponEntry

    @command("criar", CREATE)
    async def create(
        self, request: Request, nome: NewName, grupo: Annotated[Group, GROUP], dano: Damage = None,
        alcance: Range = None, bonus_dano: DamageBonus = None, tipo: Kind = None, sem_saque: NoDraw = None,
        so_mestre: GmOnly = None,
    ) -> Reply:  # fmt: skip
        return await request.write(editing.create, self.kind, request.options)

    @command("editar", EDIT)
    async def edit(
        self, request: Request, nome: Existing, grupo: Annotated[Group | None, GROUP] = None, dano: Damage = None,
        alcance: Range = None, bonus_dano: DamageBonus = None, tipo: Kind = None, sem_saque: NoDraw = None,
        so_mestre: GmOnly = None,
    ) -> Reply:  # fmt: skip
        return await request.write(editing.edit, self.kind, request.options)


@app_commands.allowed_contexts(guilds=True)
class Bestiary(Shelf, group_name="bestiario", group_description=described(N_("The campaign's creatures"))):
    kind = CreatureEntry

    @command("criar", CREATE)
    async def create(
        self, request: Request, nome: NewName, pv: HitPoints = None, dados: AttackDice = None, arma: Held = None,
        resistencia: Resistance = None, acoes: ActionCount = None, tracos: TraitList = None,
    ) -> Reply:  # fmt: skip
        return await request.write(editing.create, self.kind, request.options)

    @command("editar", EDIT)
    async def edit(
        self, request: Request, nome: Existing, pv: HitPoints = None, dados: AttackDice = None, arma: Held = None,
        resistencia: Resistance = None, acoes: ActionCount = None, tracos: TraitList = None,
    ) -> Reply:  # fmt: skip
        return await request.write(editing.edit, self.kind, request.options)


@app_commands.allowed_contexts(guilds=True)
class Traits(Shelf, group_name="traco", group_description=described(N_("The campaign's Traits"))):
    kind = TraitEntry

    @command("criar", CREATE)
    async def create(
        self, request: Request, nome: NewName, descricao: Note = None, bonus_dano: DamageBonus = None,
        resistencia: Resistance = None, pv: MoreHp = None, acoes: MoreActions = None,
        sempre_desvia: AlwaysDodges = None, vantagem_iniciativa: Quick = None,
    ) -> Reply:  # fmt: skip
        return await request.write(editing.create, self.kind, request.options)

    @command("editar", EDIT)
    async def edit(
        self, request: Request, nome: Existing, descricao: Note = None, bonus_dano: DamageBonus = None,
        resistencia: Resistance = None, pv: MoreHp = None, acoes: MoreActions = None,
        sempre_desvia: AlwaysDodges = None, vantagem_iniciativa: Quick = None,
    ) -> Reply:  # fmt: skip
        return await request.write(editing.edit, self.kind, request.options)

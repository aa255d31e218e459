"""The `/encontro` commands and buttons. Only a campaign's admins may use them."""

from enum import StrEnum
from functools import partial
from typing import Annotated, Any, cast

from discord.ext import commands

from bot.cogs.combat.commands import autocomplete
from bot.cogs.combat.gm import encounters, opening
from bot.cogs.compendium import editing, listing, references
from bot.cogs.compendium.autocomplete import choices, editable
from bot.cogs.encounters import saving, views
from bot.cogs.simulation.commands import Simulation, party_of
from bot.i18n import N_, _
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.localisation import described
from bot.interactions.lookup import Lookup
from bot.interactions.options import NewName, Option
from bot.interactions.request import Request
from bot.models.compendium import Compendium
from bot.models.creatures import CreatureEntry
from bot.models.encounters import EncounterEntry, Squad
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import entries
from bot.ui.components import Payload, button
from bot.ui.paging import one_page
from bot.ui.pickers import picker
from bot.ui.reply import Reply
from rules import Fight, Join
from rules.analysis.simulation import Verdict
from rules.analysis.suggestions import suggest
from rules.events import Event
from rules.model.sheets import Sheet

Existing = Annotated[str, Option(N_("The encounter"), editable(EncounterEntry))]


MOST_SEARCHED = 100
A_PAGE = 12


class Difficulty(StrEnum):
    EASY = "facil"
    MODERATE = "media"
    HARD = "dificil"
    DEADLY = "mortal"


class Encounters(
    commands.GroupCog, group_name="encontro", group_description=described(EncounterEntry.kind.description)
):
    @command("criar", N_("Admin: prepare a list of enemies"))
    async def create(
        self,
        request: Request,
        nome: NewName,
        inimigos: Annotated[str, Option(N_("Such as: 2 cultistas, 1 ogro"), autocomplete.lineup, many=True)],
    ) -> Reply:
        return await request.write(saving.create, nome, inimigos)

    @command("salvar", N_("Admin: save the open fight's enemies, allies and map as an encounter"))
    async def save(self, request: Request, nome: NewName) -> Reply:
        return await request.write(saving.save, nome)

    @command("listar", N_("See the whole list"))
    async def show_all(self, request: Request) -> Reply:
        return await request.read(listing.page, EncounterEntry.kind.code)

    @command("ver", N_("Admin: see an encounter, with a button that starts it"))
    async def show(self, request: Request, nome: Existing) -> Reply:
        return await request.read(_show, nome)

    @command("remover", N_("Admin: remove an encounter"))
    async def remove(self, request: Request, nome: Existing) -> Reply:
        return await request.write(editing.remove, EncounterEntry, nome)

    @command("sugerir", N_("Admin: get enemies that suit the party, at the difficulty that you choose"))
    async def suggest(
        self,
        request: Request,
        dificuldade: Annotated[
            Difficulty, Option(N_("How hard the fight should be, as the simulator rates it"))
        ],
        criaturas: Annotated[
            str | None,
            Option(N_("Use only these creatures, separated by commas"), choices(CreatureEntry), many=True),
        ] = None,
    ) -> Reply:
        campaign, fight, party, creatures = await request.read(_bestiary_and_party, criaturas)
        simulation: Simulation = cast(Any, request.interaction.client).get_cog(Simulation.__name__)
        with simulation.place_in_line(request.caller):
            request.responder.first.defer()
            search = await simulation.simulator.compute(
                partial(suggest, fight, party, creatures, Verdict[dificuldade.name])
            )
        return views.suggestions(campaign, search)


class ChooseEncounterButton(Payload, verb="encounters"):
    campaign: int | None = None


async def page(ctx: Context, campaign: Campaign, number: int) -> Reply:
    """Show a page of the campaign's encounters. Only that page's are loaded, since each may be large."""
    ctx.caller.require_admin(campaign)
    known = await entries.headings(ctx.db, campaign.id, EncounterEntry)
    pages = max(1, -(-len(known) // A_PAGE))
    number = max(0, min(number, pages - 1))
    names = [heading.name for heading in known[number * A_PAGE :][:A_PAGE]]
    shown = await entries.named(ctx.db, campaign.id, EncounterEntry, names)
    text = "\n".join(listing.describe(entry, Compendium()) for entry in shown) or _("Nothing here yet.")
    turn_to = partial(listing.ListButton, campaign.id, EncounterEntry.kind.code)
    reply = one_page(_(EncounterEntry.kind.title), text, number, pages, turn_to)
    reply.rows = [*reply.rows, [button(_("Start"), ChooseEncounterButton(campaign.id), lit=True)]]
    return reply


async def choose(request: Request, press: ChooseEncounterButton) -> Reply:
    async def ask(ctx: Context) -> Reply:
        campaign = await ctx.administered()
        references.require_campaign(campaign, press.campaign)
        known = await entries.headings(ctx.db, campaign.id, EncounterEntry)
        if not known:
            raise Problem(_("No encounter is prepared yet. Use `/encounter create` or `/encounter save`."))
        return picker(
            _("Start which encounter?"),
            [(e.name, views.EncounterButton(campaign.id, references.code_of(e.name))) for e in known],
        )

    return await request.read(ask)


async def start(request: Request, press: views.EncounterButton) -> Reply:
    return await opening.start(request, prepared=encounters.named(press.name, press.campaign, press.checksum))


async def undo_save(request: Request, press: views.RestoreEncounterButton) -> Reply:
    return await request.write(saving.undo_save, press)


async def start_lineup(request: Request, press: views.LineupButton) -> Reply:
    async def fill(ctx: Context, campaign: Campaign, fight: Fight) -> tuple[Fight, list[Event], Reply | None]:
        ctx.caller.require_admin(campaign)
        references.require_campaign(campaign, press.campaign)
        compendium, pairs = (
            await ctx.compendium(campaign, CreatureEntry),
            zip(press.squads[::2], press.squads[1::2], strict=True),
        )
        squads = [
            Squad(creature=references.choose(code, compendium.creatures.listed()), count=count)
            for code, count in pairs
        ]
        return encounters.opened(EncounterEntry(name="?", squads=tuple(squads)), compendium, fight, ctx.dice)

    return await opening.start(request, prepared=fill)


async def _show(ctx: Context, name: str) -> Reply:
    campaign = await ctx.administered()
    compendium = await ctx.compendium(campaign, CreatureEntry)
    return views.encounter(campaign, await references.load(ctx, campaign, EncounterEntry, name), compendium)


async def _bestiary_and_party(
    ctx: Context, names: str | None
) -> tuple[Campaign, Fight, list[Join], list[Sheet]]:
    campaign = await ctx.administered()
    compendium, fight = (
        await ctx.compendium(campaign, CreatureEntry),
        Fight(rules=campaign.preferences.house_rules()),
    )
    known = compendium.creatures.listed()
    chosen = Lookup(known, groups={}).several(names) if names else known[:: len(known) // MOST_SEARCHED + 1]
    party = await party_of(ctx, campaign, fight)
    if not any(join.state and join.state.hp for join in party):
        raise Problem(_("No character is standing, so there is nothing to simulate. Add or heal one first."))
    return campaign, fight, party, list(map(compendium.creature, chosen))

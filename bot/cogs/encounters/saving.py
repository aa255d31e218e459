"""Creating encounters from a lineup or from the open fight, and undoing a save."""

from dataclasses import replace

from bot.cogs.combat.gm import enemies
from bot.cogs.compendium import editing, references
from bot.cogs.compendium.listing import describe
from bot.cogs.encounters import members, views
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold
from bot.models.creatures import CreatureEntry
from bot.models.encounters import EncounterEntry, Squad
from bot.models.records import Campaign
from bot.problem import Problem
from bot.storage import encounters, entries, pictures
from bot.ui.reply import Pressed, Reply
from rules import Fight


async def create(ctx: Context, name: str, lineup: str) -> Reply:
    campaign = await ctx.administered()
    bestiary = await enemies.bestiary_of(ctx, campaign)
    found, unknown = enemies.squads_in(lineup, bestiary.parse(lineup), bestiary, Fight())
    squads = [
        Squad(
            creature=creature,
            follows_bestiary=creature.name not in unknown,
            count=count.number,
            dice=count.dice,
            sides=count.sides or 1,
            hp=hp,
        )
        for creature, counts, hp in found
        for count in counts
    ]
    if await entries.named(ctx.db, campaign.id, EncounterEntry, [name]):
        raise Problem(
            _(
                "{name} already exists. Choose another name, or use `/encounter remove` first.",
                name=bold(name),
            )
        )
    reply = await _store(ctx, campaign, EncounterEntry.from_options({"nome": name, "grupos": squads}))
    reply.text = notice.text if (notice := enemies.unknown_notice(unknown)) else ""
    return reply


async def save(ctx: Context, name: str) -> Reply:
    """Save the open fight as an encounter. It replaces one of the same name, which is how one is edited."""
    stored = ctx.open_fight()
    ctx.caller.require_admin(stored.campaign)
    fight = stored.fight
    squads = members.squads_of(fight, await ctx.compendium(stored.campaign, CreatureEntry))
    if not squads:
        raise Problem(_("This fight has no enemies to save. Add some with `/enemy add`."))
    options: dict[str, object] = {"nome": name, "grupos": squads, "titulo": fight.title}
    if fight.map:
        options |= {"mapa": fight.map.rows, "imagem": fight.map.picture}
    return await _store(ctx, stored.campaign, EncounterEntry.from_options(options))


async def undo_save(ctx: Context, press: views.RestoreEncounterButton) -> Reply:
    campaign = await ctx.campaign_in_play()
    ctx.caller.require_admin(campaign)
    references.require_campaign(campaign, press.campaign)
    current = await references.load(ctx, campaign, EncounterEntry, press.name)
    old = await encounters.take_replaced(ctx.db, campaign.id, current.name)
    if old is None or current.checksum != press.checksum:
        raise Problem(
            _(
                "{name} has changed since that save, so nothing was undone. See it with `/encounter view`.",
                name=bold(current.name),
            )
        )
    await entries.put(ctx.db, campaign.id, [old])
    await pictures.sweep(ctx.db, campaign.id)
    compendium = await ctx.compendium(campaign, CreatureEntry)
    reply = views.encounter(campaign, old, compendium, "↩️ " + _("The earlier version is back."))
    return replace(reply, pressed=Pressed.REPLACED)


async def _store(ctx: Context, campaign: Campaign, encounter: EncounterEntry) -> Reply:
    compendium = await ctx.compendium(campaign, CreatureEntry)
    old = next(iter(await entries.named(ctx.db, campaign.id, EncounterEntry, [encounter.name])), None)
    if old:
        await encounters.keep_replaced(ctx.db, campaign.id, old)
    else:
        editing.require_count(len(await entries.headings(ctx.db, campaign.id, EncounterEntry)) + 1)
    await entries.put(ctx.db, campaign.id, [encounter])
    await pictures.sweep(ctx.db, campaign.id)
    note = _("Saved, replacing: {entry}", entry=describe(old, compendium)) if old else _("Saved.")
    return views.encounter(campaign, encounter, compendium, note, undoable=old is not None)

"""Creatures of the bestiary that roll, or are rolled against, between fights."""

from bot.interactions.context import Context
from bot.interactions.lookup import Lookup
from bot.models.creatures import CreatureEntry
from bot.models.records import StoredSheet
from bot.storage import entries, sheets
from bot.storage.entries import Heading
from rules import Combatant, Fight, Side
from rules.changes.roster import newcomer

ID = 2**31
"""A creature's id in a temporary fight, which no sheet has."""


async def visible(ctx: Context) -> list[Heading]:
    """The creatures that the caller may name. A secret one is for admins alone."""
    campaign = await ctx.campaign()
    found = await entries.headings(ctx.db, campaign.id, CreatureEntry)
    return [each for each in found if ctx.caller.administers(campaign) or not each.is_secret]


async def named(ctx: Context, typed: str) -> Combatant | None:
    """The creature that a typed name means, as an unhurt enemy, or None if it means a sheet or several.

    A whole name wins over the start of one, and a sheet over a creature.
    """
    campaign = await ctx.campaign()
    characters = Lookup[StoredSheet](await sheets.of_campaign(ctx.db, campaign.id))
    if characters.exact(typed):
        return None
    bestiary = Lookup(await visible(ctx))
    if not (bestiary.exact(typed) or (bestiary.starting(typed) and not characters.starting(typed))):
        return None
    (entry,) = await entries.named(ctx.db, campaign.id, CreatureEntry, [bestiary.one(typed).name])
    sheet = (await ctx.compendium(campaign)).creature(entry)
    return newcomer(Fight(), sheet.name, sheet, Side.ENEMY).but(id=ID)

"""Paged lists of a campaign's entries, and the line of text that describes each entry."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from pydantic import Field

from bot.cogs.compendium.descriptions.entries import facts_of
from bot.cogs.compendium.descriptions.weapons import weapon_facts
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.markup import bold, plain
from bot.models.compendium import Compendium
from bot.models.entries import Entry
from bot.models.kinds import TABULAR
from bot.models.records import Campaign
from bot.storage import campaigns
from bot.ui import words
from bot.ui.components import Payload
from bot.ui.paging import page_of
from bot.ui.reply import Reply, Row
from rules.model.sheets import Weapon

Page = Callable[[Context, Campaign, int], Awaitable[Reply]]
"""A function that builds one page of a campaign's list."""


class ListButton(Payload, verb="list"):
    campaign: int
    code: Annotated[str, Field(pattern="^[a-z]+$")]
    page: int


def describe(entry: Entry, compendium: Compendium) -> str:
    return " · ".join([bold(entry.name), *facts_of(entry, compendium)])


async def shown_name(ctx: Context, campaign: Campaign) -> str:
    """The name by which screens tell a campaign from the server's others. Empty if it is the only one."""
    is_alone = campaign.is_default and len(await campaigns.of_guild(ctx.db, campaign.guild)) == 1
    return "" if is_alone else campaign.name


async def titled(ctx: Context, campaign: Campaign, title: str) -> str:
    """A title, followed by the campaign's name if the server has several."""
    return " · ".join(filter(None, [title, await shown_name(ctx, campaign)]))


async def _entries(model: type[Entry], ctx: Context, campaign: Campaign, number: int) -> Reply:
    admin, compendium = ctx.caller.administers(campaign), await ctx.compendium(campaign, model)
    only_names = model.kind.secret_facts and not admin
    entries = compendium.shelf(model).visible(gm=admin)
    lines = [bold(entry.name) if only_names else describe(entry, compendium) for entry in entries]
    built_in = (weapon for weapon in model.built_in.values() if isinstance(weapon, Weapon))
    lines += [" · ".join([bold(words.weapon_name(weapon)), *weapon_facts(weapon)]) for weapon in built_in]
    title = await titled(ctx, campaign, _(model.kind.title))
    return page_of(plain(title), lines, number, partial(ListButton, campaign.id, model.kind.code))


PAGES: dict[str, Page] = {model.kind.code: partial(_entries, model) for model in TABULAR}
"""The function that draws each list, by the code in its buttons. Another feature may add its own."""
CONTROLS: dict[str, Callable[[Campaign], Row]] = {}
"""The function that builds an admin's buttons under each list, keyed like `PAGES`."""


async def page(ctx: Context, code: str, number: int = 0, campaign_id: int | None = None) -> Reply:
    """Show a page of the list `code`. The campaign is `campaign_id` if it exists, or else the channel's."""
    known = await campaigns.of_guild(ctx.db, ctx.caller.guild) if campaign_id else []
    campaign = next((c for c in known if c.id == campaign_id), None) or await ctx.campaign()
    reply = await PAGES[code](ctx, campaign, number)
    if code in CONTROLS and ctx.caller.administers(campaign):
        reply.rows = [*reply.rows, CONTROLS[code](campaign)]
    return reply


async def turn_page(request: Request, press: ListButton) -> Reply:
    return await request.read(page, press.code, press.page, press.campaign)

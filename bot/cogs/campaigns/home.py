"""The campaign's screen: the buttons under `/campanha ver`. Each answers in a new message."""

from dataclasses import replace
from typing import Any

import discord

from bot.cogs.asking.buttons import AskButton
from bot.cogs.bag.buttons import GiveButton
from bot.cogs.campaigns import management
from bot.cogs.campaigns.overview import overview
from bot.cogs.combat.gm import opening
from bot.cogs.compendium import listing
from bot.cogs.compendium.references import require_campaign
from bot.cogs.sheets import wounds
from bot.cogs.sheets.diary import diary_button
from bot.cogs.sheets.presence import PresenceButton
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.models.encounters import EncounterEntry
from bot.models.preferences import Preferences
from bot.models.records import Campaign
from bot.models.weapons import WeaponEntry
from bot.storage import sheets
from bot.ui.components import Payload, button, in_rows
from bot.ui.reply import Pressed, Reply


class NewFightButton(Payload, verb="home-open"):
    campaign: int


class OpenListButton(Payload, verb="home-list"):
    campaign: int
    code: str


class RestAllButton(Payload, verb="home-rest"):
    campaign: int


class RulesButton(Payload, verb="home-rules"):
    campaign: int


class RulesSelect(Payload, verb="set-rules"):
    """The select that switches house rules on and off. `picked` holds the names of those ticked."""

    campaign: int
    shown: str = ""
    """A digit for each house rule, in order: 1 if the select showed it as on."""
    picked: tuple[str, ...] = ()


async def show(ctx: Context) -> Reply:
    """The campaign's screen, with the buttons that the caller can use."""
    campaign = await ctx.campaign()
    everyone, key = await sheets.of_campaign(ctx.db, campaign.id), campaign.id
    reply, is_admin = await overview(ctx, campaign, everyone), ctx.caller.administers(campaign)
    offered = [diary_button(campaign)]
    if is_admin or any(ctx.caller.runs(campaign, sheet) for sheet in everyone):
        opens = ctx.caller.may_open_fights(campaign)
        offered[:0] = [
            *[button(_("New fight"), NewFightButton(key), lit=not ctx.in_fight)] * opens,
            *[button(_("Ask for a Test"), AskButton())] * (opens or (ctx.in_fight and ctx.is_gm)),
            button(_("Give"), GiveButton(key)),
            button(_("Rest"), RestAllButton(key)),
            button(_("Presence"), PresenceButton(key)),
        ]
    if is_admin:
        offered += [
            button(_("Encounters"), OpenListButton(key, EncounterEntry.kind.code)),
            button(_("Weapons"), OpenListButton(key, WeaponEntry.kind.code)),
            button(_("Rules"), RulesButton(key)),
        ]
    reply.rows = in_rows(offered)
    return reply


async def open_fight(request: Request, press: NewFightButton) -> Reply:
    require_campaign(await request.read(Context.campaign), press.campaign)
    return (await opening.start(request)).keeping_pressed()


async def open_list(request: Request, press: OpenListButton) -> Reply:
    return replace(await request.read(listing.page, press.code, 0, press.campaign), pressed=Pressed.USUAL)


async def rest_all(request: Request, press: RestAllButton) -> Reply:
    async def work(ctx: Context) -> Reply:
        require_campaign(await ctx.campaign(), press.campaign)
        return await wounds.rest(ctx, None, everyone=True)

    reply = await request.write(work)
    # The screen shows the party's HP, so it is drawn again.
    return reply if reply.private else replace(reply, aside=await request.read(show))


async def ask_rules(request: Request, press: RulesButton) -> Reply:
    preferences = (await request.read(_administered, press.campaign)).preferences
    options = [
        discord.SelectOption(
            label=_(rule.column.description), value=rule.alias, default=getattr(preferences, rule.attribute)
        )
        for rule in Preferences.fields()
    ]
    select = discord.ui.Select[Any](
        custom_id=RulesSelect(press.campaign, "".join(str(int(o.default)) for o in options)).custom_id,
        placeholder=_("No house rules"),
        options=options,
        min_values=0,
        max_values=len(options),
    )
    text = _("Tick the house rules that apply from the next fight on.")
    return Reply(text, rows=[[select]], private=True)


async def set_rules(request: Request, press: RulesSelect) -> Reply:
    """Save the house rules that the admin switched, keeping any that someone else changed meanwhile."""
    switched = {
        rule.alias: rule.alias in press.picked
        for rule, was in zip(Preferences.fields(), press.shown, strict=False)
        if (rule.alias in press.picked) != (was == "1")
    }

    async def work(ctx: Context) -> Reply:
        await _administered(ctx, press.campaign)
        return await management.set_preferences(ctx, switched)

    return await request.write(work)


async def _administered(ctx: Context, shown: int) -> Campaign:
    """The channel's campaign. Refuses unless the caller is its admin, and its id is `shown`."""
    campaign = await ctx.administered()
    require_campaign(campaign, shown)
    return campaign

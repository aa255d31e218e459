"""Making, binding, tuning and deleting campaigns."""

from dataclasses import replace
from typing import Any

from bot.cogs.campaigns import views as view
from bot.cogs.combat.actors import Choice
from bot.files import Archive
from bot.i18n import _
from bot.interactions.context import Seat, publicly
from bot.interactions.lookup import find
from bot.models.records import Campaign, Masters
from bot.problem import Problem
from bot.storage import campaigns, fights, new_campaigns, sheets
from bot.ui.markup import bold
from bot.ui.reply import Reply
from rules.names import key, unused

MOST_CAMPAIGNS = 50
MOST_MASTERS = 25


async def administered(seat: Seat, choice: Choice | None) -> Campaign:
    """The channel's campaign or the one chosen, for its admins."""
    if choice is None:
        return await seat.administered()
    await seat.campaign()
    known = await campaigns.of_guild(seat.db, seat.caller.guild)
    campaign = (
        find(choice, known) if isinstance(choice, str) else next((c for c in known if c.id == choice), None)
    )
    if campaign is None:
        raise Problem(_("That campaign no longer exists. See `/campaign list`."))
    seat.caller.require_admin(campaign)
    return campaign


async def create(seat: Seat, name: str) -> Reply:
    campaign = await _found(seat, new_campaigns.starter(), name)
    if not seat.caller.manages_server:
        # Or its creator would have no rights over it.
        await campaigns.save(
            seat.db, replace(campaign, masters=Masters(members=frozenset([seat.caller.user])))
        )
    return _bound(seat, campaign)


async def adopt(seat: Seat, archive: Archive, name: str | None) -> Reply:
    """Import a campaign. It names no GMs, whoever made the file or sent it."""
    known = await campaigns.of_guild(seat.db, seat.caller.guild)
    reply = _bound(seat, await _found(seat, archive, name or unused(archive.name, known)))
    if not seat.caller.manages_server:
        text = _(
            "An imported campaign has no GMs. Ask someone with Manage Server to use `/campaign gm` here."
        )
        reply.aside = Reply(text, private=True)
    return reply


async def use(seat: Seat, name: str) -> Reply:
    await seat.administered()
    campaign = await administered(seat, name)
    await campaigns.bind(seat.db, campaign.id, seat.caller.channel)
    return _bound(seat, campaign)


async def name_masters(
    seat: Seat, member: int | None, role: int | None, remove: bool, everyone: bool
) -> Reply:
    campaign = await seat.administered()
    members, roles = frozenset([member] if member else []), frozenset([role] if role else [])
    if remove and not (members or roles or everyone):
        raise Problem(_("Say which member or role stops being a GM, or use the `everyone` option."))
    old = campaign.masters
    if remove and everyone:
        masters = Masters()
    elif remove:
        masters = Masters(members=old.members - members, roles=old.roles - roles)
    else:
        masters = Masters(members=old.members | members, roles=old.roles | roles)
    if len(masters.members) + len(masters.roles) > MOST_MASTERS:
        raise Problem(_("A campaign names at most {most} GMs. Name a role instead.", most=MOST_MASTERS))
    await campaigns.save(seat.db, replace(campaign, masters=masters))
    return Reply(view.masters(masters), private=True)


async def prefer(seat: Seat, options: dict[str, Any]) -> Reply:
    campaign = await seat.administered()
    campaign = replace(campaign, preferences=campaign.preferences.edited(options))
    await campaigns.save(seat.db, campaign)
    with publicly(campaign):
        return Reply("\n".join([bold(campaign.name), *view.preferences(campaign.preferences)]))


async def show(seat: Seat) -> Reply:
    campaign = await seat.campaign()
    held = await sheets.of_campaign(seat.db, campaign.id)
    channels = await campaigns.channels(seat.db, campaign.id)
    return view.overview(campaign, await seat.compendium(campaign), len(held), channels)


async def listing(seat: Seat) -> Reply:
    here = await seat.campaign()
    return view.listing(await campaigns.of_guild(seat.db, seat.caller.guild), here)


async def ask_delete(seat: Seat, name: str | None) -> Reply:
    campaign = await administered(seat, name)
    return view.confirm_deletion(campaign, await fights.count_open(seat.db, campaign.id))


async def delete(seat: Seat, campaign_id: int) -> Reply:
    campaign = await administered(seat, campaign_id)
    await campaigns.remove(seat.db, campaign.id)
    text = _(
        "{name} was deleted. Its channels now use the server's default campaign.", name=bold(campaign.name)
    )
    return Reply(text, private=True, in_place=True)


async def _found(seat: Seat, archive: Archive, name: str) -> Campaign:
    await seat.administered()
    known = await campaigns.of_guild(seat.db, seat.caller.guild)
    if any(key(campaign.name) == key(name) for campaign in known):
        raise Problem(
            _(
                "This server already has a campaign called {name}. Choose another name, "
                "or use `/campaign use`.",
                name=bold(name),
            )
        )
    if len(known) >= MOST_CAMPAIGNS:
        raise Problem(
            _("A server holds {most} campaigns. Make room with `/campaign delete`.", most=MOST_CAMPAIGNS)
        )
    campaign = await new_campaigns.found(seat.db, seat.caller.guild, name, archive)
    await campaigns.bind(seat.db, campaign.id, seat.caller.channel)
    return campaign


def _bound(seat: Seat, campaign: Campaign) -> Reply:
    with publicly(campaign):
        text = "📖 " + _("This channel now plays the campaign {name}.", name=bold(campaign.name))
        note = "\n-# " + _("The open fight stays with the campaign that it began in.")
        return Reply(text + (note if seat.in_fight else ""))

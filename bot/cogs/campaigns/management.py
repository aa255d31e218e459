"""Creating, choosing, configuring and deleting campaigns."""

from dataclasses import replace
from typing import Any

from bot.cogs.campaigns import views
from bot.cogs.compendium import changes
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.interactions.lookup import find
from bot.markup import bold
from bot.models.archive import Archive
from bot.models.records import Campaign, Masters
from bot.problem import Problem
from bot.storage import campaigns, fights, new_campaigns
from bot.storage.maintenance import deletion
from bot.ui.reply import Pressed, Reply
from rules.model.names import key, unused

MOST_CAMPAIGNS = 50
MOST_MASTERS = 25


async def administered(ctx: Context, choice: str | int | None) -> Campaign:
    """The campaign chosen by name or id, or else the channel's. Refuses a caller who is not its admin."""
    if choice is None:
        return await ctx.administered()
    await ctx.campaign()
    known = await campaigns.of_guild(ctx.db, ctx.caller.guild)
    campaign = (
        find(choice, known) if isinstance(choice, str) else next((c for c in known if c.id == choice), None)
    )
    if campaign is None:
        raise Problem(_("That campaign no longer exists. See `/campaign list`."))
    ctx.caller.require_admin(campaign)
    return campaign


async def create(ctx: Context, name: str) -> Reply:
    campaign = await _create_here(ctx, new_campaigns.starter(), name)
    if not ctx.caller.manages_server:
        # Name the creator as a GM, or they would have no rights over the new campaign.
        await campaigns.save(ctx.db, replace(campaign, masters=Masters(members=frozenset([ctx.caller.user]))))
    return _now_playing(ctx, campaign)


async def create_from_archive(ctx: Context, archive: Archive, name: str | None) -> Reply:
    """Create a campaign from an export, and play it in this channel. It starts with no named GMs."""
    known = await campaigns.of_guild(ctx.db, ctx.caller.guild)
    reply = _now_playing(ctx, await _create_here(ctx, archive, name or unused(archive.name, known)))
    if not ctx.caller.manages_server:
        text = _(
            "An imported campaign has no GMs. Ask someone with Manage Server to use `/campaign gm` here."
        )
        reply.aside = Reply(text, private=True)
    return reply


async def use(ctx: Context, name: str) -> Reply:
    await ctx.administered()
    campaign = await administered(ctx, name)
    await campaigns.bind(ctx.db, campaign.id, ctx.caller.channel)
    return _now_playing(ctx, campaign)


async def name_masters(
    ctx: Context, member: int | None, role: int | None, remove: bool, everyone: bool
) -> Reply:
    campaign = await ctx.administered()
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
        raise Problem(_("A campaign has at most {most} GMs. To have more, name a role.", most=MOST_MASTERS))
    await campaigns.save(ctx.db, replace(campaign, masters=masters))
    was = "\n-# " + _("Before: {was}", was=views.masters(old)) if old != masters else ""
    return Reply(views.masters(masters) + was, private=True)


async def set_preferences(ctx: Context, options: dict[str, Any]) -> Reply:
    campaign = await ctx.administered()
    old = campaign.preferences
    campaign = replace(campaign, preferences=old.edited(options))
    await campaigns.save(ctx.db, campaign)
    with publicly(campaign):
        changed = [f"✏️ {line}" for line in changes.between(old, campaign.preferences)]
        return Reply("\n".join([bold(campaign.name), *changed, *views.preferences(campaign.preferences)]))


async def listing(ctx: Context) -> Reply:
    here = await ctx.campaign()
    return views.listing(await campaigns.of_guild(ctx.db, ctx.caller.guild), here)


async def ask_delete(ctx: Context, name: str | None) -> Reply:
    campaign = await administered(ctx, name)
    return views.confirm_deletion(campaign, await fights.count_open(ctx.db, campaign.id))


async def delete(ctx: Context, campaign_id: int) -> Reply:
    campaign = await administered(ctx, campaign_id)
    await deletion.mark_campaign(ctx.db, campaign.id)
    text = _(
        "{name} was deleted. Its channels now use the server's default campaign.", name=bold(campaign.name)
    )
    return Reply(text, private=True, pressed=Pressed.REPLACED)


async def _create_here(ctx: Context, archive: Archive, name: str) -> Campaign:
    await ctx.administered()
    known = await campaigns.of_guild(ctx.db, ctx.caller.guild)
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
    campaign = await new_campaigns.found(ctx.db, ctx.caller.guild, name, archive)
    await campaigns.bind(ctx.db, campaign.id, ctx.caller.channel)
    return campaign


def _now_playing(ctx: Context, campaign: Campaign) -> Reply:
    with publicly(campaign):
        text = "📖 " + _("This channel now uses the campaign {name}.", name=bold(campaign.name))
        note = "\n-# " + _("The open fight stays with the campaign that it began in.")
        return Reply(text + (note if ctx.in_fight else ""))

"""The user, server and channel of an interaction, and the user's and the bot's permissions there."""

from dataclasses import dataclass, replace

import discord

from bot.i18n import N_, _
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from rules.model import limits
from rules.model.names import key, tidy


def name_of(user: discord.User | discord.Member) -> str:
    shown = tidy(user.display_name)[: limits.NAME]
    return shown if key(shown) else user.name


PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}
"""The permissions, with their labels, that the bot needs to post in a channel without an interaction."""


def invite_link(application: int) -> str:
    least = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application, permissions=least)


def is_at_a_table(interaction: discord.Interaction) -> bool:
    """Whether the interaction is in a server that installed the bot. A user's own install is not enough."""
    is_guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.guild_id is not None and not is_guest


def lack_of_access(interaction: discord.Interaction) -> str:
    """The advice to show when the bot cannot write in the interaction's channel."""
    missing = [
        _(label) for name, label in PERMISSIONS.items() if not getattr(interaction.app_permissions, name)
    ]
    if missing:
        advice = _("Ask an admin to give me: {permissions}.", permissions=", ".join(missing))
    else:
        advice = _("Ask an admin to add me to this channel or thread.")
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        link = invite_link(interaction.application_id)
        advice += " " + _("If I am not a member of the server, [invite me]({link}).", link=link)
    return advice


def person(user: discord.User | discord.Member) -> discord.User | discord.Member:
    """Return the user, or raise `Problem` if it is a bot."""
    if user.bot:
        raise Problem(_("A bot cannot play or run a game. Choose a person."))
    return user


@dataclass(frozen=True, slots=True)
class Caller:
    interaction: int
    user: int
    name: str
    guild: int
    channel: int
    parent: int | None
    """The parent channel, if `channel` is a thread."""
    manages_server: bool
    roles: frozenset[int]

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Caller":
        user, channel = interaction.user, interaction.channel
        if interaction.guild_id is None or channel is None or not isinstance(user, discord.Member):
            raise Problem(
                _("This only works in a server's channel. Here you can use `/roll`, `/test` and `/help`.")
            )
        if not is_at_a_table(interaction):
            raise Problem(
                _(
                    "This server has not added Peleja, so only `/roll` and `/test` work here. "
                    "For fights, ask an admin to [invite it]({link}).",
                    link=invite_link(interaction.application_id),
                )
            )
        permissions = interaction.permissions
        # The public `Member.roles` lists only cached roles, and a server without the bot user has none.
        roles = frozenset((*user._roles, interaction.guild_id))
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        manages = permissions.manage_guild or permissions.administrator
        return cls(
            interaction.id, user.id, name_of(user), interaction.guild_id, channel.id, parent, manages, roles
        )

    def as_member(self, member: discord.Member) -> "Caller":
        """A member who was named in this command, as if they had used it, to check their rights."""
        permissions = member.resolved_permissions or member.guild_permissions
        return replace(
            self,
            user=person(member).id,
            name=name_of(member),
            manages_server=permissions.manage_guild or permissions.administrator,
            roles=frozenset((*member._roles, self.guild)),
        )

    def administers(self, campaign: Campaign) -> bool:
        masters = campaign.masters
        return self.manages_server or self.user in masters.members or not self.roles.isdisjoint(masters.roles)

    def runs(self, campaign: Campaign, sheet: StoredSheet) -> bool:
        """Whether the caller may bring a character into a fight, or change their state without their owner.

        An admin may, and so may the GM of an open fight that holds them. While the campaign names no GM, so
        may their player's usual GM, unless they are in another GM's open fight.
        """
        if self.administers(campaign) or any(fight.gm == self.user for fight in sheet.fights):
            return True
        return sheet.usual_gm == self.user and not (campaign.masters or sheet.fights)

    def require_admin(self, campaign: Campaign) -> None:
        if not self.administers(campaign):
            raise Problem(
                _(
                    "Only someone with Manage Server, or a GM named with `/campaign gm`, can do that. "
                    "Ask one of them."
                )
            )

    def may_open_fights(self, campaign: Campaign) -> bool:
        """Whether the caller may open or reopen a fight. Anyone may if no GM is named."""
        return not campaign.masters or self.administers(campaign)

    def require_opener(self, campaign: Campaign) -> None:
        if not self.may_open_fights(campaign):
            raise Problem(
                _("Only this campaign's GMs open fights. Ask one of them; `/campaign view` names them.")
            )

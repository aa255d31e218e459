"""The messages that give a campaign's settings, list campaigns and confirm a deletion."""

from collections.abc import Sequence

import discord

from bot.i18n import Language, _, ngettext
from bot.markup import bold
from bot.models.preferences import Preferences
from bot.models.records import Campaign, Masters
from bot.ui.components import Payload, button
from bot.ui.reply import Reply

_LANGUAGES = {Language.PORTUGUESE: "Português", Language.ENGLISH: "English"}


class ExportCampaignButton(Payload, verb="export"):
    campaign: int


class DeleteCampaignButton(Payload, verb="delete"):
    campaign: int


def masters(named: Masters) -> str:
    if not named:
        return _("No named GMs: anyone may open a fight.")
    names = [
        *(f"<@{member}>" for member in sorted(named.members)),
        *(f"<@&{role}>" for role in sorted(named.roles)),
    ]
    return _("GMs: {names}", names=", ".join(names))


def language(chosen: Preferences) -> str:
    return _("Language: {language}", language=_LANGUAGES[chosen.language])


def preferences(chosen: Preferences) -> list[str]:
    rules = {_(rule.column.description): getattr(chosen, rule.attribute) for rule in chosen.fields()}
    return [
        language(chosen),
        _("House rules, from the next fight on:"),
        *(f"{'☑️' if on else '⬜'} {rule}" for rule, on in rules.items()),
    ]


def listing(known: Sequence[Campaign], here: Campaign) -> Reply:
    lines = []
    for campaign in known:
        tags = [_("in channels with no campaign of their own")] * campaign.is_default + [
            _("in this channel")
        ] * (campaign.id == here.id)
        lines.append(" · ".join([bold(campaign.name), *tags]))
    return Reply(
        embed=discord.Embed(title=_("Campaigns"), description="\n".join(lines)),
        private=True,
    )


def confirm_deletion(campaign: Campaign, open_fights: int) -> Reply:
    text = _(
        "Delete {name}, with its weapons, bestiary, Traits, sheets and fights? This cannot be undone. "
        "Export it first to keep a copy.",
        name=bold(campaign.name),
    )
    if open_fights:
        text += "\n⚠️ " + ngettext("It has {n} open fight.", "It has {n} open fights.", open_fights)
    export = button(_("Export first"), ExportCampaignButton(campaign.id), lit=True)
    delete = button(_("Delete"), DeleteCampaignButton(campaign.id), danger=True)
    return Reply(text, rows=[[export, delete]], private=True)

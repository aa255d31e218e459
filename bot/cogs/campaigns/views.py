"""Campaigns, as admins and players see them."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.i18n import Language, _, ngettext
from bot.models.compendium import Compendium
from bot.models.entries import Preferences
from bot.models.records import Campaign, Masters
from bot.ui.components import Verb, button
from bot.ui.markup import bold, clip
from bot.ui.reply import EMBED_TEXT, Reply

MOST_CHANNELS = 20
_LANGUAGES = {Language.PORTUGUESE: "Português", Language.ENGLISH: "English"}


def masters(named: Masters) -> str:
    if not named:
        return _("No named GMs: anyone may open a fight.")
    names = [
        *(f"<@{member}>" for member in sorted(named.members)),
        *(f"<@&{role}>" for role in sorted(named.roles)),
    ]
    return _("GMs: {names}", names=", ".join(names))


def preferences(chosen: Preferences) -> list[str]:
    rules = {
        _("A hit deals at least 1"): chosen.minimum_damage,
        _("One heavy-weapon attack a turn"): chosen.one_heavy_attack,
        _("Focus also helps ability Tests"): chosen.focus_on_tests,
        _("Players see enemies' HP"): chosen.visible_enemy_hp,
    }
    return [
        _("Language: {language}", language=_LANGUAGES[chosen.language]),
        _("House rules, from the next fight on:"),
        *(f"{'✅' if on else '⬜'} {rule}" for rule, on in rules.items()),
    ]


def overview(campaign: Campaign, compendium: Compendium, sheets: int, channels: Sequence[int]) -> Reply:
    places = [f"<#{channel}>" for channel in channels[:MOST_CHANNELS]] + ["…"] * (
        len(channels) > MOST_CHANNELS
    )
    places += [_("any without a campaign")] if campaign.is_default else []
    lines = [
        f"📖 {bold(campaign.name)}",
        _("Channels: {names}", names=", ".join(places)),
        masters(campaign.masters),
        _(
            "Weapons: {weapons} · Creatures: {creatures} · Traits: {traits} · Sheets: {sheets}",
            weapons=len(compendium.weapons.live),
            creatures=len(compendium.creatures.live),
            traits=len(compendium.traits.live),
            sheets=sheets,
        ),
        *preferences(campaign.preferences),
    ]
    return Reply(embed=discord.Embed(description="\n".join(lines)), private=True)


def listing(known: Sequence[Campaign], here: Campaign) -> Reply:
    lines = []
    for campaign in known:
        tags = [_("default")] * campaign.is_default + [_("this channel")] * (campaign.id == here.id)
        lines.append(" · ".join([bold(campaign.name), *tags]))
    return Reply(
        embed=discord.Embed(title=_("Campaigns"), description=clip("\n".join(lines), EMBED_TEXT)),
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
    export = button(_("Export first"), Verb.EXPORT_CAMPAIGN, campaign.id, style=ButtonStyle.primary)
    delete = button(_("Delete"), Verb.DELETE_CAMPAIGN, campaign.id, style=ButtonStyle.danger)
    return Reply(text, rows=[[export, delete]], private=True)

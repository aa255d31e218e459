"""The text of `/campanha ver`: the party, this channel's fight, and then the campaign's settings."""

from collections.abc import Iterator, Sequence

from bot.cogs.campaigns import views
from bot.cogs.pace import setting
from bot.cogs.sheets import party
from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold, joined, plain
from bot.models.kinds import TABULAR
from bot.models.records import Campaign, StoredFight, StoredSheet
from bot.storage import campaigns, entries
from bot.ui import words
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules import Phase
from rules.mechanics import turns

MOST_CHARACTERS = 20
MOST_CHANNELS = 10
LONGEST_CONDITIONS = 60


async def overview(ctx: Context, campaign: Campaign, everyone: Sequence[StoredSheet]) -> Reply:
    lines = [f"### {plain(campaign.name)}", *_party(everyone)]
    if ctx.latest and ctx.latest.is_open:
        lines += ["", _fight(ctx.latest)]
    counts = await entries.count_public(ctx.db, campaign.id)
    sizes = [f"{_(kind.kind.contents).capitalize()}: {counts.get(kind.kind.code, 0)}" for kind in TABULAR]
    small = [
        views.masters(campaign.masters),
        _channels(campaign, await campaigns.channels(ctx.db, campaign.id)),
        " · ".join([*sizes, f"{_('Sheets')}: {len(everyone)}"]),
        views.language(campaign.preferences),
    ]
    return card(
        [*lines, "", *_settings(campaign), *(f"-# {line}" for line in small)], private=True, room=3900
    )


def _party(everyone: Sequence[StoredSheet]) -> Iterator[str]:
    """A line for each current character and companion, with those who are away last."""
    here = {sheet.id for sheet in party.in_play(everyone)}
    members = sorted(party.whole(everyone), key=lambda sheet: sheet.id not in here)
    yield from (_member(sheet, is_away=sheet.id not in here) for sheet in members[:MOST_CHARACTERS])
    if not members:
        yield _("No characters yet. Players make theirs with `/sheet view`, or by rolling initiative.")
    if len(members) > MOST_CHARACTERS:
        yield _("… and {count} more", count=len(members) - MOST_CHARACTERS) + " · " + _("See `/sheet list`.")


def _member(sheet: StoredSheet, *, is_away: bool) -> str:
    state = sheet.state
    facts = [f"{words.bar(state.hp, state.max_hp)} {bold(sheet.name)} {state.hp}/{state.max_hp}"]
    facts += [_("companion")] * sheet.is_companion
    facts += [bold(_("has died"))] if state.dead else [bold(_("is dying"))] * bool(state.dying)
    facts += [joined((held.name for held in state.conditions), LONGEST_CONDITIONS)] * bool(state.conditions)
    return " · ".join([*facts, *[_("away")] * is_away])


def _fight(stored: StoredFight) -> str:
    fight = turns.upcoming(stored.fight)
    facts = [bold(_("Open fight")), plain(fight.title)]
    facts.append(_("initiative") if fight.phase is Phase.INITIATIVE else _("round {n}", n=fight.round))
    facts.append(_("{who} is up", who=plain(fight.pointed.name)) if fight.pointed else "")
    return " · ".join(filter(None, facts))


def _settings(campaign: Campaign) -> Iterator[str]:
    chosen = campaign.preferences
    if chosen.reminder or chosen.deadline:
        yield from setting.described(chosen)
    if rules := [_(rule.column.description) for rule in chosen.fields() if getattr(chosen, rule.attribute)]:
        yield "### " + _("House rules")
        yield from (f"- {rule}" for rule in rules)
        yield ""


def _channels(campaign: Campaign, channels: Sequence[int]) -> str:
    places = [f"<#{channel}>" for channel in channels[:MOST_CHANNELS]] + ["…"] * (
        len(channels) > MOST_CHANNELS
    )
    places += [_("all that have no campaign of their own")] * campaign.is_default
    return _("Channels: {names}", names=", ".join(places))

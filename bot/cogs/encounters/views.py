"""Encounters and suggestions, each with the button that opens it."""

from bot.cogs.compendium.references import code_of
from bot.cogs.encounters.opening import creature_of
from bot.i18n import _, number
from bot.models.compendium import Compendium
from bot.models.encounters import EncounterEntry
from bot.models.records import Campaign
from bot.ui.components import Payload, button
from bot.ui.markup import bold
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules.suggestions import Search


class EncounterButton(Payload, verb="encounter"):
    campaign: int
    name: int
    """From `code_of`."""


class LineupButton(Payload, verb="lineup"):
    campaign: int
    squads: tuple[int, ...] = ()
    """Each creature's code, then how many."""


def encounter(campaign: Campaign, entry: EncounterEntry, compendium: Compendium, note: str = "") -> Reply:
    lines = [f"🗂️ {bold(entry.name)}"]
    for squad in entry.squads:
        tags = (
            [_("hidden")] * squad.hidden
            + [_("ally")] * squad.allied
            + [", ".join(squad.squares)] * bool(squad.squares)
        )
        creature = creature_of(squad, compendium)
        lines.append(" · ".join([f"{squad.how_many} {bold(creature.name)}", *tags]))
        lines.append("-# " + " · ".join(creature.facts(compendium)))
    lines += [f"🗺️ {fact}" for fact in list(entry.facts(compendium))[1:]]
    reply = card(lines, note, private=True)
    reply.rows = [[button(_("Start"), EncounterButton(campaign.id, code_of(entry.name)), lit=True)]]
    return reply


def suggestions(campaign: Campaign, search: Search) -> Reply:
    if not search.found:
        if search.exhausted:
            text = _(
                "These creatures make no lineup of that difficulty for this party. Try another difficulty, "
                "or add creatures with `/bestiary create`."
            )
        else:
            text = _(
                "I found no lineup of that difficulty among these creatures in the time that I have. Name "
                "a few in `creatures`, or try another difficulty."
            )
        return Reply(text, private=True)
    lines, buttons = [], []
    for place, (lineup, chance) in enumerate(search.found, 1):
        typed = ", ".join(f"{count} {sheet.name}" for sheet, count in lineup)
        lines.append(
            f"{place}. {bold(typed)} · " + _("about {chance} to win", chance=f"{round(100 * chance)}%")
        )
        codes = tuple(number for sheet, count in lineup for number in (code_of(sheet.name), count))
        buttons.append(button(f"{_('Start')} {place}", LineupButton(campaign.id, codes), lit=True))
    method = _(
        "From {count} simulated fights against the current sheets. `/simulate` gives a closer figure.",
        count=number(search.fights),
    )
    return Reply("\n".join([*lines, f"-# {method}"]), rows=[buttons], private=True)

"""The messages that show an encounter or suggested lineups, each with a button that starts the fight."""

from collections.abc import Iterator

from bot.cogs.combat.gm.encounters import creature_of
from bot.cogs.compendium.descriptions.entries import facts_of
from bot.cogs.compendium.references import code_of
from bot.i18n import _, number
from bot.interactions.lookup import split_number
from bot.markup import bold, plain
from bot.models.compendium import Compendium
from bot.models.encounters import EncounterEntry, Member
from bot.models.records import Campaign
from bot.ui import words
from bot.ui.components import Payload, button
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules import Band
from rules.analysis.suggestions import Search


class EncounterButton(Payload, verb="encounter"):
    campaign: int
    name: int
    """The `code_of` the encounter's name."""
    checksum: int | None = None
    """The encounter's checksum when the message was drawn. None if the message shows only its name."""


class RestoreEncounterButton(Payload, verb="restore-encounter"):
    """Undoes the save that made the encounter with this checksum."""

    campaign: int
    name: int
    checksum: int


class LineupButton(Payload, verb="lineup"):
    campaign: int
    squads: tuple[int, ...] = ()
    """A flat list of pairs: the `code_of` a creature's name, then its count."""


def encounter(
    campaign: Campaign,
    entry: EncounterEntry,
    compendium: Compendium,
    note: str = "",
    *,
    undoable: bool = False,
) -> Reply:
    lines = [f"🗂️ {bold(entry.name)}" + (f" · {plain(entry.title)}" if entry.title else "")]
    for squad in entry.squads:
        tags = (
            [_("hidden")] * squad.hidden
            + [_("ally")] * squad.allied
            + [_("{hp} HP", hp=squad.hp)] * bool(squad.hp)
            + [", ".join(squad.squares)] * bool(squad.squares)
        )
        creature = creature_of(squad, compendium)
        lines.append(" · ".join([words.squad(bold(creature.name), squad.how_many), *tags]))
        lines.append("-# " + " · ".join(facts_of(creature, compendium)))
        for member in squad.members:
            own = list(_differences(member))
            if own or split_number(member.name)[0] != creature.name != member.name:
                lines.append(" · ".join([f"-# └ {bold(member.name)}", *own]))
    lines += [f"🗺️ {fact}" for fact in facts_of(entry, compendium)[1:]]
    reply, shown = card(lines, note, private=True), (campaign.id, code_of(entry.name), entry.checksum)
    undo = [button(_("Undo"), RestoreEncounterButton(*shown))] if undoable else []
    reply.rows = [[button(_("Start"), EncounterButton(*shown), lit=True), *undo]]
    return reply


def _differences(member: Member) -> Iterator[str]:
    """Short texts for each way in which a saved combatant differs from its creature."""
    if member.hp:
        yield _("{hp} HP", hp=member.hp)
    if member.dice:
        yield f"{member.dice}d6"
    if member.weapon:
        yield plain(member.weapon)
    if member.actions:
        yield words.actions(member.actions)
    if member.resistance is not None:
        yield _("resistance {amount}", amount=member.resistance)
    if member.band is not Band.ENEMIES:
        yield words.term(member.band)
    yield from (f"✨ {plain(name)}" for name in member.powers if name not in member.uses)
    yield from (f"✨ {plain(name)} ×{left}" for name, left in member.uses.items())
    yield from (f"🎒 {plain(words.item(name, count))}" for name, count in (member.bag or {}).items())
    yield from (f"🏷️ {words.condition(saved.condition())}" for saved in member.conditions)


def suggestions(campaign: Campaign, search: Search) -> Reply:
    if not search.found:
        if search.exhausted:
            text = _(
                "These creatures make no lineup of that difficulty for this party. Try another difficulty, "
                "or add creatures with `/bestiary create`."
            )
        else:
            text = _(
                "I found no lineup of that difficulty among those that I could try. Name "
                "a few in `creatures`, or try another difficulty."
            )
        return Reply(text, private=True)
    lines, buttons = [], []
    for place, (lineup, chance) in enumerate(search.found, 1):
        typed = ", ".join(words.squad(sheet.name, count) for sheet, count in lineup)
        lines.append(f"{place}. {bold(typed)} · {_chance_to_win(round(100 * chance))}")
        codes = tuple(number for sheet, count in lineup for number in (code_of(sheet.name), count))
        buttons.append(button(f"{_('Start')} {place}", LineupButton(campaign.id, codes), lit=True))
    method = _(
        "From {count} simulated fights against the current sheets. `/simulate` gives a closer figure.",
        count=number(search.fights),
    )
    return Reply("\n".join([*lines, f"-# {method}"]), rows=[buttons], private=True)


def _chance_to_win(percent: int) -> str:
    """An estimated chance of victory. A simulation cannot prove 0% or 100%, so those are given in words."""
    if percent == 100:
        return _("a win is almost certain")
    return _("about {chance} to win", chance=f"{percent}%") if percent else _("a win is almost impossible")

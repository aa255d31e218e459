"""Any entry in words, and the warnings about it."""

from collections.abc import Iterable, Iterator

from bot.cogs.compendium.descriptions.powers import power_facts, power_warnings
from bot.cogs.compendium.descriptions.traits import trait_entry_facts, trait_in_short, trait_warnings
from bot.cogs.compendium.descriptions.weapons import weapon_facts
from bot.i18n import _
from bot.markup import clip, joined, plain
from bot.models.compendium import Compendium
from bot.models.creatures import USUAL_ACTIONS, CreatureEntry
from bot.models.encounters import EncounterEntry
from bot.models.entries import Entry
from bot.models.powers import PowerEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import WeaponEntry
from bot.ui import words

LONGEST_LIST = 500
LONGEST_LINEUP = 170


def facts_of(entry: Entry, compendium: Compendium) -> list[str]:
    """The phrases that follow an entry's name in a list."""
    match entry:
        case WeaponEntry():
            return [*weapon_facts(entry.weapon()), *[_("GM only")] * entry.gm_only]
        case PowerEntry():
            described = [plain(entry.description)] if entry.description else []
            return [*power_facts(entry.power()), *described, *[_("GM only")] * entry.gm_only]
        case TraitEntry():
            return trait_entry_facts(entry, compendium)
        case CreatureEntry():
            return list(_creature_facts(entry, compendium))
        case EncounterEntry():
            return list(_encounter_facts(entry))
    return []


def warnings_about(entry: Entry, compendium: Compendium) -> Iterable[str]:
    """Warnings about an entry's values that are allowed but look like mistakes."""
    match entry:
        case PowerEntry():
            return power_warnings(entry, compendium)
        case TraitEntry():
            return trait_warnings(entry, compendium)
    return ()


def _creature_facts(entry: CreatureEntry, compendium: Compendium) -> Iterator[str]:
    """Yield phrases for the creature's numbers (with Trait bonuses), then for its Traits and powers."""
    sheet = compendium.creature(entry)
    yield _("{hp} HP", hp=sheet.total_hp)
    yield f"{entry.dice}d6"
    yield plain(entry.weapon) if entry.weapon else _("light weapon")
    if sheet.total_actions != USUAL_ACTIONS:
        yield words.actions(sheet.total_actions)
    if sheet.total_resistance:
        yield _("resistance {amount}", amount=sheet.total_resistance)
    if sheet.traits:
        yield _("Traits: {names}", names=clip(", ".join(map(trait_in_short, sheet.traits)), LONGEST_LIST))
    if sheet.powers:
        yield _("Powers: {names}", names=joined((power.name for power in sheet.powers), LONGEST_LIST))
    if entry.gm_only:
        yield _("GM only")


def _encounter_facts(entry: EncounterEntry) -> Iterator[str]:
    yield joined((words.squad(squad.creature.name, squad.how_many) for squad in entry.squads), LONGEST_LINEUP)
    if entry.rows:
        size = _("map of {width} × {height}", width=len(entry.rows[0]), height=len(entry.rows))
        yield f"{size}, {_('with a picture')}" if entry.picture else size

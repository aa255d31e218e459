"""The kinds of entry. Listing one here gives it commands, files, storage and a place in exports."""

from bot.models.creatures import CreatureEntry
from bot.models.encounters import EncounterEntry
from bot.models.entries import Entry
from bot.models.powers import PowerEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import WeaponEntry

KINDS: tuple[type[Entry], ...] = (WeaponEntry, CreatureEntry, TraitEntry, PowerEntry, EncounterEntry)
TABULAR = tuple(model for model in KINDS if model.kind.tabular)
BY_CODE = {model.kind.code: model for model in KINDS}

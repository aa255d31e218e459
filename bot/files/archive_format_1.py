"""Converting a campaign export of format 1, in which potions were powers with spent uses, to format 2.

It uses the database migration's functions, so an import and an upgrade give the same counts.
"""

from bot.models.archive import LIVE, RETIRED, Archive, ArchivedSheet, PackedEncounter
from bot.models.encounters import EncounterEntry
from bot.models.entries import Entry
from migrations.format_2 import potions
from migrations.format_2.compendium import KINDS, Compendium
from migrations.format_2.states import Item, State
from rules.model.names import key


def with_potions_in_bags(archive: Archive) -> Archive:
    """A valid format-1 archive with the potions of its sheets and encounters moved to their bags."""
    compendium = Compendium(
        (model.kind.code, entry.compact())
        for name, model in (LIVE | RETIRED).items()
        if model.kind.code in KINDS
        for entry in archive.entries(name)
    )
    encounters = EncounterEntry.kind.plural
    return archive.model_copy(
        update={
            "sheets": tuple(_sheet(sheet, compendium) for sheet in archive.sheets),
            encounters: tuple(_encounter(entry, compendium) for entry in archive.entries(encounters)),
        }
    )


def _sheet(sheet: ArchivedSheet, compendium: Compendium) -> ArchivedSheet:
    old, listed = sheet.state(), sheet.entry.compact()
    held = State(old.hp, old.max_hp, dict(old.spent), tuple(Item(*item) for item in old.bag))
    entry, new = potions.converted_sheet(listed, held, compendium)
    names = {key(name): name for name in (*sheet.spent, *(p.name for p in compendium.potions(listed)))}
    return sheet.model_copy(
        update={
            "entry": sheet.entry.model_copy(update={"powers": tuple(entry.get("poderes", ()))}),
            "spent": {names[name]: count for name, count in new.spent.items()},
            "bag": {item.name: item.amount for item in new.bag},
            "granted": tuple(item.name for item in new.bag if item.granted),
        }
    )


def _encounter(entry: Entry | PackedEncounter, compendium: Compendium) -> Entry | PackedEncounter:
    old = entry.compact()
    new = potions.converted_encounter(old, compendium)
    return entry if new == old else PackedEncounter.of(EncounterEntry.model_validate(new))

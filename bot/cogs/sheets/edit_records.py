"""Recording an edit of a sheet's numbers in the journal, for the diary."""

from bot.interactions.context import Context
from bot.models.columns import Declared
from bot.models.compendium import Compendium
from bot.models.journal import FieldEdit, Heading, Occasion, Record
from bot.models.records import Campaign, StoredSheet
from bot.models.sheets import SheetEntry
from bot.models.traits import TraitEntry
from bot.storage import journal

_UNRECORDED = ("notes",)


async def record(ctx: Context, campaign: Campaign, stored: StoredSheet, new: SheetEntry) -> None:
    """Add an entry with the fields that differ between a stored sheet and `new`, without any secret."""
    compendium, edits = await ctx.compendium(campaign), []
    for field in SheetEntry.fields():
        was, now = (_public(version, field, compendium) for version in (stored.entry, new))
        if set(was) != set(now) and field.attribute not in _UNRECORDED:
            gone, added = (tuple(name for name in a if name not in b) for a, b in ((was, now), (now, was)))
            edits.append(FieldEdit(field.alias, gone, added))
    if edits:
        line = journal.Line(stored.id, stored.owner, Record(edits=tuple(edits)))
        await journal.add_entry(ctx.db, campaign.id, ctx.command.author, Heading(Occasion.EDIT), [line])


def _public(entry: SheetEntry, field: Declared, compendium: Compendium) -> list[str]:
    """A field's value as a list of texts, without the names of secret entries."""
    value = getattr(compendium.as_reported(entry, admin=False), field.attribute)
    texts = [str(each) for each in (value if isinstance(value, tuple) else [value]) if each is not None]
    secret = {
        name
        for of, kind, name in entry.references()
        if of is field
        and kind is not TraitEntry
        and (found := compendium.shelf(kind).get(name))
        and found.is_secret
    }
    return [text for text in texts if text not in secret]

"""Recording an edit of a sheet's numbers in the journal, for the diary."""

from bot.interactions.context import Context
from bot.models.compendium import Compendium
from bot.models.entries import Entry
from bot.models.journal import FieldEdit, Heading, Occasion, Record
from bot.models.records import Campaign, StoredSheet
from bot.models.sheets import SheetEntry
from bot.storage import journal

_UNRECORDED = ("notes",)


async def record(ctx: Context, campaign: Campaign, stored: StoredSheet, new: SheetEntry) -> None:
    """Add an entry with the fields that differ between a stored sheet and `new`, without any secret."""
    compendium, edits = await ctx.compendium(campaign), []
    for field in SheetEntry.fields():
        was, now = (
            _public(getattr(version, field.attribute), field.column.refers_to, compendium)
            for version in (stored.entry, new)
        )
        if set(was) != set(now) and field.attribute not in _UNRECORDED:
            gone, added = (tuple(name for name in a if name not in b) for a, b in ((was, now), (now, was)))
            edits.append(FieldEdit(field.alias, gone, added))
    if edits:
        line = journal.Line(stored.id, stored.owner, Record(edits=tuple(edits)))
        await journal.add_entry(ctx.db, campaign.id, ctx.command.author, Heading(Occasion.EDIT), [line])


def _public(value: object, kind: type[Entry] | None, compendium: Compendium) -> list[str]:
    """A field's value as a list of texts, without the names of secret entries."""
    texts = [str(each) for each in (value if isinstance(value, tuple) else [value]) if each is not None]
    return [
        text
        for text in texts
        if not (kind and (entry := compendium.shelf(kind).get(text)) and entry.is_secret)
    ]

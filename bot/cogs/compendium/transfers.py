"""Importing and exporting entries. Files are read and written in a thread, outside any transaction."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal

import discord

from bot import files
from bot.cogs.compendium import changes, editing, import_warnings
from bot.i18n import _
from bot.interactions.attachments import download
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.markup import bold, clip, listed
from bot.models.columns import Declared
from bot.models.compendium import Compendium
from bot.models.entries import Entry
from bot.problem import Problem
from bot.storage import fights
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules.model import limits
from rules.model.names import key


async def import_entries(request: Request, kind: type[Entry], upload: discord.Attachment) -> Reply:
    compendium = await request.read(_administered_compendium, kind)
    async with request.in_turn():
        data = await download(upload, files.MAX_UPLOAD)
        imported = await asyncio.to_thread(
            files.read_entries, kind, data, partial(_faults, compendium), compendium
        )
        warnings = await asyncio.to_thread(import_warnings.of, imported.entries, compendium)
        imported = replace(imported, warnings=[*imported.warnings, *warnings])
        return await request.write(_store, kind, imported, compendium.shelf(kind).live)


async def export_entries(request: Request, kind: type[Entry], form: Literal["csv", "json"]) -> Reply:
    async with request.in_turn():
        compendium = await request.read(_administered_compendium, kind)
        data = await asyncio.to_thread(files.write_entries, kind, compendium.shelf(kind).listed(), form)
    return Reply(files={f"{kind.kind.plural}.{form}": data}, private=True)


async def _administered_compendium(ctx: Context, kind: type[Entry]) -> Compendium:
    return await ctx.compendium(await ctx.administered(), kind)


def _faults(compendium: Compendium, entry: Entry) -> Iterator[tuple[str, str]]:
    """Yield (column, message) for each built-in name or unknown reference in an imported entry."""
    if key(entry.name) in entry.built_in:
        yield "nome", _("{name} is a built-in weapon; delete this line or rename it", name=bold(entry.name))
    for field, referred, name in entry.references():
        if compendium.get(referred, name) is None:
            yield field.alias, _(referred.kind.not_in_campaign, name=bold(name))


def _respelled(compendium: Compendium, entry: Entry) -> Entry:
    """The entry with its references spelled as the campaign spells them, and without repeats."""
    spelled: dict[Declared, dict[str, None]] = {}
    for field, referred, name in entry.references():
        spelled.setdefault(field, {})[(compendium.get(referred, name) or entry).name] = None
    return entry.model_copy(
        update={f.attribute: tuple(names) if f.many else next(iter(names)) for f, names in spelled.items()}
    )


async def _store(
    ctx: Context, kind: type[Entry], imported: files.Imported[Entry], was: Mapping[str, Entry]
) -> Reply:
    """Save imported entries and report the changes.

    `was` holds the stored entries that filled in the file's missing columns. The import is refused if they
    have changed since.
    """
    campaign = await ctx.administered()
    compendium = await ctx.compendium(campaign, kind)
    live = compendium.shelf(kind).live
    if any(
        was.get(key(entry.name)) != live.get(key(entry.name)) or any(_faults(compendium, entry))
        for entry in imported.entries
    ):
        raise Problem(_("The campaign changed while the file was being read. Import it again."))
    editing.require_room(compendium, kind, imported.entries)
    batch = [_respelled(compendium, entry) for entry in imported.entries]
    await editing.store(ctx, campaign, batch)
    added = [entry.name for entry in batch if key(entry.name) not in live]
    replaced = [(live[key(entry.name)], entry) for entry in batch if key(entry.name) in live]
    lines = [
        _("Added ({count}): {names}", count=len(added), names=listed(added) or "—"),
        _(
            "Replaced ({count}): {names}",
            count=len(replaced),
            names=listed(new.name for _old, new in replaced) or "—",
        ),
    ]
    if imported.ignored:
        lines.append(
            _("Ignored columns: {names}", names=listed(clip(name, limits.NAME) for name in imported.ignored))
        )
    lines += [f"⚠️ {warning}" for warning in imported.warnings]
    changed = [
        f"✏️ {bold(new.name)}: {' · '.join(changes.between(old, new))}" for old, new in replaced if old != new
    ]
    timing = changes.timing(await fights.count_open(ctx.db, campaign.id)) if changed else ""
    return card(lines + changed, timing, private=True)

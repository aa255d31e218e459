"""Imports and exports. Files are read and written in a thread, outside any transaction."""

import asyncio
import re
from collections.abc import Iterator
from functools import partial
from typing import Literal

import aiohttp
import discord

from bot import files
from bot.cogs.campaigns import management
from bot.cogs.compendium import editing
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.models.compendium import BUILT_IN, Compendium
from bot.models.entries import CreatureEntry, Entry, WeaponEntry
from bot.problem import Problem
from bot.storage import entries, sheets
from bot.ui.markup import bold, clip, listed
from bot.ui.reply import Reply
from rules import limits
from rules.names import key

_FILE_NAMES = {"weapon": "armas", "creature": "bestiario", "trait": "tracos"}


async def import_entries(request: Request, kind: type[Entry], upload: discord.Attachment) -> Reply:
    compendium = await request.read(_administered_compendium)
    data = await _download(upload)
    imported = await asyncio.to_thread(files.read_entries, kind, data, partial(_faults, compendium))
    return await request.write(_store, kind, imported)


async def export_entries(request: Request, kind: type[Entry], form: Literal["csv", "json"]) -> Reply:
    compendium = await request.read(_administered_compendium)
    data = await asyncio.to_thread(files.write_entries, kind, compendium.shelf(kind).listed(), form)
    return Reply(files={f"{_FILE_NAMES[kind.kind]}.{form}": data}, private=True)


async def import_campaign(request: Request, upload: discord.Attachment, name: str | None) -> Reply:
    await request.read(Context.administered)
    archive = await asyncio.to_thread(files.read_archive, await _download(upload))
    return await request.write(management.adopt, archive, name)


async def export_campaign(request: Request, campaign_id: int | None = None) -> Reply:
    # In a transaction, so that no sheet in it names a weapon that it lacks.
    archive = await request.write(_archive, campaign_id)
    name = re.sub(r"[^a-z0-9]", "", key(archive.name))
    data = await asyncio.to_thread(files.write_archive, archive)
    return Reply(files={f"campanha-{name or 'peleja'}.json": data}, private=True)


async def _administered_compendium(ctx: Context) -> Compendium:
    return await ctx.compendium(await ctx.administered())


async def _download(upload: discord.Attachment) -> bytes:
    if upload.size > files.MAX_UPLOAD:
        raise Problem(
            _("That file is over the limit of 1 MB. Remove pictures and unused sheets, or save it as CSV.")
        )
    try:
        return await upload.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Problem(_("I could not download that file. Attach it again.")) from None


def _faults(compendium: Compendium, entry: Entry) -> Iterator[tuple[str, str]]:
    """What only the campaign can tell is wrong with a line, by column."""
    if isinstance(entry, WeaponEntry) and key(entry.name) in BUILT_IN:
        yield "nome", _("{name} always exists; delete this line or rename it", name=bold(entry.name))
    if isinstance(entry, CreatureEntry):
        if entry.weapon and compendium.weapon(entry.weapon) is None:
            yield (
                "arma",
                _("there is no weapon called {name}; create or import it first", name=bold(entry.weapon)),
            )
        for trait in entry.traits:
            if compendium.traits.get(trait) is None:
                yield (
                    "tracos",
                    _("there is no Trait called {name}; create or import it first", name=bold(trait)),
                )


def _respelled(compendium: Compendium, entry: Entry) -> Entry:
    """With weapons and traits written as the campaign writes them."""
    if not isinstance(entry, CreatureEntry):
        return entry
    sheet = compendium.creature(entry)
    weapon = sheet.weapon.name if entry.weapon and sheet.weapon else None
    return entry.model_copy(update={"weapon": weapon, "traits": tuple(trait.name for trait in sheet.traits)})


async def _store(ctx: Context, kind: type[Entry], imported: files.Imported[Entry]) -> Reply:
    campaign = await ctx.administered()
    compendium = await ctx.compendium(campaign)
    if any(fault for entry in imported.entries for fault in _faults(compendium, entry)):
        raise Problem(_("The campaign changed while the file was being read. Import it again."))
    editing.require_room(compendium, kind, imported.entries)
    await entries.put(ctx.db, campaign.id, [_respelled(compendium, entry) for entry in imported.entries])
    live = compendium.shelf(kind).live
    added = [entry.name for entry in imported.entries if key(entry.name) not in live]
    replaced = [entry.name for entry in imported.entries if key(entry.name) in live]
    lines = [
        _("Added ({count}): {names}", count=len(added), names=listed(added) or "—"),
        _("Replaced ({count}): {names}", count=len(replaced), names=listed(replaced) or "—"),
    ]
    if imported.ignored:
        lines.append(
            _("Ignored columns: {names}", names=listed(clip(name, limits.NAME) for name in imported.ignored))
        )
    return Reply(embed=discord.Embed(description="\n".join(lines)), private=True)


async def _archive(ctx: Context, campaign_id: int | None) -> files.Archive:
    campaign = await management.administered(ctx, campaign_id)
    compendium = await ctx.compendium(campaign)
    return files.Archive(
        name=campaign.name,
        preferences=campaign.preferences,
        weapons=tuple(compendium.weapons.listed()),
        creatures=tuple(compendium.creatures.listed()),
        traits=tuple(compendium.traits.listed()),
        sheets=tuple(
            files.ArchivedSheet(entry=s.entry, owner=s.owner, hp=s.hp, current=s.is_current)
            for s in await sheets.of_campaign(ctx.db, campaign.id)
        ),
        retired_weapons=tuple(compendium.weapons.retired.values()),
        retired_traits=tuple(compendium.traits.retired.values()),
    )

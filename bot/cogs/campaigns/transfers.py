"""Exporting and importing a whole campaign. The file is read and written in a thread."""

import asyncio
import re

import discord

from bot import files
from bot.cogs.campaigns import management
from bot.interactions.attachments import download, one_large_file_at_a_time
from bot.interactions.context import Context
from bot.interactions.request import Request
from bot.models.archive import LIVE, MAX_ARCHIVE, RETIRED, Archive, ArchivedCondition, ArchivedSheet
from bot.models.bags import counts_of, granted_names
from bot.models.compendium import Compendium
from bot.models.kinds import KINDS
from bot.models.pictures import exported
from bot.models.records import Campaign, StoredSheet
from bot.storage import pictures, sheets
from bot.ui.reply import Reply
from rules.model.names import key


async def import_campaign(request: Request, upload: discord.Attachment, name: str | None) -> Reply:
    await request.read(Context.administered)
    async with one_large_file_at_a_time(request):
        archive = await asyncio.to_thread(files.read_archive, await download(upload, MAX_ARCHIVE))
        return await request.write(management.create_from_archive, archive, name)


async def export_campaign(request: Request, campaign_id: int | None = None) -> Reply:
    async with one_large_file_at_a_time(request):
        # Read in one transaction, so that no exported sheet names a weapon that the export lacks.
        campaign, compendium, held, images = await request.write(_contents, campaign_id)
        data = await asyncio.to_thread(
            lambda: files.write_archive(_archive(campaign, compendium, held, images))
        )
    name = re.sub(r"[^a-z0-9]", "", key(campaign.name))
    return Reply(files={f"campanha-{name or 'peleja'}.json": data}, private=True)


async def _contents(
    ctx: Context, campaign_id: int | None
) -> tuple[Campaign, Compendium, list[StoredSheet], dict[str, bytes]]:
    campaign = await management.administered(ctx, campaign_id)
    compendium, held = await ctx.compendium(campaign, *KINDS), await sheets.of_campaign(ctx.db, campaign.id)
    return campaign, compendium, held, await pictures.for_export(ctx.db, campaign.id)


def _archive(
    campaign: Campaign, compendium: Compendium, stored: list[StoredSheet], images: dict[str, bytes]
) -> Archive:
    """Parse every entry into an archive. For a large campaign this is slow, so call it in a thread."""
    shelves = {name: compendium.shelf(model).live for name, model in LIVE.items()}
    shelves |= {name: compendium.shelf(model).retired for name, model in RETIRED.items()}
    # Iterators, so that each encounter is packed before the next is parsed.
    lists = {name: map(shelf.__getitem__, sorted(shelf)) for name, shelf in shelves.items()}
    held = [_archived(sheet, compendium) for sheet in stored]
    return Archive.model_validate(
        lists | {"nome": campaign.name, "preferencias": campaign.preferences, "fichas": held}
    ).model_copy(update={"pictures": exported(images)})


def _archived(sheet: StoredSheet, compendium: Compendium) -> ArchivedSheet:
    state = sheet.state.with_temporary(None)
    return ArchivedSheet(
        entry=sheet.entry,
        owner=sheet.owner,
        hp=state.hp if state.wounds else None,
        current=sheet.is_current,
        spent=_spent(sheet, compendium),
        dead=state.dead,
        dying=state.dying,
        conditions=tuple(map(ArchivedCondition.of, state.conditions)),
        bag=counts_of(state.bag),
        granted=granted_names(state.bag),
        companion=sheet.is_companion,
        away=sheet.is_away,
    )


def _spent(sheet: StoredSheet, compendium: Compendium) -> dict[str, int]:
    """A sheet's spent uses, under names that an import turns back into the same keys.

    That is the key itself, except for the few that `key` changes a second time, such as one made from `″`.
    """
    spent = {}
    for name, count in sheet.state.spent:
        power = (
            None
            if key(name) == name
            else compendium.powers.live.get(name) or compendium.powers.retired.get(name)
        )
        spent[power.name if power else name] = count
    return spent

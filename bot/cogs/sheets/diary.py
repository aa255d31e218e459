"""The diary: pages of the journal's entries, newest first, from which an entry can be undone."""

from collections.abc import Iterator, Mapping

import discord

from bot.cogs.compendium.references import require_campaign
from bot.cogs.sheets.change_lines import Teller
from bot.cogs.sheets.undoing import UndoEntryButton
from bot.i18n import N_, _, ngettext
from bot.interactions.context import Context
from bot.markup import as_typed, bold, joined, plain, struck
from bot.models.journal import JournalEntry, Occasion, Outcome
from bot.models.records import Campaign, StoredSheet
from bot.storage import journal, sheets
from bot.ui import words
from bot.ui.components import Button, Payload, button
from bot.ui.paging import NEUTRAL
from bot.ui.pickers import selects
from bot.ui.reply import EMBED_TEXT, Pressed, Reply

ENTRIES_A_PAGE = 15
SHEETS_AN_ENTRY = 8

_OCCASIONS = {
    Occasion.DAMAGE: N_("Damage"),
    Occasion.HEALING: N_("Healing"),
    Occasion.REST: N_("A rest"),
    Occasion.CONDITION: N_("Condition"),
    Occasion.GIFT: N_("Handed over"),
    Occasion.BAG: N_("Bag"),
    Occasion.POWER_USED: N_("Power used"),
    Occasion.POWER_GIVEN: N_("Power given"),
    Occasion.TEST: N_("Test"),
    Occasion.SAVE: N_("Save Test"),
    Occasion.ASKING: N_("Test asked"),
    Occasion.EDIT: N_("Sheet edited"),
    Occasion.FIGHT: N_("Fight"),
}


class DiaryButton(Payload, verb="diary"):
    campaign: int
    sheet: int | None = None
    """The only sheet to show, if any."""
    before: int | None = None
    """The page starts below this entry, or with 0 at the newest. With None, it is a new message."""


def diary_button(campaign: Campaign, sheet: int | None = None) -> Button:
    return button(_("Diary"), DiaryButton(campaign.id, sheet))


async def page(ctx: Context, press: DiaryButton) -> Reply:
    campaign = await ctx.campaign()
    require_campaign(campaign, press.campaign)
    found = await journal.page(
        ctx.db,
        campaign.id,
        press.sheet,
        before=press.before,
        entries=ENTRIES_A_PAGE + 1,
        sheets=SHEETS_AN_ENTRY,
    )
    ids = {sheet for entry in found for sheet in entry.records}
    cast = await sheets.by_ids(ctx.db, list(ids))
    teller = Teller(await ctx.compendium(campaign), ctx.caller.administers(campaign))
    whose = cast[press.sheet].name if press.sheet in cast else campaign.name
    text, shown = "### " + _("Diary of {name}", name=plain(whose)), list[tuple[JournalEntry, list[str]]]()
    for entry in found[:ENTRIES_A_PAGE]:
        lines = list(_lines(entry, cast, teller))
        title, *details = struck(lines) if entry.is_undone else lines
        block = "\n".join([f"-# {_byline(entry)}", title, *(f"> {line}" for line in details), ""])
        if shown and len(text) + len(block) > EMBED_TEXT:
            break
        text += f"\n{block}"
        shown.append((entry, lines))
    if not shown:
        text += "\n" + _("Nothing yet. Wounds, rests, items, asked Tests and fights will be listed here.")
    undoable = [
        (
            _("Undo {n}", n=entry.number) + f" · {_unformatted(lines)}",
            UndoEntryButton(campaign.id, entry.number),
        )
        for entry, lines in shown
        if _may_undo(ctx, campaign, entry, cast)
    ]
    turning = [button(_("Newest"), DiaryButton(campaign.id, press.sheet, 0))] if press.before else []
    if len(found) > len(shown):
        turning.append(button(_("Older"), DiaryButton(campaign.id, press.sheet, shown[-1][0].number)))
    rows = [*selects(undoable, _("Undo one of these…")), *([turning] if turning else [])]
    embed = discord.Embed(description=text, colour=NEUTRAL)
    return Reply(embed=embed, rows=rows, private=True, pressed=Pressed.replaced_if(press.before is not None))


def _byline(entry: JournalEntry) -> str:
    facts = [f"#{entry.number}", f"<t:{entry.at}:f>", *([f"<@{entry.user}>"] if entry.user else [])]
    return " · ".join([*facts, *[_("undone")] * entry.is_undone])


def _lines(entry: JournalEntry, cast: Mapping[int, StoredSheet], teller: Teller) -> Iterator[str]:
    """An entry's title, and a line for each character. Characters with the same facts share a line."""
    heading, by_facts = entry.heading, dict[str, list[int]]()
    title = [_(_OCCASIONS[heading.occasion]), plain(heading.topic), *_outcome(heading.outcome)]
    for sheet in sorted(entry.records.keys() & cast.keys()):
        by_facts.setdefault(teller.line("", entry.records[sheet]).removeprefix(bold("")), []).append(sheet)
    lines = [
        ", ".join(bold(cast[sheet].name) for sheet in group) + facts for facts, group in by_facts.items()
    ]
    if entry.left_out:
        lines.append(_("… and {count} more", count=entry.left_out))
    yield " · ".join(filter(None, title))
    yield from lines


def _outcome(outcome: Outcome | None) -> Iterator[str]:
    if outcome and outcome.enemies:
        yield _("against {names}", names=joined(words.squad(*kind) for kind in outcome.enemies))
    if outcome and outcome.ending:
        yield words.term(outcome.ending)
    if outcome and outcome.rounds:
        yield ngettext("{n} round", "{n} rounds", outcome.rounds)


def _unformatted(lines: list[str]) -> str:
    return as_typed(" · ".join(lines).replace("**", ""))


def _may_undo(ctx: Context, campaign: Campaign, entry: JournalEntry, cast: Mapping[int, StoredSheet]) -> bool:
    """Whether to offer an entry's undo, judging by the records read. The undo itself checks everything."""
    changed = [cast[sheet] for sheet in entry.changes if sheet in cast]
    if entry.is_undone or not changed:
        return False
    is_own = entry.user == ctx.caller.user and entry.heading.is_harmless
    return is_own or all(ctx.caller.runs(campaign, sheet) for sheet in changed)

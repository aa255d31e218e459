"""Undoing a command that changed characters between fights, from its entry in the journal."""

from collections.abc import Sequence

from bot.cogs.sheets.change_lines import Teller
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.markup import bold, struck
from bot.models.journal import JournalEntry
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from bot.storage import campaigns, characters, journal, sheets
from bot.ui.components import MOST_ROWS, Payload, button
from bot.ui.paging import card
from bot.ui.reply import Reply
from rules.mechanics import undoing


class UndoEntryButton(Payload, verb="undo-entry"):
    campaign: int
    entry: int


def offered(ctx: Context, campaign: Campaign, reply: Reply) -> Reply:
    """Add **Undo** to the reply of a command, if that command changed a state between fights."""
    if ctx.entry is not None:
        with publicly(campaign):
            undo = button(_("Undo"), UndoEntryButton(campaign.id, ctx.entry))
        reply.rows = [*reply.rows[: MOST_ROWS - 1], [undo]]
    return reply


async def undo_pressed(ctx: Context, press: UndoEntryButton) -> Reply:
    known = await campaigns.of_guild(ctx.db, ctx.caller.guild)
    campaign = next((each for each in known if each.id == press.campaign), None)
    entry = await journal.entry(ctx.db, campaign.id, press.entry) if campaign else None
    if campaign is None or entry is None:
        raise Problem(_("That is too old to undo. Mend it with `/heal`, `/damage`, `/condition` or `/bag`."))
    return await undo(ctx, campaign, entry)


async def undo(ctx: Context, campaign: Campaign, entry: JournalEntry) -> Reply:
    """Reverse an entry on the sheets as they are now. It is refused if any of its items cannot go back."""
    if entry.is_undone:
        raise Problem(_("That was already undone. To make the change again, repeat its command."))
    changes = entry.changes
    cast = await sheets.listed(ctx.db, list(changes))
    if not cast or (len(cast) < len(changes) and any(change.bag for change in changes.values())):
        raise Problem(_("One of those sheets was deleted, so that cannot be undone. Use `/bag` or `/give`."))
    await _require_right(ctx, campaign, entry, cast)
    compendium = await ctx.compendium(campaign)
    states, stuck = undoing.states_undone(
        {sheet.id: sheet.state for sheet in cast},
        changes,
        compendium.is_secret,
        death_tests=campaign.preferences.death_tests,
    )
    if stuck:
        raise Problem(
            _(
                "{who} no longer has those items, or has no room for them, so that cannot be undone. "
                "Use `/bag` or `/give`.",
                who=bold(next(sheet.name for sheet in cast if sheet.id in stuck)),
            )
        )
    await characters.write_undone(ctx.command, cast, states, changes)
    await journal.mark_undone(ctx.db, campaign.id, entry.number)
    with publicly(campaign):
        lines = [Teller(compendium).line(sheet.name, entry.records[sheet.id]) for sheet in cast]
        return card(["↩️ " + _("Undone:"), *struck(lines)])


async def _require_right(
    ctx: Context, campaign: Campaign, entry: JournalEntry, cast: Sequence[StoredSheet]
) -> None:
    """Refuse the caller unless they run all of the entry's characters, or it is a player's harmless own."""
    caller = ctx.caller
    if caller.administers(campaign):
        return
    for sheet in cast:
        if other := next((fight for fight in sheet.fights if fight.gm != caller.user), None):
            raise Problem(
                _(
                    "{who} is in the open fight in {channel}, so only its GM or an admin can undo that. "
                    "Ask one of them, or wait for the fight's end.",
                    who=bold(sheet.name),
                    channel=f"<#{other.channel}>",
                )
            )
    if all(caller.runs(campaign, sheet) for sheet in cast):
        return
    if entry.user != caller.user or not entry.heading.is_harmless:
        raise Problem(
            _(
                "Only a GM who runs those characters can undo that. A player can undo only their own "
                "command, if it had no roll and hurt nobody."
            )
        )
    is_only_of_bags = all(change.is_only_of_bag for change in entry.changes.values())
    if not (is_only_of_bags or await journal.are_latest(ctx.db, entry.number, [sheet.id for sheet in cast])):
        raise Problem(_("Something else has happened to that character since. Ask the GM to undo it."))

"""Storing a new request for a Test, and posting its message."""

from bot.cogs.asking import choosing, views
from bot.i18n import _
from bot.interactions.context import Context, publicly
from bot.models.asked_tests import AskedTest, Roller
from bot.models.journal import Heading, Occasion
from bot.models.records import StoredSheet
from bot.problem import Problem
from bot.storage import asked_tests, journal
from bot.ui.reply import Reply
from rules import Condition, Mode
from rules.changes.saves import require_stakes

MOST_ROLLERS = 25


async def ask(
    ctx: Context,
    topic: str,
    targets: str | None,
    mode: Mode,
    is_save: bool,
    damage: int | None = None,
    condition: Condition | None = None,
) -> Reply:
    await choosing.require_asker(ctx)
    require_stakes(damage, condition)
    chosen = await choosing.chosen(ctx, targets, as_gm=bool(damage or condition))
    if not chosen:
        raise Problem(
            _(
                "No living character is present. Name one in `target`, or have the players make theirs "
                "with `/sheet create`."
            )
        )
    if len(chosen) > MOST_ROLLERS:
        raise Problem(
            _(
                "You can ask at most {most} characters at once, and that would be {count}. Choose fewer.",
                count=len(chosen),
                most=MOST_ROLLERS,
            )
        )
    campaign, fight = await ctx.campaign_in_play(), ctx.open_fight().id if ctx.in_fight else None
    rollers = tuple(_roller(ctx, c) for c in chosen)
    asked = AskedTest(
        ctx.caller.user, rollers, topic, mode, is_save, fight, damage=damage, condition=condition
    )
    if asked.has_stakes:
        await choosing.require_right_to_harm(ctx, chosen)
    if lines := [journal.Line(c.id, c.owner) for c in chosen if isinstance(c, StoredSheet)]:
        await journal.add_entry(
            ctx.db, campaign.id, ctx.command.author, Heading(Occasion.ASKING, topic), lines
        )
    key = await asked_tests.create(ctx.db, campaign.id, ctx.caller.channel, asked)
    with publicly(campaign):
        return views.message(campaign.id, key, asked)


def _roller(ctx: Context, c: choosing.Candidate) -> Roller:
    if isinstance(c, StoredSheet):
        return Roller(c.name, c.owner, sheet=c.id, owner=c.owner)
    sheet, owner = (c.origin.sheet, c.origin.owner) if c.origin else (None, None)
    return Roller(c.name, c.player or ctx.open_fight().gm, bool(c.player), sheet, owner, c.id)

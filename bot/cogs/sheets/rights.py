"""Refusing someone who does not run a character. `Caller.runs` decides who does."""

from collections.abc import Callable, Iterable, Sequence

from bot.cogs.sheets import party
from bot.i18n import _
from bot.interactions.context import Context
from bot.interactions.lookup import Lookup, find
from bot.markup import bold
from bot.models.records import Campaign, StoredSheet
from bot.problem import Problem
from rules.model.names import key, matches


def may_play(ctx: Context, campaign: Campaign, sheet: StoredSheet) -> bool:
    """Whether the caller owns a character, or runs them."""
    return sheet.owner == ctx.caller.user or ctx.caller.runs(campaign, sheet)


def require_runner(ctx: Context, campaign: Campaign, cast: Iterable[StoredSheet]) -> None:
    for sheet in cast:
        if not ctx.caller.runs(campaign, sheet):
            raise not_run(sheet)


def run_by_caller(ctx: Context, campaign: Campaign, everyone: Sequence[StoredSheet]) -> list[StoredSheet]:
    """The sheets that the caller runs. Refuses someone who runs none, unless they are an admin."""
    run = [sheet for sheet in everyone if ctx.caller.runs(campaign, sheet)]
    if not (run or ctx.caller.administers(campaign)):
        raise Problem(
            _(
                "Only a GM does that, and you run nobody's character here. Ask your GM, open a fight with "
                "`/fight start`, or have an admin name you with `/campaign gm`."
            )
        )
    return run


def named_and_run(
    ctx: Context,
    campaign: Campaign,
    typed: str,
    everyone: Sequence[StoredSheet],
    group: list[StoredSheet],
    affects: Callable[[StoredSheet], object] = bool,
) -> list[StoredSheet]:
    """Find the sheets in a typed list, all of which the caller must run.

    A word such as "todos" stands for those in `group` whom the caller runs, and that `affects` accepts.
    """
    run_by_caller(ctx, campaign, everyone)
    lookup = Lookup(everyone, groups=dict.fromkeys(party.EVERYONE, group))
    found = lookup.several(typed, lambda sheet: ctx.caller.runs(campaign, sheet) and affects(sheet))
    require_runner(ctx, campaign, found)
    return found


def playable(ctx: Context, campaign: Campaign, name: str, everyone: Sequence[StoredSheet]) -> StoredSheet:
    """Find a sheet that the caller owns or runs. The start of a name means one of those, if any fits."""
    allowed = [sheet for sheet in everyone if may_play(ctx, campaign, sheet)]
    is_whole = any(key(sheet.name) == key(name) for sheet in everyone)
    found = find(name, allowed if matches(name, allowed) and not is_whole else everyone)
    if not may_play(ctx, campaign, found):
        raise not_run(found)
    return found


def not_run(sheet: StoredSheet) -> Problem:
    return Problem(
        _(
            "{who} is not a character that you run. Ask their player or their GM, or have an admin name you "
            "with `/campaign gm`.",
            who=bold(sheet.name),
        )
    )

"""Refusals that open fights cause. Each names the fights' channels, with buttons to leave or to end them."""

from collections.abc import Iterable, Sequence

from bot.i18n import _
from bot.interactions.context import Context
from bot.markup import bold
from bot.models.records import Campaign, OpenFight, StoredSheet
from bot.problem import Problem
from bot.ui.components import MOST_PER_ROW, MOST_ROWS, Button, Payload, button, in_rows

MOST_OF_A_CHARACTER = 5
"""The most open fights that hold one character. Each change to the character is shown in all of them."""


class LeaveFightButton(Payload, verb="leave-fight"):
    """Takes a character out of an open fight in any channel. The `combat` feature handles it."""

    fight: int
    sheet: int


class EndFightButton(Payload, verb="end-fight"):
    """Ends an open fight in any channel. The `combat` feature handles it."""

    fight: int


def require_room(ctx: Context, campaign: Campaign, joining: Iterable[StoredSheet]) -> None:
    """Refuse a character who is in too many open fights to enter another."""
    for sheet in joining:
        if not has_room(sheet):
            cause = _(
                "{who} is already in {count} open fights, which is the limit. Leave one, or have it ended.",
                who=bold(sheet.name),
                count=len(sheet.fights),
            )
            raise refusal(ctx, campaign, cause, sheet.fights, sheet)


def has_room(sheet: StoredSheet) -> bool:
    return len(sheet.fights) < MOST_OF_A_CHARACTER


def refusal(
    ctx: Context, campaign: Campaign, cause: str, fights: Sequence[OpenFight], of: StoredSheet | None = None
) -> Problem:
    """A refusal that lists `fights` after its `cause`. `of` is the character who is in them, if one is."""
    lines, buttons = [cause], list[Button]()
    for place, fight in enumerate(fights[: 2 * MOST_ROWS], 1):
        number = f" {place}" if len(fights) > 1 else ""
        lines.append(f"{number} · <#{fight.channel}>".strip(" ·"))
        is_gm = fight.gm == ctx.caller.user or ctx.caller.administers(campaign)
        if of and (is_gm or (of.owner == ctx.caller.user and not of.state.dying)):
            buttons.append(button(_("Leave the fight") + number, LeaveFightButton(fight.id, of.id)))
        if is_gm:
            buttons.append(button(_("End") + number, EndFightButton(fight.id), danger=True))
    width = 2 if len(buttons) <= 2 * MOST_ROWS else MOST_PER_ROW
    return Problem("\n".join(lines), rows=in_rows(buttons, width))

"""Which sheets are in play: each player's current one, and their companions."""

from collections.abc import Iterable, Sequence

from bot.i18n import _
from bot.models.records import StoredSheet
from bot.models.sheets import MOST_COMPANIONS
from bot.problem import Problem
from bot.storage import sheets
from bot.storage.engine.transaction import Transaction
from bot.ui.markup import listed

EVERYONE = ("todos", "todas", "personagens", "all", "everyone", "characters", "party")
"""The words that stand for a group of sheets in a typed list."""


def in_play(everyone: Iterable[StoredSheet]) -> list[StoredSheet]:
    """Each player's current sheet, followed by their companions."""
    by_owner: dict[int, list[StoredSheet]] = {}
    for sheet in everyone:
        if sheet.is_current or sheet.is_companion:
            by_owner.setdefault(sheet.owner, []).append(sheet)
    return [sheet for own in by_owner.values() for sheet in sorted(own, key=lambda s: s.is_companion)]


def current_of(owner: int, everyone: Iterable[StoredSheet]) -> StoredSheet | None:
    """The owner's current sheet or, if none is marked as current, their newest that is not a companion."""
    own = (sheet for sheet in everyone if sheet.owner == owner and not sheet.is_companion)
    return max(own, key=lambda sheet: (sheet.is_current, sheet.id), default=None)


def companions_of(owner: int, everyone: Iterable[StoredSheet]) -> list[StoredSheet]:
    return [sheet for sheet in everyone if sheet.owner == owner and sheet.is_companion]


def require_room_for_companion(owner: int, everyone: Sequence[StoredSheet]) -> None:
    if len(held := companions_of(owner, everyone)) >= MOST_COMPANIONS:
        raise Problem(
            _(
                "A person has at most {most} companions in a campaign, and there are already {names}. "
                "Delete one, or turn `companion` off for it with `/sheet edit`.",
                most=MOST_COMPANIONS,
                names=listed(sheet.name for sheet in held),
            )
        )


async def ensure_current(db: Transaction, campaign: int, owner: int) -> StoredSheet | None:
    """If the owner has no current sheet, make their newest current and return it. Companions do not count."""
    sheet = current_of(owner, await sheets.of_campaign(db, campaign))
    if sheet is None or sheet.is_current:
        return None
    await sheets.make_current(db, campaign, sheet)
    return sheet

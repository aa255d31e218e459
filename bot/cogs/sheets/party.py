"""Which sheets are in play: each player's current one and their companions, unless they are away."""

import contextlib
from collections.abc import Iterable, Sequence
from typing import Any

from bot.i18n import _
from bot.interactions.lookup import Lookup
from bot.markup import listed
from bot.models.records import StoredSheet
from bot.models.sheets import MOST_COMPANIONS
from bot.problem import Problem
from bot.storage import sheets
from bot.storage.engine.transaction import Transaction
from rules.model.names import key

EVERYONE = ("todos", "todas", "personagens", "jogadores", "all", "everyone", "characters", "players", "party")
"""The words that stand for a group of sheets in a typed list."""


def is_several(lookup: Lookup[Any], typed: str) -> bool:
    """Whether typed text is a list or a group, and not one name or the start of one."""
    if lookup.exact(typed):
        return False
    with contextlib.suppress(Problem):
        return len(lookup.parts(typed)) > 1 or key(typed) in EVERYONE or len(lookup.several(typed)) > 1
    return False


def attending(everyone: Sequence[StoredSheet]) -> list[StoredSheet]:
    """The sheets that groups include: not one that is away, nor any of a player whose current sheet is."""
    absent = {sheet.owner for sheet in everyone if sheet.is_current and sheet.is_away}
    return [sheet for sheet in everyone if not (sheet.is_away or sheet.owner in absent)]


def in_play(everyone: Sequence[StoredSheet]) -> list[StoredSheet]:
    """The party, without those who are away."""
    return whole(attending(everyone))


def living(everyone: Sequence[StoredSheet]) -> list[StoredSheet]:
    """Those of `in_play` who are alive, in the order of `everyone`."""
    return [s for s in attending(everyone) if (s.is_current or s.is_companion) and not s.state.dead]


def whole(everyone: Iterable[StoredSheet]) -> list[StoredSheet]:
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


async def mark_back(db: Transaction, user: int, playing: Iterable[StoredSheet]) -> None:
    """Mark as present the away characters of a person who is playing them."""
    await sheets.set_away(db, [sheet.id for sheet in playing if sheet.is_away and sheet.owner == user], False)

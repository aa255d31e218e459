"""The index of which sheets are in which open fights."""

from sqlalchemy import bindparam, delete, text

from bot.storage.engine.prepared import Prepared
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import fighters
from rules.model.fight import Fight, Phase

# The SELECT makes this insert nothing for a character whose sheet was deleted, whom a fight may still hold.
_ADD = Prepared(
    text(
        "INSERT INTO fighters (sheet_id, fight_id) "
        "SELECT id, CAST(:fight AS INTEGER) FROM sheets WHERE id = :sheet"
    ),
    key=["fight", "sheet"],
)
_REMOVE = Prepared(
    delete(fighters).where(
        fighters.c.fight_id == bindparam("fight"), fighters.c.sheet_id == bindparam("sheet")
    ),
    key=["fight", "sheet"],
)


def follow(db: Transaction, fight: int, before: Fight, after: Fight) -> None:
    """Update the index for a fight that went from `before` to `after`."""
    old, new = _sheets_in(before), _sheets_in(after)
    for sheet in old ^ new:
        db.queue(_ADD if sheet in new else _REMOVE, {"fight": fight, "sheet": sheet})
        db.drop_prefetched(sheet)


def _sheets_in(fight: Fight) -> set[int]:
    """The ids of the sheets in a fight. An ended fight has none."""
    return set() if fight.phase is Phase.ENDED else {c.origin.sheet for c in fight.combatants if c.origin}

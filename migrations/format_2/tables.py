"""The columns that the conversion reads and writes, while the tables have both the old and the new ones."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, LargeBinary, TableClause, Text, column, table
from sqlalchemy.types import TypeEngine


def _table(name: str, numbers: str, texts: str = "", flags: str = "", blobs: str = "") -> TableClause:
    kinds: list[tuple[str, TypeEngine[Any]]] = [
        (numbers, BigInteger()),
        (texts, Text()),
        (flags, Boolean()),
        (blobs, LargeBinary()),
    ]
    return table(name, *(column(each, kind) for names, kind in kinds for each in names.split()))


campaigns = _table("campaigns", "id", "masters")
entries = _table("entries", "campaign_id", "kind key document", "retired")
sheets = _table(
    "sheets", "id campaign_id owner_id hp max_hp dying", "document spent bag conditions state", "dead"
)
fights = _table(
    "fights",
    "id campaign_id channel_id gm_id version depth updated_at panel_id",
    "panel_mark document",
    "is_open",
)
fighters = _table("fighters", "sheet_id fight_id")
journal = _table(
    "journal", "campaign_id fight_id step sheet_id owner_id user_id channel_id at", "document", "undone"
)
players = _table("players", "campaign_id user_id fight_id")
log = _table("log", "fight_id version at", "document")
snapshots = _table("snapshots", "fight_id slot depth version undoable_by", blobs="compressed")
orders = _table("orders", "fight_id combatant", "document")

"""Each player's latest fight under someone else, whose GM is that player's *usual GM*."""

from sqlalchemy import Select, delete, select, text

from bot.models.records import StoredFight
from bot.storage.engine.prepared import Prepared
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import fights, players, sheets

_SET = Prepared(
    text(
        "INSERT INTO players (campaign_id, user_id, fight_id) VALUES (:campaign, :user, :played) "
        "ON CONFLICT (campaign_id, user_id) DO UPDATE SET fight_id = excluded.fight_id "
        "WHERE players.fight_id <> excluded.fight_id"
    ),
    key=["campaign", "user"],
)

USUAL_GM = (
    select(fights.c.gm_id)
    .join_from(players, fights)
    .where(players.c.campaign_id == sheets.c.campaign_id, players.c.user_id == sheets.c.owner_id)
    .where(fights.c.gm_id != sheets.c.owner_id)
    .scalar_subquery()
    .label("usual_gm")
)
"""A column for a query of sheets: the usual GM of the sheet's owner, or NULL."""


def note_play(db: Transaction, stored: StoredFight, user: int) -> None:
    """Record that a person joined a fight or acted in it, unless they are its GM."""
    if user != stored.gm:
        db.queue(_SET, {"campaign": stored.campaign.id, "user": user, "played": stored.id})


async def erase_person(db: Transaction, campaigns: Select[int], person: int) -> None:
    """Forget a person's usual GM, and that they are anyone else's."""
    theirs = select(fights.c.id).where(fights.c.campaign_id.in_(campaigns), fights.c.gm_id == person)
    is_about = (players.c.user_id == person) | players.c.fight_id.in_(theirs)
    await db.execute(delete(players).where(players.c.campaign_id.in_(campaigns), is_about))

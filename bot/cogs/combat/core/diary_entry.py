"""The one entry that a fight leaves in the diary when it ends."""

from collections import Counter

from bot.interactions.context import Context
from bot.interactions.lookup import split_number
from bot.models.journal import Heading, Occasion, Outcome
from bot.models.records import StoredFight
from bot.storage import journal
from rules import Side

MOST_KINDS = 5


async def record(ctx: Context, ended: StoredFight) -> None:
    fight = ended.fight
    everyone = (*fight.combatants, *fight.departed)
    enemies = Counter(split_number(c.name)[0] for c in everyone if c.side is Side.ENEMY and not c.origin)
    outcome = Outcome(fight.ending, fight.rounds_played, tuple(enemies.most_common(MOST_KINDS)))
    lines = [journal.Line(c.origin.sheet, c.origin.owner) for c in everyone if c.origin]
    author, heading = (
        journal.Author(ended.gm, ended.channel),
        Heading(Occasion.FIGHT, fight.title, outcome=outcome),
    )
    await journal.add_entry(ctx.db, ended.campaign.id, author, heading, lines, ended.id)

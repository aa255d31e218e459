"""Finding a fight's combatants by name, by the label of their map token, or by a group's word."""

from collections.abc import Collection

from bot.cogs.sheets import party
from bot.interactions.context import Context
from bot.interactions.lookup import Lookup
from bot.storage import sheets
from bot.ui.map.labels import typed_labels
from rules import Combatant, Fight, Side

EVERYONE = ("todos", "todas", "all", "everyone")
HIDDEN = ("ocultos", "hidden")
SIDES = {
    Side.ENEMY: ("inimigos", "enemies"),
    Side.PARTY: ("personagens", "jogadores", "characters", "players", "party"),
}


async def away(ctx: Context) -> set[int]:
    """The ids of the open fight's combatants who are marked as away, and of their companions."""
    stored = ctx.open_fight()
    if not stored.away:
        return set()
    here = {sheet.id for sheet in party.attending(await sheets.listed(ctx.db, list(stored.states)))}
    absent = stored.states.keys() - here
    return {c.id for c in stored.fight.combatants if c.origin and c.origin.sheet in absent}


def cast_of(fight: Fight, left_out: Collection[int] = ()) -> Lookup[Combatant]:
    """Build the lookup of a fight's combatants, with their token labels and groups such as `inimigos`.

    Those whose ids are `left_out` are in no group, but can be named.
    """
    members = [c for c in fight.combatants if c.id not in left_out]
    groups = dict.fromkeys(EVERYONE, members)
    for side, names in SIDES.items():
        groups |= {name: [c for c in members if c.side is side] for name in names}
    if fight.combatants and fight.combatants[0].id < 0:
        groups |= {word: list(fight.combatants) for word in HIDDEN}
    labels = {label: fight[who] for label, who in typed_labels(fight).items()} if fight.map else {}
    return Lookup(fight.combatants, labels, groups)


def words_for_sheets(fight: Fight) -> tuple[str, ...]:
    """The words for the party, if they mean the campaign's sheets because no character has joined."""
    return () if any(c.origin for c in fight.combatants) or fight.standing(Side.PARTY) else SIDES[Side.PARTY]


def combatant(fight: Fight, choice: str | int) -> Combatant:
    """Find one combatant by a typed name, or by the id stored in a button."""
    if isinstance(choice, int):
        return fight[choice]
    return next((c for c in fight.combatants if c.name == choice), None) or cast_of(fight).one(choice)

"""Finding a fight's combatants by name, by the label of their map token, or by a group's word."""

from bot.interactions.lookup import Lookup
from bot.ui.map.labels import typed_labels
from rules import Combatant, Fight, Side

EVERYONE = ("todos", "todas", "all", "everyone")
HIDDEN = ("ocultos", "hidden")
SIDES = {
    Side.ENEMY: ("inimigos", "enemies"),
    Side.PARTY: ("personagens", "jogadores", "characters", "players", "party"),
}


def cast_of(fight: Fight) -> Lookup[Combatant]:
    """Build the lookup of a fight's combatants, with their token labels and groups such as `inimigos`."""
    groups = {word: list(fight.combatants) for word in EVERYONE}
    for side, names in SIDES.items():
        groups |= {name: [c for c in fight.combatants if c.side is side] for name in names}
    if fight.combatants and fight.combatants[0].id < 0:
        groups |= {word: list(fight.combatants) for word in HIDDEN}
    labels = {label: fight[who] for label, who in typed_labels(fight).items()} if fight.map else {}
    return Lookup(fight.combatants, labels, groups)


def combatant(fight: Fight, choice: str | int) -> Combatant:
    """Find one combatant by a typed name, or by the id stored in a button."""
    if isinstance(choice, int):
        return fight[choice]
    return next((c for c in fight.combatants if c.name == choice), None) or cast_of(fight).one(choice)

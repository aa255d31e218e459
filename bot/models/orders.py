"""Orders: the Actions that a player leaves for a combatant's next turn."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules import Combatant, Fight
from rules.engine import Action
from rules.mechanics import departures, turns


@dataclass(frozen=True)
class Orders:
    owner: int
    actions: tuple[Action, ...]
    round: int = 0
    """The first round in which they may be played. An undo may give back the turn of an earlier one."""
    is_whole_turn: bool = False
    under_way: tuple[int, int] | None = None
    """If earlier ones were played in this turn: the fight's `turn` and `actions_left` after the last."""


def first_due(fight: Fight, orders: Mapping[int, Orders]) -> Combatant | None:
    """The combatant who has an order to play now, if any.

    Orders start only at the start of a turn, and a whole turn of them goes first in its band. Once the fight
    is decided, only a dying combatant's count.
    """
    fight, due = turns.upcoming(fight), []
    for c in turns.ready(fight):
        held = orders.get(c.id)
        if held is None or held.round > fight.round or (departures.is_decided(fight) and not c.dying):
            continue
        if fight.touched:
            return c if held.under_way == (fight.turn, fight.actions_left) else None
        if held.is_whole_turn:
            return c
        if c.id == fight.active:
            due.append(c)
    return next(iter(due), None)

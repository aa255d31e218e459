"""Putting the combatants of a saved fight into a new one."""

from dataclasses import dataclass

from rules.changes import roster
from rules.events import Concealed, Outcome
from rules.mechanics import size
from rules.model.dice import Dice
from rules.model.fight import Combatant, Fight
from rules.model.names import key, unused


@dataclass(frozen=True)
class Restore:
    """Add combatants of one side as they are, with new ids. Nobody rolls initiative or gets a square."""

    saved: tuple[Combatant, ...]
    hidden: bool = False

    def check(self, fight: Fight) -> None:
        roster.require_room(fight, len(self.saved))
        for c in self.saved:
            size.require_capacity(fight, c.sheet, bag=c.bag)
            fight = fight.but(hidden=(*fight.hidden, c))

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        arrived = []
        for c in self.saved:
            if self.hidden:
                c = c.but(id=-len(fight.hidden) - 1, name=unused(c.name, fight.hidden))
                fight = fight.but(hidden=(*fight.hidden, c))
            else:
                c = c.but(id=fight.last_id + 1, name=unused(c.name, fight.combatants))
                fight = roster.admit(_with_number_of(fight, c), c)
            arrived.append(c)
        events = roster.announce(arrived)
        return fight, (Concealed(), *events) if self.hidden else events


def _with_number_of(fight: Fight, c: Combatant) -> Fight:
    """Record the number in a combatant's name, so that later arrivals of its kind go on from it."""
    suffix, kind, numbers = c.name.rpartition(" ")[2], key(c.sheet.name), dict(fight.last_numbers)
    numbers[kind] = max(numbers.get(kind, 1), int(suffix) if suffix.isdecimal() and len(suffix) < 6 else 1)
    return fight.but(last_numbers=tuple(numbers.items()))

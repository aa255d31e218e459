"""Enemies that only the GM knows of.

They wait in `Fight.hidden`, under negative ids and names of their own, and take neither an id nor a number
from the fight until they are revealed. So nothing that players see depends on them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from rules.changes import roster
from rules.engine import Change
from rules.events import Concealed, Edited, EnemiesArrived, Outcome, SideDown
from rules.mechanics import positions
from rules.model import limits
from rules.model.dice import Dice
from rules.model.fight import Combatant, Fight, Side
from rules.model.names import key, numbered
from rules.model.refusals import Reason, Refused, require_within


def in_hiding(fight: Fight) -> list[Combatant]:
    """The hidden enemies, renumbering any whose name a visible combatant has taken."""
    taken, found = {key(c.name) for c in (*fight.combatants, *fight.hidden)}, []
    shown = {key(c.name) for c in fight.combatants}
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for c in fight.hidden:
        if key(c.name) in shown:
            names = (numbered(c.sheet.name, number) for number in numbers[c.sheet.name])
            c = c.but(name=next(name for name in names if key(name) not in taken))
            taken.add(key(c.name))
        found.append(c)
    return found


@dataclass(frozen=True)
class Hide:
    """Add enemies to the fight, hidden from the players."""

    arrival: roster.Enlist

    def check(self, fight: Fight) -> None:
        self.arrival.check(fight.but(combatants=(*fight.combatants, *fight.hidden), hidden=()))

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        hidden = in_hiding(fight)
        everyone = fight.but(combatants=(*fight.combatants, *hidden), map=None)
        after, _ = self.arrival.resolve(everyone, dice)
        lowest = min((c.id for c in hidden), default=0)
        new = [c.but(id=lowest - (c.id - fight.last_id)) for c in after.combatants if c.id > fight.last_id]
        arrived = EnemiesArrived(tuple(c.name for c in new), ids=tuple(c.id for c in new))
        return fight.but(hidden=(*hidden, *new)), (Concealed(), arrived)


@dataclass(frozen=True)
class Backstage:
    """Apply one of the GM's changes to the hidden enemies, as if they were the whole fight."""

    change: Change

    def check(self, fight: Fight) -> None:
        self.change.check(self.stage(fight))

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        after, events = self.change.resolve(self.stage(fight), dice)
        hidden = tuple(sorted(after.combatants, key=lambda c: -c.id))
        told = (event for event in events if not isinstance(event, SideDown))
        return fight.but(hidden=hidden, triggers_due=after.triggers_due), (Concealed(), *told)

    @staticmethod
    def stage(fight: Fight) -> Fight:
        return Fight(rules=fight.rules, combatants=tuple(in_hiding(fight)), map=fight.map)


@dataclass(frozen=True)
class Reveal:
    """Bring hidden enemies into the fight as late arrivals, on their squares or the nearest free ones."""

    who: tuple[int, ...]

    def check(self, fight: Fight) -> None:
        require_within(len(set(self.who)), 1, limits.COMBATANTS)
        if not {c.id for c in fight.hidden} >= set(self.who):
            raise Refused(Reason.NOT_IN_FIGHT)
        roster.require_room(fight, len(set(self.who)))

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        coming = [c for c in fight.hidden if c.id in self.who]
        kinds, arrived = Counter(map(kind_of, coming)), []
        fight = fight.but(hidden=tuple(c for c in fight.hidden if c.id not in self.who))
        for c in coming:
            fight, name = roster.assign_name(fight, kind_of(c), alone=kinds[kind_of(c)] == 1, once=True)
            square = positions.room_to_stand(fight, c) if c.square else positions.edge_square(fight, c.side)
            fight = roster.admit(fight, c.but(id=fight.last_id + 1, name=name, square=square))
            arrived.append(fight[fight.last_id])
        handed = [
            Edited(c.name, None, None, None, None, None, None, True, who_id=c.id, player=c.player)
            for c in arrived
            if c.player and c.side is Side.ENEMY
        ]
        return fight, (*roster.announce(arrived), *handed)


def kind_of(c: Combatant) -> str:
    """A hidden enemy's name without its automatic number, which would reveal that there are others."""
    number = c.name.rpartition(" ")[2]
    return c.sheet.name if number.isdecimal() and c.name == numbered(c.sheet.name, int(number)) else c.name

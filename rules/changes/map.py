"""The GM's changes to the map."""

from dataclasses import dataclass

from rules.changes.hidden import in_hiding
from rules.events import MapLaid, MapPictureChanged, MapRemoved, Outcome, Painted, Placed
from rules.mechanics import positions
from rules.model.dice import Dice
from rules.model.fight import Fight, Side
from rules.model.grid import LONGEST_SIDE, BattleMap, Square, Terrain
from rules.model.refusals import Reason, Refused, require_within


def without_map(fight: Fight) -> Fight:
    groups = (fight.combatants, fight.hidden, fight.departed)
    shown, hidden, departed = (tuple(c.but(square=None) for c in group) for group in groups)
    return fight.but(map=None, combatants=shown, hidden=hidden, departed=departed)


def _headcount(fight: Fight) -> int:
    """How many floor squares the map needs. Hidden enemies count, so that they can be revealed."""
    return len(fight.combatants) + len(fight.hidden)


@dataclass(frozen=True)
class LayMap:
    """Replace any map with an empty one. The sides go on opposite edges, and hidden enemies get no square.

    With a picture and the present map's size, it changes only the picture.
    """

    width: int
    height: int
    picture: str = ""

    def check(self, fight: Fight) -> None:
        require_within(self.width, 1, LONGEST_SIDE)
        require_within(self.height, 1, LONGEST_SIDE)
        positions.require_room(BattleMap.blank(self.width, self.height), _headcount(fight))

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        if self.picture and fight.map and (fight.map.width, fight.map.height) == (self.width, self.height):
            return fight.but(map=BattleMap(fight.map.rows, self.picture)), (MapPictureChanged(),)
        fight = without_map(fight).but(map=BattleMap.blank(self.width, self.height, self.picture))
        for c in sorted(fight.combatants, key=lambda c: c.side is Side.ENEMY):
            fight = fight.put(c.but(square=positions.edge_square(fight, c.side)))
        return fight, (MapLaid(self.width, self.height),)


@dataclass(frozen=True)
class RemoveMap:
    def check(self, fight: Fight) -> None:
        positions.board_of(fight)

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        return without_map(fight), (MapRemoved(),)


@dataclass(frozen=True)
class Place:
    who: int
    square: Square

    def check(self, fight: Fight) -> None:
        positions.require_free(fight, self.square, fight[self.who])

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        placed = Placed(fight[self.who].name, self.square, who_id=self.who)
        return fight.updated(self.who, square=self.square), (placed,)


@dataclass(frozen=True)
class Paint:
    terrain: Terrain
    squares: frozenset[Square]

    def check(self, fight: Fight) -> None:
        board = positions.board_of(fight)
        for square in sorted(self.squares):
            positions.require_on_map(board, square)
        if self.terrain is Terrain.WALL:
            for c in (*fight.combatants, *in_hiding(fight)):
                if c.square in self.squares:
                    raise Refused(Reason.SQUARE_TAKEN, square=c.square, target=c.name)
            positions.require_room(board.painted(self.squares, self.terrain), _headcount(fight))

    def resolve(self, fight: Fight, dice: Dice) -> Outcome:
        board = positions.board_of(fight).painted(self.squares, self.terrain)
        return fight.but(map=board), (Painted(self.terrain, len(self.squares)),)

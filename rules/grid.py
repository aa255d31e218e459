"""The geometry of a battle map: squares, terrain, lines of sight and paths."""

import heapq
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

METRES_PER_SQUARE = 2
SQUARES_PER_MOVE = 5


class Square(NamedTuple):
    """Counted from 0; A1 is the top left."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"

    @classmethod
    def parse(cls, text: str) -> "Square | None":
        found = re.fullmatch(r"\s*([a-zA-Z])\s*([0-9]{1,3})\s*", text)
        return cls(ord(found[1].upper()) - ord("A"), int(found[2]) - 1) if found else None

    def steps_to(self, other: "Square") -> int:
        return max(abs(self.column - other.column), abs(self.row - other.row))

    def metres_to(self, other: "Square") -> int:
        return self.steps_to(other) * METRES_PER_SQUARE


class Terrain(StrEnum):
    OPEN = "aberto"
    WALL = "parede"
    COVER = "cobertura"
    DIFFICULT = "dificil"


_SYMBOLS = {Terrain.OPEN: ".", Terrain.WALL: "#", Terrain.COVER: "o", Terrain.DIFFICULT: "~"}
_TERRAINS = {symbol: terrain for terrain, symbol in _SYMBOLS.items()}


def rectangle(a: Square, b: Square) -> list[Square]:
    """The squares from one corner to the other, both included."""
    columns = range(min(a.column, b.column), max(a.column, b.column) + 1)
    return [
        Square(column, row) for row in range(min(a.row, b.row), max(a.row, b.row) + 1) for column in columns
    ]


def line(a: Square, b: Square) -> list[Square]:
    """The squares that the line between two centres enters, ends included. A corner does not count."""
    across, down = b.column - a.column, b.row - a.row
    width = max(1, abs(across) + abs(down))
    return [
        square
        for square in rectangle(a, b)
        if 2 * abs(across * (square.row - a.row) - down * (square.column - a.column)) < width
    ]


@dataclass(frozen=True)
class BattleMap:
    rows: tuple[str, ...]
    """A character a square: `.` open, `#` wall, `o` cover, `~` difficult."""

    @classmethod
    def blank(cls, width: int, height: int) -> "BattleMap":
        return cls((_SYMBOLS[Terrain.OPEN] * width,) * height)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def last(self) -> Square:
        return Square(self.width - 1, self.height - 1)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.column < self.width and 0 <= square.row < self.height

    def __getitem__(self, square: Square) -> Terrain:
        return _TERRAINS[self.rows[square.row][square.column]]

    def squares(self) -> list[Square]:
        return rectangle(Square(0, 0), self.last)

    def floor(self) -> Collection[Square]:
        """The squares that are not walls."""
        return _steps(self).keys()

    def around(self, square: Square) -> list[Square]:
        block = rectangle(
            Square(square.column - 1, square.row - 1), Square(square.column + 1, square.row + 1)
        )
        return [near for near in block if near != square and near in self]

    def cost(self, square: Square) -> int:
        return 2 if self[square] is Terrain.DIFFICULT else 1

    def painted(self, squares: Iterable[Square], terrain: Terrain) -> "BattleMap":
        rows = [list(row) for row in self.rows]
        for square in squares:
            rows[square.row][square.column] = _SYMBOLS[terrain]
        return BattleMap(tuple(map("".join, rows)))

    def in_sight(self, a: Square, b: Square) -> bool:
        return all(self[square] is not Terrain.WALL for square in line(a, b))

    def shelters(self, target: Square, shooter: Square) -> bool:
        """Whether someone in Cover at `target` hinders a shot from `shooter`."""
        if all(self[square] is not Terrain.COVER for square in self.around(target)):
            return True
        return any(self[square] is Terrain.COVER for square in line(shooter, target) if square != shooter)

    def walk(self, start: Square, blocked: Collection[Square] = ()) -> Iterator[tuple[Square, int]]:
        """Every square that a path leads to, with its cost: cheapest first, then straightest."""
        steps = _steps(self)
        best = {start: (0, 0)}
        frontier = [(0, 0, start)]
        while frontier:
            cost, diagonals, square = heapq.heappop(frontier)
            if best[square] < (cost, diagonals):
                continue
            yield square, cost
            for near, price, diagonal in steps[square]:
                rank = (cost + price, diagonals + diagonal)
                if near not in blocked and (near not in best or rank < best[near]):
                    best[near] = rank
                    heapq.heappush(frontier, (*rank, near))


@lru_cache(maxsize=16)
def _steps(board: BattleMap) -> dict[Square, list[tuple[Square, int, bool]]]:
    """From each square that is no wall: the squares one step away, their cost, and whether diagonal."""
    costs = {square: board.cost(square) for square in board.squares() if board[square] is not Terrain.WALL}
    return {
        square: [
            (near, costs[near], near.column != square.column and near.row != square.row)
            for near in board.around(square)
            if near in costs and (near.column, square.row) in costs and (square.column, near.row) in costs
        ]
        for square in costs
    }

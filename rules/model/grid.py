"""The geometry of a battle map: squares, terrain, lines of sight and paths."""

import heapq
import re
import sys
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import NamedTuple

METRES_PER_SQUARE = 2
SQUARES_PER_MOVE = 5
LONGEST_SIDE = 52
"""The most columns or rows of a map. Columns run from A to Z, and then from AA to AZ."""


def column_name(column: int) -> str:
    laps, letter = divmod(column, len(ascii_uppercase))
    return "A" * laps + ascii_uppercase[letter]


class Square(NamedTuple):
    """A square of the map. Columns and rows count from 0, so A1, at the top left, is (0, 0)."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    @classmethod
    def parse(cls, text: str) -> "Square | None":
        found = re.fullmatch(r"\s*([aA]?)([a-zA-Z])\s*([0-9]{1,3})\s*", text)
        if not found:
            return None
        column = len(found[1]) * len(ascii_uppercase) + ascii_uppercase.index(found[2].upper())
        return cls(column, int(found[3]) - 1)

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
    """The squares that a line between two squares' centres crosses, with both ends. Corners do not count."""
    return [Square(a.column + x, a.row + y) for x, y in _offsets(b.column - a.column, b.row - a.row)]


@lru_cache(maxsize=256)
def _offsets(across: int, down: int) -> tuple[tuple[int, int], ...]:
    x = y = 0
    found = [(x, y)]
    while (x, y) != (across, down):
        # Whether the line meets the next column or the next row first; at a corner it meets both.
        lead = (2 * abs(x) + 1) * abs(down) - (2 * abs(y) + 1) * abs(across)
        if lead <= 0:
            x += 1 if across > 0 else -1
        if lead >= 0:
            y += 1 if down > 0 else -1
        found.append((x, y))
    return tuple(found)


@dataclass(frozen=True)
class BattleMap:
    rows: tuple[str, ...]
    """The terrain, one character for each square: `.` open, `#` wall, `o` cover, `~` difficult."""
    picture: str = ""
    """The name of a picture to draw under the grid. The rules never read it."""

    @classmethod
    def blank(cls, width: int, height: int, picture: str = "") -> "BattleMap":
        return cls((_SYMBOLS[Terrain.OPEN] * width,) * height, picture)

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

    def squares_of(self, terrain: Terrain) -> list[Square]:
        symbol = _SYMBOLS[terrain]
        rows = ((y, row) for y, row in enumerate(self.rows) if symbol in row)
        return [Square(x, y) for y, row in rows for x, found in enumerate(row) if found == symbol]

    def floor(self) -> Collection[Square]:
        """The squares that are not walls."""
        return _network(self).numbers.keys()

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
        return BattleMap(tuple(map("".join, rows)), self.picture)

    def in_sight(self, a: Square, b: Square) -> bool:
        across, down = b.column - a.column, b.row - a.row
        return not _walls_ahead(self, a, across < 0, down < 0) & _line_bits(abs(across), abs(down))

    def seen_from(self, origin: Square, metres: float) -> frozenset[Square]:
        """The squares within `metres` of `origin` and in sight of it. Sight is symmetric."""
        return _seen_from(self, origin, metres)

    @property
    def marks_cover(self) -> bool:
        return any(_SYMBOLS[Terrain.COVER] in row for row in self.rows)

    def offers_cover(self, square: Square) -> bool:
        """Whether one can take Cover here: beside cover terrain or, on a map that marks none, anywhere."""
        return not self.marks_cover or any(self[near] is Terrain.COVER for near in self.around(square))

    def shelters(self, target: Square, shooter: Square) -> bool:
        """Whether Cover taken at `target` applies against a shot from `shooter`.

        On a map that marks no cover it always does. Otherwise the shot must cross cover terrain.
        """
        if not (self.marks_cover and self.offers_cover(target)):
            return not self.marks_cover
        return any(self[square] is Terrain.COVER for square in line(shooter, target) if square != shooter)

    def walk(self, start: Square, blocked: Iterable[Square] = ()) -> Mapping[Square, int]:
        """The path cost from `start` to each square that can be reached, cheapest first, then straightest."""
        return _walk(self, start, frozenset(blocked))


# Paths are searched with squares encoded as integers, which is several times faster and keeps their order.
def _number(column: int, row: int) -> int:
    return column * LONGEST_SIDE + row


@cache
def _numbered_squares() -> list[Square]:
    return [Square(column, row) for column in range(LONGEST_SIDE) for row in range(LONGEST_SIDE)]


_Steps = tuple[tuple[int, int], ...]
"""The steps from one square: what each adds to the square's number, and its length."""

# A length is cost × _SCALE + diagonal steps, so that the straighter of two equal paths is the shorter.
_SCALE = 4096


class _Network(NamedTuple):
    numbers: dict[Square, int]
    """The number of each square that is not a wall."""
    steps: list[_Steps]


@lru_cache(maxsize=32)
def _network(board: BattleMap) -> _Network:
    wall, squares = _SYMBOLS[Terrain.WALL], _numbered_squares()
    fence = wall * (board.width + 2)
    fenced = [fence, *(wall + row + wall for row in board.rows), fence]
    numbers, steps = {}, list[_Steps]([()] * _number(board.width, 0))
    for x in range(board.width):
        strip = "".join(row[x : x + 3] for row in fenced)
        for y in range(board.height):
            if board.rows[y][x] != wall:
                number = _number(x, y)
                numbers[squares[number]], steps[number] = number, _steps_within(strip[3 * y : 3 * y + 9])
    return _Network(numbers, steps)


@lru_cache(maxsize=1024)
def _steps_within(block: str) -> _Steps:
    """The legal steps from the centre of a 3 × 3 block, given row by row. None may cut a wall's corner."""

    def at(x: int, y: int) -> Terrain:
        return _TERRAINS[block[4 + 3 * y + x]]

    return tuple(
        (_number(x, y), (2 if at(x, y) is Terrain.DIFFICULT else 1) * _SCALE + bool(x and y))
        for y in (-1, 0, 1)
        for x in (-1, 0, 1)
        if (x or y) and Terrain.WALL not in (at(x, y), at(x, 0), at(0, y))
    )


@lru_cache(maxsize=24)
def _walk(board: BattleMap, start: Square, blocked: frozenset[Square]) -> dict[Square, int]:
    squares, (numbers, steps) = _numbered_squares(), _network(board)
    shortest = [sys.maxsize] * len(steps)
    # Blocked squares start at length 0, which no path improves on, so none enters them.
    for square in (start, *(blocked & numbers.keys())):
        shortest[numbers[square]] = 0
    frontier, costs = [(0, numbers[start])], {}
    while frontier:
        length, number = heapq.heappop(frontier)
        if length == shortest[number]:
            costs[squares[number]] = length // _SCALE
            for offset, step in steps[number]:
                if length + step < shortest[number + offset]:
                    shortest[number + offset] = length + step
                    heapq.heappush(frontier, (length + step, number + offset))
    return costs


# For speed, sight is tested on sets of squares held as the bits of an integer, by their numbers. A line that
# runs left or up is tested on a mirrored map, so that only lines that run right and down are kept.
@cache
def _line_bits(across: int, down: int) -> int:
    return sum(1 << _number(x, y) for x, y in _offsets(across, down))


@lru_cache(maxsize=256)
def _wall_bits(board: BattleMap, leftward: bool, upward: bool) -> int:
    rows = [row[::-1] if leftward else row for row in (board.rows[::-1] if upward else board.rows)]
    return sum(1 << _number(*square) for square in BattleMap(tuple(rows)).squares_of(Terrain.WALL))


def _walls_ahead(board: BattleMap, viewer: Square, leftward: bool, upward: bool) -> int:
    """A bit set of the walls in one quadrant around the viewer, numbered by their offset from the viewer."""
    column = board.width - 1 - viewer.column if leftward else viewer.column
    row = board.height - 1 - viewer.row if upward else viewer.row
    return _wall_bits(board, leftward, upward) >> _number(column, row)


@lru_cache(maxsize=128)
def _seen_from(board: BattleMap, origin: Square, metres: float) -> frozenset[Square]:
    most, (column, row) = int(min(metres / METRES_PER_SQUARE, LONGEST_SIDE)), origin
    walls = [[_walls_ahead(board, origin, left, up) for up in (False, True)] for left in (False, True)]
    squares = _numbered_squares()
    return frozenset(
        squares[_number(x, y)]
        for x in range(max(0, column - most), min(board.width, column + most + 1))
        for y in range(max(0, row - most), min(board.height, row + most + 1))
        if not (ahead := walls[x < column][y < row]) or not ahead & _line_bits(abs(x - column), abs(y - row))
    )

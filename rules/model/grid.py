"""The geometry of a battle map: squares, terrain, lines of sight and paths."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache, partial, reduce
from math import dist
from operator import or_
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


_STRIDE = LONGEST_SIDE + 1
"""The bits for each column of an `Area`. The spare one keeps a step off the edge out of the next column."""


def _number(column: int, row: int) -> int:
    return column * _STRIDE + row


@cache
def _numbered_squares() -> list[Square]:
    return [Square(column, row) for column in range(LONGEST_SIDE) for row in range(_STRIDE)]


class Area(Collection[Square]):
    """A set of squares held as the bits of an integer, so that one operation covers the whole map."""

    def __init__(self, bits: int) -> None:
        self.bits = bits

    @classmethod
    def of(cls, squares: Iterable[Square]) -> "Area":
        return cls(sum(1 << _number(*square) for square in set(squares)))

    @classmethod
    def joining(cls, areas: Iterable["Area"]) -> "Area":
        return cls(reduce(or_, (area.bits for area in areas), 0))

    def without(self, other: "Area") -> "Area":
        return Area(self.bits & ~other.bits)

    def __contains__(self, square: object) -> bool:
        if not (isinstance(square, Square) and square.column >= 0 and 0 <= square.row < _STRIDE):
            return False
        return bool(self.bits >> _number(*square) & 1)

    def __iter__(self) -> Iterator[Square]:
        bits, squares = self.bits, _numbered_squares()
        while bits:
            yield squares[(bits & -bits).bit_length() - 1]
            bits &= bits - 1

    def __len__(self) -> int:
        return self.bits.bit_count()


@dataclass(frozen=True)
class Paths:
    """The cheapest paths from one square to every square that can be reached."""

    start: Square
    rings: tuple[int, ...]
    """At each index, the bits of the squares whose path has that cost."""

    def to(self, goals: Area) -> Iterator[tuple[Square, int]]:
        """Yield each goal that can be reached and its path's cost: cheapest first, then straightest."""
        for cost, ring in enumerate(self.rings):
            if reached := ring & goals.bits:
                for square in sorted(Area(reached), key=partial(dist, self.start)):
                    yield square, cost

    def within(self, cost: int) -> Area:
        return Area(sum(self.rings[: cost + 1]))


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

    def floor(self) -> Area:
        """The squares that are not walls."""
        return Area.joining(_area_of(self, terrain) for terrain in Terrain if terrain is not Terrain.WALL)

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

    def seen_from(self, origin: Square, metres: float) -> Area:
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

    def walk(self, start: Square, blocked: Iterable[Square] = ()) -> Paths:
        """The paths from `start` that enter no wall and no `blocked` square, and cut no wall's corner."""
        return _walk(self, start, Area.of(blocked).bits)


@lru_cache(maxsize=128)
def _area_of(board: BattleMap, terrain: Terrain) -> Area:
    return Area.of(board.squares_of(terrain))


@lru_cache(maxsize=8)
def _walk(board: BattleMap, start: Square, blocked: int) -> Paths:
    floor, difficult = board.floor().bits, _area_of(board, Terrain.DIFFICULT).bits
    ring, slowed, rings = 1 << _number(*start), 0, []
    unreached = floor & ~(blocked | ring)
    while ring or slowed:
        rings.append(ring)
        entered = _one_step_from(ring, floor) & unreached
        unreached ^= entered
        # Difficult ground costs 2, so it joins the ring after the next.
        ring, slowed = entered & ~difficult | slowed, entered & difficult
    return Paths(start, tuple(rings))


def _one_step_from(bits: int, floor: int) -> int:
    """The squares one step from any of these. A diagonal step needs floor on both of its sides."""
    up, down = bits >> 1 & floor, bits << 1 & floor
    left, right = bits >> _STRIDE & floor, bits << _STRIDE & floor
    leftward = up >> _STRIDE & left >> 1 | down >> _STRIDE & left << 1
    rightward = up << _STRIDE & right >> 1 | down << _STRIDE & right << 1
    return up | down | left | right | leftward | rightward


# Sight is tested on the bits of an `Area` too. A line that runs left or up is tested on a mirrored map, so
# that only lines that run right and down are kept.
@cache
def _line_bits(across: int, down: int) -> int:
    return sum(1 << _number(x, y) for x, y in _offsets(across, down))


@lru_cache(maxsize=256)
def _wall_bits(board: BattleMap, leftward: bool, upward: bool) -> int:
    rows = [row[::-1] if leftward else row for row in (board.rows[::-1] if upward else board.rows)]
    return Area.of(BattleMap(tuple(rows)).squares_of(Terrain.WALL)).bits


def _walls_ahead(board: BattleMap, viewer: Square, leftward: bool, upward: bool) -> int:
    """A bit set of the walls in one quadrant around the viewer, numbered by their offset from the viewer."""
    column = board.width - 1 - viewer.column if leftward else viewer.column
    row = board.height - 1 - viewer.row if upward else viewer.row
    return _wall_bits(board, leftward, upward) >> _number(column, row)


@lru_cache(maxsize=128)
def _seen_from(board: BattleMap, origin: Square, metres: float) -> Area:
    most, (column, row) = int(min(metres / METRES_PER_SQUARE, LONGEST_SIDE)), origin
    walls = [[_walls_ahead(board, origin, left, up) for up in (False, True)] for left in (False, True)]
    seen = sum(
        1 << _number(x, y)
        for x in range(max(0, column - most), min(board.width, column + most + 1))
        for y in range(max(0, row - most), min(board.height, row + most + 1))
        if not (ahead := walls[x < column][y < row]) or not ahead & _line_bits(abs(x - column), abs(y - row))
    )
    return Area(seen)

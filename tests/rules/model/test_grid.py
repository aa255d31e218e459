import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Square, Terrain
from rules.model.grid import BattleMap, line, rectangle
from tests.rules.builders import at
from tests.rules.geometry import crosses, path_costs

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@st.composite
def scenes(draw):
    """A map, a square of floor on it, and some others that are blocked."""
    width, height = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    row = st.text(st.sampled_from("...#~o"), min_size=width, max_size=width)
    board = BattleMap(tuple(draw(row) for _ in range(height)))
    squares = st.sampled_from(board.squares())
    start = draw(squares)
    return board.painted([start], Terrain.OPEN), start, draw(st.sets(squares, max_size=3)) - {start}


@pytest.mark.parametrize(
    ("text", "square"),
    [
        ("A1", (0, 0)),
        (" c 4 ", (2, 3)),
        ("Z26", (25, 25)),
        ("4C", None),
        ("aa1", Square(26, 0)),
        ("AZ 52", Square(51, 51)),
        ("BA1", None),
        ("Ç1", None),
    ],
)
def test_columns_are_letters_and_a1_is_the_top_left(text, square):
    assert Square.parse(text) == square


def test_a_rectangle_may_be_given_by_any_two_corners():
    assert list(map(str, rectangle(at("B2"), at("A1")))) == ["A1", "B1", "A2", "B2"]


@seeded
@given(*[st.builds(Square, st.integers(0, 25), st.integers(0, 25))] * 2)
def test_a_line_enters_the_squares_that_exact_clipping_finds(a, b):
    assert set(line(a, b)) == {square for square in rectangle(a, b) if crosses(a, b, square)}


@seeded
@given(scenes())
def test_sight_is_symmetric_and_agrees_with_exact_clipping(scene):
    board, a, _ = scene
    walls = [square for square in board.squares() if board[square] is Terrain.WALL]
    seen = {b for b in board.floor() if not any(crosses(a, b, wall) for wall in walls)}

    assert {b for b in board.floor() if board.in_sight(a, b)} == seen
    assert {b for b in board.floor() if board.in_sight(b, a)} == seen
    assert set(board.seen_from(a, 99)) == seen
    assert set(board.seen_from(a, 5)) == {b for b in seen if a.steps_to(b) <= 2}


@seeded
@given(scenes())
def test_paths_cost_what_exhaustive_search_finds_and_come_cheapest_first(scene):
    board, start, blocked = scene

    costs = dict(board.walk(start, blocked).to(board.floor()))

    assert costs == path_costs(board.rows, start, blocked)
    assert list(costs.values()) == sorted(costs.values())


def test_sight_from_the_corners_of_the_largest_map():
    board = BattleMap.blank(26, 26)
    board = board.painted(board.squares()[3::17], Terrain.WALL)
    for corner in (Square(0, 0), Square(25, 0), Square(0, 25), Square(25, 25)):
        assert set(board.seen_from(corner, 99)) == {b for b in board.floor() if board.in_sight(corner, b)}

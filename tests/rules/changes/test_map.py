import pytest

from rules import Enlist, Join, LayMap, Paint, Place, Reason, RemoveMap, Terrain
from rules.model.grid import BattleMap
from tests.rules.builders import FIRST, FOE, HERO, at, duel, fell, foe, hero, on_map, play, refusal


def squares(fight):
    return [str(c.square) for c in fight.combatants]


def paint(terrain, *where):
    return Paint(terrain, frozenset(map(at, where)))


def test_a_new_map_puts_the_sides_on_opposite_edges():
    assert squares(play(duel(), LayMap(8, 5))) == ["A3", "H3"]


def test_latecomers_are_placed_on_their_sides_edge():
    fight = play(play(play(duel(), LayMap(8, 5)), Join(hero("Bia")), *FIRST), Enlist(foe()))

    assert squares(fight) == ["A3", "A2", "H3", "H2"]


def test_a_new_map_replaces_the_old_terrain_and_positions():
    fight = play(on_map(duel(), "#21"), LayMap(3, 1))

    assert (fight.map, squares(fight)) == (BattleMap(("...",)), ["A1", "C1"])


@pytest.mark.parametrize("size", [(0, 5), (53, 5), (5, 53)])
def test_a_side_is_1_to_52_squares(size):
    assert refusal(duel(), LayMap(*size)) is Reason.OUT_OF_BOUNDS


def test_a_map_must_have_floor_for_everyone_the_fallen_included():
    assert refusal(duel(), LayMap(1, 1)) is Reason.MAP_TOO_SMALL
    assert refusal(fell(on_map(duel(), "1#2"), FOE), Enlist(foe())) is Reason.MAP_TOO_SMALL


def test_the_gm_places_anyone_on_any_free_floor():
    fight = on_map(duel(), "1#.2")

    assert squares(play(fight, Place(HERO, at("C1")))) == ["C1", "D1"]
    assert [refusal(fight, Place(HERO, at(square))) for square in ("B1", "D1", "E1")] == [
        Reason.SQUARE_IS_WALL,
        Reason.SQUARE_TAKEN,
        Reason.OFF_THE_MAP,
    ]


def test_terrain_is_painted_over_what_was_there():
    fight = play(on_map(duel(), "1##2"), paint(Terrain.DIFFICULT, "A1", "B1"))

    assert play(fight, paint(Terrain.OPEN, "C1")).map.rows == ("~~..",)


def test_no_wall_goes_on_anyone_or_off_the_map():
    fight = fell(on_map(duel(), "1.2"), FOE)

    assert refusal(fight, paint(Terrain.WALL, "B1", "C1")) is Reason.SQUARE_TAKEN
    assert refusal(fight, paint(Terrain.WALL, "B1", "B2")) is Reason.OFF_THE_MAP


def test_removing_the_map_leaves_the_fight_as_if_it_never_had_one():
    assert play(play(duel(), LayMap(9, 9)), RemoveMap()) == duel()


@pytest.mark.parametrize("change", [RemoveMap(), Place(HERO, at("A1")), paint(Terrain.WALL, "A1")])
def test_changes_to_the_map_need_one(change):
    assert refusal(duel(), change) is Reason.NO_MAP


def test_a_new_map_forgets_where_those_who_left_had_stood():
    fight = on_map(duel(), "21")
    left = fight.but(departed=(fight[HERO].but(id=99),))
    assert [c.square for c in play(left, LayMap(20, 20)).departed] == [None]


def test_a_picture_at_the_maps_size_changes_nothing_else():
    before = on_map(duel(), "#21")

    assert play(before, LayMap(3, 1, "night")) == before.but(map=BattleMap(before.map.rows, "night"))
    assert play(before, LayMap(4, 1, "night")).map == BattleMap(("....",), "night")

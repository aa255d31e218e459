import pytest

from rules import Enlist, Fight, Join, LayMap, RandomDice, Terrain, Volley, apply
from tests.rules.builders import BOW, DAGGER, LAST, foe, hero, kinds, play, skip


def battle(party, enemies, side, creature):
    fight = Fight()
    for number in range(party):
        fight = play(fight, Join(hero(f"P{number}x", hp=999)), *LAST)
    return skip(play(play(fight, Enlist(creature, enemies)), LayMap(side, side)))


@pytest.mark.parametrize(
    ("party", "weapon", "actions"), [(4, DAGGER, 2), (6, DAGGER, 3), (40, DAGGER, 2), (40, BOW, 2)]
)
def test_thirty_enemies_cross_a_map_of_thirty_squares_with_one_volley_a_round(party, weapon, actions):
    fight, seen = battle(party, 30, 30, foe(weapon=weapon, actions=actions)), []
    for _ in range(4):
        fight, events = apply(fight, Volley(times=actions), RandomDice(1))
        seen += kinds(events)
        fight = skip(fight, party)

    assert "attacked" in seen and "limit_reached" not in seen and fight.round == 5


def test_long_paths_count_as_more_work():
    open_ground = battle(1, 30, 52, foe(actions=4))
    walls = [
        square
        for square in open_ground.map.squares()
        if 4 < square.column < 46
        and square.column % 2
        and square.row != (0 if square.column % 4 == 1 else 51)
    ]
    maze = open_ground.but(map=open_ground.map.painted(walls, Terrain.WALL))

    assert "limit_reached" not in kinds(apply(open_ground, Volley(), RandomDice(1))[1])
    assert "limit_reached" in kinds(apply(maze, Volley(), RandomDice(1))[1])

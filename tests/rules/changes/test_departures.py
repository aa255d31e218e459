import pytest

from rules import Departure, End, Ending, Enlist, Fight, Flee, Join, NextTurn, Remove, Sheet, apply
from rules.model.fight import Origin


class Sixes:
    def roll(self, sides):
        return 6


def after(fight, *changes):
    for change in changes:
        fight, _ = apply(fight, change, Sixes())
    return fight


ANA = Join(Sheet("Ana"), 1, Origin(1, 1))
DUEL = after(Fight(), ANA, Enlist(Sheet("Lobo", dice=1)), NextTurn())


@pytest.mark.parametrize("departure", Departure)
def test_the_party_wins_when_the_last_enemy_flees_or_surrenders(departure):
    ended = after(DUEL, Remove(2, departure), End())
    assert ended.ending is Ending.VICTORY and [c.departure for c in ended.departed] == [departure]


def test_fleeing_takes_the_turn_and_ends_the_fight_in_flight():
    fled = after(DUEL, Flee(1))
    assert fled.pointed.name == "Lobo" and after(fled, End()).ending is Ending.FLIGHT


def test_someone_who_fled_returns_with_that_rounds_turn_used():
    back = after(DUEL, Flee(1), ANA)
    assert back[1].departure is None and back[1].finished == 1 and not back.departed

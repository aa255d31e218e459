import pytest

from rules import Aim, Enlist, Fight, Join, Power, PowerTest, Trigger
from rules.analysis.simulation import Verdict, simulate
from rules.analysis.suggestions import WORK, suggest
from tests.rules.builders import foe, hero, play

PARTY = [Join(hero(name)) for name in ("Ana", "Bia")]
BESTIARY = [foe("Rato", hp=1, dice=1), foe("Lobo", hp=3), foe("Onça", hp=5, dice=3), foe("Ogro", hp=9)]
BREATH = Power("Sopro", test=PowerTest.DEFENCE, aim=Aim.SEVERAL, damage=2, uses=1)
THORNS = Power("Espinhos", Trigger.STRUCK, damage=1)


def crowd(size, **fields):
    return [Join(hero(f"P{number}x", **fields)) for number in range(size)]


def verdicts(search, party, fights):
    for lineup, _chance in search.found:
        fight = Fight()
        for sheet, count in lineup:
            fight = play(fight, Enlist(sheet, count))
        yield simulate(fight, newcomers=party, fights=fights).verdict


@pytest.mark.parametrize("wanted", list(Verdict)[:4])
def test_each_lineup_is_rated_as_asked_and_none_shares_a_creature(wanted):
    search = suggest(Fight(), PARTY, BESTIARY, wanted)

    used = [sheet.name for lineup, _chance in search.found for sheet, _count in lineup]
    assert len(used) == len(set(used))
    assert set(verdicts(search, PARTY, 200)) == {wanted}


@pytest.mark.parametrize(
    ("party", "creature"),
    [
        (crowd(4, hp=9), foe("Draco", hp=2, dice=1, powers=(BREATH,))),
        (crowd(3, powers=(THORNS,)), foe("Lobo", hp=2)),
    ],
)
def test_powers_count_although_the_odds_leave_them_out(party, creature):
    search = suggest(Fight(), party, [creature], Verdict.HARD)

    assert list(verdicts(search, party, 150)) == [Verdict.HARD]


def test_forty_sheets_get_three_lineups():
    search = suggest(Fight(), crowd(40), BESTIARY, Verdict.EASY)

    assert list(verdicts(search, crowd(40), 16)) == [Verdict.EASY] * 3


def test_it_says_when_the_bestiary_has_none():
    search = suggest(Fight(), PARTY, [foe("Dragão", hp=99, dice=3, actions=5)], Verdict.EASY)

    assert search.exhausted and not search.found and search.fights < 100


@pytest.mark.parametrize("powers", [(), (THORNS,) * 20])
def test_the_longest_fights_stay_within_the_work(powers):
    titans = [foe(f"Titã {letter}", hp=999, actions=10, powers=powers) for letter in "ABCDEFGH"]
    search = suggest(Fight(), crowd(50, hp=999, actions=10), titans, Verdict.HARD)

    assert search.work < 1.3 * WORK


@pytest.mark.parametrize(("size", "most"), [(99, 1), (100, 0)])
def test_a_lineup_fits_beside_the_party(size, most):
    search = suggest(Fight(), crowd(size), BESTIARY[:2], Verdict.EASY)

    assert max((sum(n for _sheet, n in lineup) for lineup, _chance in search.found), default=0) == most

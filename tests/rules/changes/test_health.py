"""What healing reports, and when it is refused."""

from rules import AddCondition, Aim, Condition, Damage, Heal, Power, Reason, UsePower
from rules.changes.powers import likely_targets
from tests.rules.builders import FOE, HERO, duel, fell, foe, gather, hero, names, play, refusal, step


def test_healing_reports_the_hp_regained():
    assert step(play(duel(), Damage((HERO,), 2)), Heal((HERO,), 5))[1][0].points == 2


def test_it_reports_the_hp_offered_only_where_the_rest_would_tell_an_enemys_maximum():
    fights = fell(duel(), FOE), fell(duel(visible_enemy_hp=True), FOE), play(duel(), Damage((FOE,), 2))
    assert [step(fight, Heal((FOE,), 999))[1][0].points for fight in fights] == [999, 20, 2]


def test_a_power_that_only_heals_needs_someone_hurt():
    powers = (
        Power("Gole", aim=Aim.SELF, healing=3),
        Power("Reza", aim=Aim.SEVERAL, healing=3),
        Power("Chá", healing=3, removes=("Febre",)),
    )
    fight = gather([hero(powers=powers), hero("Bia")], [foe()])
    assert refusal(fight, UsePower(1, "Gole")) is refusal(fight, UsePower(1, "Reza", (1, 2))) is Reason.UNHURT
    assert [names(likely_targets(fight, power, fight[1])) for power in powers] == [[], [], []]
    feverish = play(fight, AddCondition((2,), Condition("Febre")))
    assert [names(likely_targets(feverish, power, fight[1])) for power in powers] == [[], [], ["Bia"]]
    _, events = step(play(fight, Damage((2,), 1)), UsePower(1, "Reza", (1, 2)))
    assert [(event.who, event.points) for event in events[1:]] == [("Bia", 1)]

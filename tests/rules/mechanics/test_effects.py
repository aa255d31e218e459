"""Every `Effect` is known everywhere that it must be, and every Test spends what lasts for one Test."""

import pytest

from bot.ui import words
from rules import (
    AddCondition,
    Attack,
    Condition,
    Defend,
    Distract,
    Effect,
    Move,
    RandomDice,
    Refused,
    Test,
    Until,
    UseAbility,
    apply,
)
from rules.analysis.simulation import simulate
from rules.events import Cause, Factor
from rules.mechanics import modifiers
from rules.model.dice import Mode
from tests.rules.builders import FOE, HERO, duel, foe, hero, kinds, play, step

FIGHT = duel(hero(mastered=()))
PROBES = [
    Attack(HERO, FOE),
    Attack(FOE, HERO, free=True),
    Move(HERO),
    Test(HERO),
    Defend((HERO,)),
    UseAbility(HERO, ""),
]


def bearing(effect, until=None, fight=FIGHT, who=HERO):
    return fight.updated(who, conditions=(Condition("Marca", effect=effect, until=until),))


def outcomes(fight):
    for change in PROBES:
        try:
            yield apply(fight, change, RandomDice(1))[1]
        except Refused as refused:
            yield refused.reason


@pytest.mark.parametrize("effect", Effect)
def test_an_effect_has_words_and_changes_play(effect):
    assert words.term(effect)
    assert list(outcomes(bearing(effect))) != list(outcomes(bearing(None)))


@pytest.mark.parametrize("effect", [None, *Effect])
def test_a_condition_for_one_test_is_refused_exactly_if_no_test_would_spend_it(effect):
    fight = bearing(effect, Until.NEXT_TEST)
    is_spent = any(isinstance(seen, tuple) and "condition_ended" in kinds(seen) for seen in outcomes(fight))

    assert fight[HERO].conditions[0].would_never_end is not is_spent


@pytest.mark.parametrize("effect", Effect)
@pytest.mark.parametrize("who", [HERO, FOE])
def test_the_simulator_sees_no_stalemate_in_an_effect_that_passes(effect, who):
    fight = duel(hero(mastered=(), resistance=9), foe(hp=1, resistance=1))
    fight = play(fight, AddCondition((who,), Condition("Marca", 2, effect)))

    assert simulate(fight, fights=3).chance == 1


def test_an_effect_on_dodging_would_be_spent_by_the_dodge(monkeypatch):
    nimble = modifiers.Modifier(Factor(Cause.CONDITION, Mode.ADVANTAGE, "Marca"), spares=(), once=True)
    monkeypatch.setattr(modifiers, "_modifiers", lambda source: (nimble,))
    fight = bearing(Effect.ADVANTAGE, Until.NEXT_TEST, who=FOE).updated(FOE, dodging=True)

    after, events = step(fight, Attack(HERO, FOE), 6, 1, 1, 1)

    assert kinds(events) == ["attacked", "condition_ended"] and not after[FOE].conditions
    assert step(fight, Attack(HERO, FOE), 1, 1)[0][FOE].conditions


@pytest.mark.parametrize("effect", [Effect.ADVANTAGE, Effect.DISADVANTAGE])
def test_the_one_die_against_distract_spends_no_condition(effect):
    after, events = step(bearing(effect, Until.NEXT_TEST, who=FOE), Distract(HERO, FOE), 1)

    assert kinds(events) == ["distracted"] and after[FOE].conditions

"""The limits on one step and on a fight's size, and how play goes on past them."""

from dataclasses import replace

import pytest

from rules import (
    AddCondition,
    Aim,
    Attack,
    Backstage,
    Batch,
    Condition,
    Damage,
    Effect,
    End,
    Enlist,
    Fight,
    Focus,
    Grant,
    Hide,
    Join,
    NextTurn,
    Power,
    PowerTest,
    RandomDice,
    Reason,
    Remove,
    RemoveCondition,
    Trait,
    Trigger,
    UsePower,
    Volley,
    apply,
)
from rules.analysis.simulation import simulate
from rules.changes.restoring import Restore
from rules.events import Limit
from rules.mechanics import turns
from rules.model import limits
from rules.model.fight import Origin
from tests.rules.builders import (
    FIRST,
    HERO,
    duel,
    facts,
    foe,
    hero,
    kinds,
    play,
    pointer,
    refusal,
    skip,
    step,
    stun,
)

EVERYONE = tuple(range(1, 101))
LAST_STANDS = tuple(Power(f"Q{n}", Trigger.FALLING, condition=Condition("Brilho")) for n in range(20))
WORDY = tuple(Trait(f"T{n}", bonus=1, when=(f"condicao:{'x' * 290}",) * 20) for n in range(20))


def crowd(character=None, enemy=None):
    fight = play(Fight(), Join(character or hero(hp=999)), *FIRST)
    return skip(play(fight, Enlist(enemy or foe(hp=999), 99)))


def reached(events):
    return [event.limit for event in events if event.kind == "limit_reached"]


def test_a_long_stun_of_a_crowd_pauses_and_passing_turns_plays_it_out_exactly():
    sleep = Condition("Sono", 10, Effect.NO_ACTION, damage=1)
    fight, events = step(crowd(), AddCondition(EVERYONE, sleep))
    assert reached(events) == [Limit.TURNS] and fight.paused and fight.active is None
    assert kinds(events).count("turn_lost") == limits.TURNS_SKIPPED + 1
    assert refusal(fight, Focus(HERO)) is refusal(fight, Volley()) is Reason.PAUSED

    fight = skip(fight, 2)
    assert pointer(fight) == (11, "Ana", 2) and not fight.paused
    assert {c.hp for c in fight.combatants} == {989}


def test_a_pause_lasts_through_other_changes_until_someone_can_act():
    paused = play(crowd(), stun(*EVERYONE, rounds=100))
    assert "turn_lost" not in kinds(step(paused, Damage((HERO,), 1))[1])
    paused = play(paused, Remove(100))
    assert kinds(step(paused, Hide(Enlist(foe())))[1]) == ["concealed", "enemies_arrived"]
    assert play(paused, RemoveCondition((HERO,), "Atordoado")).active == HERO
    assert not play(paused, stun(*EVERYONE[:-1])).paused and not play(paused, End()).paused


def test_a_pause_can_follow_a_spent_turn():
    fight = play(crowd(), stun(*EVERYONE[1:], rounds=100)).but(actions_left=0, touched=True)
    fight = fight.updated(HERO, conditions=(Condition("Sono", 100, Effect.NO_ACTION),))
    assert turns.ready(fight) == [] and refusal(fight, Focus(HERO)) is Reason.PAUSED
    assert reached(step(fight, NextTurn(past_spent=True))[1]) == [Limit.TURNS]


def test_a_small_table_sleeps_through_the_longest_stun_in_one_step():
    fight, events = step(duel(), stun(1, 2, rounds=100))
    assert pointer(fight) == (101, "Ana", 2) and not reached(events)


def test_a_simulation_plays_through_a_pause():
    fight = play(crowd(hero(hp=1), foe()), stun(*EVERYONE, rounds=10))
    assert fight.paused and simulate(fight, fights=1).unfinished == 0


def test_triggers_stop_at_the_limit_and_the_next_step_starts_afresh():
    fight, events = step(crowd(enemy=foe(powers=LAST_STANDS)), Damage(EVERYONE[2:], 999))
    assert kinds(events).count("power_used") == limits.TRIGGERS and reached(events) == [Limit.TRIGGERS]
    assert kinds(events).count("fell") == 98

    _, events = step(fight, Damage((2,), 999))
    assert kinds(events).count("power_used") == 20 and not reached(events)


def test_the_hidden_have_the_same_limit_on_triggers():
    fight = play(duel(), Hide(Enlist(foe(powers=LAST_STANDS), 50)))
    _, events = step(fight, Backstage(Damage(tuple(c.id for c in fight.hidden), 999)))
    assert kinds(events).count("power_used") == limits.TRIGGERS and reached(events) == [Limit.TRIGGERS]


@pytest.mark.parametrize(("traits", "is_cut"), [(0, False), (20, True)])
def test_a_power_on_a_crowd_is_cut_only_if_its_rolls_are_costly_and_counts_who_is_left(traits, is_cut):
    sweep = Power("Giro", test=PowerTest.ATTACK, aim=Aim.SEVERAL)
    bonuses = tuple(Trait(str(n), bonus=1, resistance=1) for n in range(traits))
    fight = crowd(hero(powers=(sweep,), traits=bonuses), foe(hp=999, traits=bonuses))
    _, events = apply(fight, UsePower(HERO, "Giro", EVERYONE[1:]), RandomDice(1))
    assert reached(events) == [Limit.TARGETS] * is_cut
    assert kinds(events).count("attacked") + (events[-1].targets_left if is_cut else 0) == 99


def test_volleys_stop_before_a_trigger_would_be_lost_and_go_on_from_there():
    counters = tuple(Power(f"C{n}", Trigger.MISSED, condition=Condition("Marca")) for n in range(20))
    fight, happened, dice = skip(crowd(hero(hp=999, powers=counters))), [], RandomDice(1)
    while fight.round == 1:
        fight, events = apply(fight, Volley(times=10), dice)
        assert reached(events) == [Limit.VOLLEY] * (fight.round == 1)
        happened += events
    misses = [event for event in happened if event.kind == "attacked" and not event.roll.successes]
    assert kinds(happened).count("attacked") == 198
    assert kinds(happened).count("power_used") == 20 * len(misses) > limits.TRIGGERS


def test_large_sheets_are_refused_past_the_fights_size_by_every_way_in():
    giant = foe(traits=WORDY)
    assert facts(duel(), Enlist(giant, 90)) == (Reason.FIGHT_TOO_LARGE, {"who": "Alvo", "count": 16})
    full = play(play(duel(), Enlist(giant, 8)), Hide(Enlist(giant, 8)))
    for change in (Enlist(giant), Hide(Enlist(giant)), Join(hero("Bia", traits=WORDY))):
        assert refusal(full, change) is Reason.FIGHT_TOO_LARGE
    assert refusal(full, Restore((full.hidden[0],))) is Reason.FIGHT_TOO_LARGE
    assert refusal(duel(), Batch((Enlist(giant),) * 17)) is Reason.FIGHT_TOO_LARGE


def test_a_stored_fight_past_the_size_still_plays_takes_ordinary_sheets_and_ends():
    fight = play(duel(), Enlist(foe(), 50))
    fight = fight.but(combatants=tuple(c.but(sheet=replace(c.sheet, traits=WORDY)) for c in fight.combatants))
    assert refusal(fight, Grant(HERO, Power("Dom"))) is Reason.FIGHT_TOO_LARGE
    for change in (Attack(HERO, 2), Join(hero("Bia")), Enlist(foe()), Remove(2), End()):
        fight, events = apply(fight, change, RandomDice(1))
        assert events


def test_waves_of_enemies_leave_a_bounded_record_with_exact_totals():
    fight = play(Fight(), Join(hero(), 7, Origin(1, 7)), *FIRST)
    fight = play(play(fight, Damage((HERO,), 1)), Remove(HERO))
    for wave in range(300):
        fight = play(fight, Enlist(foe(f"Goblin {wave}x", hp=2, powers=(Power("Dom"),)), 2))
        felled, hurt = (c.id for c in fight.combatants)
        fight = play(fight, Batch((Damage((felled,), 2), Damage((hurt,), 1), Remove(felled), Remove(hurt))))

    ana, *named = fight.departed
    (rest,) = fight.departed_totals
    assert ana.sheet == hero() and not any(c.weapon or c.sheet.powers for c in named)
    assert (len(named), rest.count) == (limits.DEPARTED, 600 - limits.DEPARTED)
    assert sum(c.taken for c in (*named, rest)) == 900 and sum(c.falls for c in named) + rest.fallen == 300
    assert len(fight.last_numbers) == limits.NUMBERED_NAMES
    assert play(fight, Enlist(foe("Goblin 299x"))).combatants[0].name == "Goblin 299x 3"

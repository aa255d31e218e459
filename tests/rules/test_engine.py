"""What holds after any sequence of changes."""

import doctest
import random
import re
from collections import Counter
from copy import copy
from itertools import islice
from pathlib import Path
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import (
    Batch,
    Edit,
    End,
    Improvise,
    Move,
    NextTurn,
    Phase,
    RandomDice,
    Reason,
    Refused,
    Remove,
    Side,
    Terrain,
    Volley,
    apply,
    check,
)
from rules.events import Event
from rules.mechanics import turns
from rules.model.names import key
from tests.rules.builders import FOE, duel
from tests.rules.geometry import path_costs
from tests.rules.random_play import gifted_change, random_change, random_fights

STEPS = 250


def for_random_seeds(test):
    seeded = settings(derandomize=True, database=None, deadline=None, max_examples=15)
    return seeded(given(seed=st.integers(0, 2**32))(test))


class CountedDice(RandomDice):
    rolled = 0

    def roll(self, sides):
        self.rolled += 1
        return super().roll(sides)


def objection(attempt, *arguments):
    try:
        attempt(*arguments)
    except Refused as refused:
        return refused.reason, refused.facts
    return None


def test_random_play_reaches_every_event_of_the_engine():
    seen = {
        event.kind
        for seed in range(4)
        for *_, events in random_fights(seed, 2000, gifted=True)
        for event in events
    }

    logged_by_callers = {"opened", "handed_over", "ordered", "undone", "timed_out"}
    assert {kind.kind for kind in get_args(Event)} - seen == logged_by_callers


@for_random_seeds
def test_check_agrees_with_apply_which_only_ever_refuses_and_before_any_die(seed):
    rng = random.Random(seed)
    for _, _, fight, _ in random_fights(seed, STEPS):
        change, dice = random_change(rng, fight), CountedDice(seed)

        refused = objection(apply, fight, change, dice)

        assert refused == objection(check, fight, change)
        assert not (refused and dice.rolled)


def test_a_batch_is_checked_in_order_even_when_it_holds_one_change_twice():
    removal = Remove(FOE)
    assert objection(check, duel(), Batch((removal, removal))) == (Reason.NOT_IN_FIGHT, {})
    assert objection(check, duel(), Batch((End(), NextTurn()))) == (Reason.ENDED, {})


@for_random_seeds
def test_check_agrees_with_apply_on_any_batch(seed):
    rng = random.Random(seed)
    for _, _, fight, _ in random_fights(seed, STEPS, gifted=True):
        changes = [gifted_change(rng, fight) for _ in range(2)]
        batch, dice = Batch(tuple(rng.choices(changes, k=rng.randint(2, 3)))), CountedDice(seed)

        refused = objection(apply, fight, batch, dice)

        assert refused == objection(check, fight, batch)
        assert refused == objection(check, fight, Batch(tuple(map(copy, batch.changes))))
        assert not (refused and dice.rolled)


@for_random_seeds
def test_numbers_stay_in_range_and_names_unique(seed):
    for _, _, fight, _ in random_fights(seed, STEPS):
        everyone = fight.combatants
        assert all(0 <= c.hp <= c.max_hp <= 999 and 1 <= c.actions <= 10 for c in everyone)
        assert all(held.rounds is None or held.rounds > 0 for c in everyone for held in c.conditions)
        assert all(c == c.cleared() for c in everyone if not c.standing)
        assert 0 <= fight.actions_left <= (fight.pointed.actions if fight.pointed else 0)
        assert len({key(c.name) for c in everyone}) == len({c.id for c in everyone}) == len(everyone)
        assert all(len(c.name) <= 50 for c in everyone)


@for_random_seeds
def test_the_pointer_rests_on_someone_able_whenever_there_is_one(seed):
    for _, _, fight, _ in random_fights(seed, STEPS):
        able = [c.id for c in fight.combatants if c.standing and not c.stunned]
        assert fight.active in (able if able and fight.phase is Phase.FIGHTING else [None])


@for_random_seeds
def test_ready_lists_exactly_those_who_can_act(seed):
    for _, _, fight, _ in random_fights(seed, STEPS):
        able = [c.id for c in fight.combatants if not objection(check, fight, Improvise(c.id, ""))]
        assert sorted(c.id for c in turns.ready(fight)) == sorted(able)


@for_random_seeds
def test_whoever_stands_through_a_round_gets_one_turn_and_nobody_gets_two(seed):
    rng, dice = random.Random(seed), RandomDice(seed)
    for _, _, fight, _ in islice(random_fights(seed, STEPS), 0, None, 10):
        if fight.pointed is None:
            continue
        first = fight.round
        while fight.round == first:
            fight, _ = apply(fight, NextTurn(), dice)
        first, had = fight.round, []
        owed = {c.id for c in fight.combatants if c.standing and not c.stunned and c.finished < first}
        while fight.round == first and fight.pointed:
            change = NextTurn() if rng.random() < 0.2 else random_change(rng, fight)
            if isinstance(change, Volley | End) or objection(check, fight, change):
                continue
            before, (fight, events) = fight, apply(fight, change, dice)
            if ended_a_turn(before, change, fight):
                had.append(before.active)
            if isinstance(change, Edit) and change.who != fight.active and (change.band or change.side):
                owed.discard(change.who)
            lost = {event.who for event in events if event.kind == "turn_lost"}
            owed &= {c.id for c in fight.combatants if c.standing and not c.stunned and c.name not in lost}

        assert len(had) == len(set(had))
        assert owed <= set(had)


def ended_a_turn(before, change, after):
    """Told from outside: by Next, or by the pointer leaving someone who had acted."""
    moved = (before.round, before.active) != (after.round, after.active)
    return isinstance(change, NextTurn) or (moved and before.touched)


@for_random_seeds
def test_a_volley_that_passes_its_check_plays_each_enemy_once_within_one_round(seed):
    for _, _, fight, _ in random_fights(seed, STEPS):
        if objection(check, fight, Volley(times=2)):
            continue
        _, events = apply(fight, Volley(times=2), RandomDice(seed))

        played = [i for i, event in enumerate(events) if event.kind in ("attacked", "moved", "stranded")]
        assert all(event.kind != "round_started" for event in events[played[0] : played[-1]])
        enemies = {c.name: c for c in fight.standing(Side.ENEMY)}
        for name, actions in Counter(events[i].who for i in played).items():
            assert actions <= enemies[name].actions


@for_random_seeds
def test_everyone_is_on_the_floor_and_no_two_stand_on_one_square(seed):
    for _, _, fight, _ in random_fights(seed, STEPS):
        if fight.map is None:
            assert all(c.square is None for c in fight.combatants)
            continue
        held = [c.square for c in fight.combatants if c.standing]
        assert len(held) == len(set(held))
        assert all(
            c.square in fight.map and fight.map[c.square] is not Terrain.WALL for c in fight.combatants
        )


@for_random_seeds
def test_no_move_crosses_a_wall_or_an_opponent_or_exceeds_five_squares(seed):
    rng = random.Random(seed)
    for _, _, fight, _ in random_fights(seed, STEPS):
        if fight.map is None or not turns.ready(fight):
            continue
        mover = turns.ready(fight)[0]
        costs = path_costs(fight.map.rows, mover.square, {c.square for c in fight.opponents(mover)})
        held = {c.square for c in fight.combatants if c.standing}
        legal = {square for square, cost in costs.items() if cost <= 5} - held

        square = rng.choice(fight.map.squares())
        assert (objection(check, fight, Move(mover.id, square=square)) is None) == (square in legal)
        approach = Move(mover.id, target=rng.choice(fight.combatants).id)
        if not objection(check, fight, approach):
            assert apply(fight, approach, RandomDice(seed))[0][mover.id].square in legal


def test_the_example_on_the_library_page_runs():
    page = Path(__file__).parents[2] / "docs" / "library.md"
    example = re.search(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)[1]
    test = doctest.DocTestParser().get_doctest(example, {}, page.name, None, 0)

    results = doctest.DocTestRunner(verbose=False).run(test)

    assert results.attempted and not results.failed

"""Undoing a command that changed several bags."""

import random

import pytest

from rules import Enlist, Fight, Give, Join, Refused
from rules.events import Amount
from rules.mechanics import characters, undoing
from rules.model.character import CharacterState
from rules.model.fight import Origin
from rules.model.items import Item
from rules.model.state_changes import StateChange
from tests.rules.builders import FIRST, foe, hero, play
from tests.rules.states import no_secrets, stock

ANA, BIA, CREATURE, ABSENT = 1, 2, 3, 4


def holding(gold, hp=6):
    return CharacterState(hp, 6, bag=(Item("PO", gold),) if gold else ())


GIFT = {
    ANA: StateChange.between(holding(5), holding(0, hp=4)),
    BIA: StateChange.between(holding(0), holding(5)),
}


def undone(states, changes=GIFT):
    return undoing.states_undone(states, changes, no_secrets, death_tests=False)


def test_a_gift_goes_back_and_later_gains_stay():
    assert undone({ANA: holding(1, hp=4), BIA: holding(7)}) == ({ANA: holding(6), BIA: holding(2)}, [])


def test_if_an_item_is_gone_no_bag_changes_and_the_rest_is_reversed():
    assert undone({ANA: holding(0, hp=4), BIA: holding(4)}) == ({ANA: holding(0), BIA: holding(4)}, [BIA])


def test_nothing_comes_back_from_a_deleted_sheet():
    assert undone({ANA: holding(0, hp=4)}) == ({ANA: holding(0)}, [BIA])


@pytest.mark.parametrize("seed", range(20))
def test_gifts_and_undos_conserve_the_gold_of_characters_and_creatures(seed):
    rng, states = random.Random(seed), {ANA: holding(9), BIA: holding(0), ABSENT: holding(0)}
    fight, steps, outcomes = Fight(), [], set()
    for who in (ANA, BIA):
        fight = play(fight, Join(hero(f"P{who}"), who, Origin(who, who), state=states[who]), *FIRST)
    fight = play(fight, Enlist(foe()))

    for _ in range(200):
        kind = rng.choice(["give", "give", "undo", "elsewhere"])
        if kind == "give":
            giver, target = rng.sample([ANA, BIA, CREATURE], 2)
            try:
                after = play(fight, Give(giver, (target,), (Amount("PO", rng.randint(1, 4)),), free=True))
            except Refused:
                continue
            new = {who: characters.state_after(after, 1, after[who], states[who]) for who in (ANA, BIA)}
            changed = {
                who: StateChange.between(states[who], new[who]) for who in new if new[who] != states[who]
            }
            steps.append((fight, changed))
            fight, states = after, states | new
        elif kind == "elsewhere":
            giver, target = rng.sample([ANA, BIA, ABSENT], 2)
            gold = stock([states[giver].bag, states[target].bag])["PO"]
            states = states | {giver: holding(0), target: holding(gold)}
            fight = characters.apply_states(fight, states)
        elif steps:
            snapshot, changes = steps.pop()
            fight, states, kept_bags = undoing.step_undone(fight, snapshot, states, changes, no_secrets)
            outcomes.add(kept_bags)
        assert stock([fight[CREATURE].bag, *(state.bag for state in states.values())]) == {"PO": 9}
        assert all(fight[who].bag == states[who].bag for who in (ANA, BIA))
    assert outcomes == {True, False}

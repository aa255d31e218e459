"""Changing a bag, and what its items unlock."""

from dataclasses import replace

import pytest
from hypothesis import given

from rules import Power, Reason, Recharge, Refused, Sheet
from rules.events import Amount
from rules.mechanics import bags
from rules.mechanics.bags import Parcel
from rules.model.character import CharacterState
from rules.model.items import BAG_AMOUNT, Item
from tests.rules.builders import AXE, HERO, SWORD, duel
from tests.rules.states import BAGS, stock

POTION = Power("Poção", healing=3, uses=2, recharge=Recharge.NEVER)
WAND = Power("Varinha", damage=1, uses=3)
TORCHES = (Item("tochas", 2),)
FULL = tuple(Item(f"gema {n}", 1) for n in range(70))


@given(BAGS, BAGS)
def test_adding_items_sums_them_and_taking_them_out_leaves_the_rest(bag, more):
    parcels = [Parcel(*item) for item in more]
    fuller = bags.changed("Ana", bag, parcels)
    assert stock([fuller]) == stock([bag, more]) and fuller == bags.merged([*bag, *more])
    assert stock([bags.changed("Ana", fuller, [parcel.times(-1) for parcel in parcels])]) == stock([bag])


def test_an_item_keeps_its_spelling_and_leaves_the_bag_at_zero():
    assert bags.changed("Ana", TORCHES, [Parcel("Tocha", 1)]) == (Item("tochas", 3),)
    assert bags.changed("Ana", TORCHES, [Parcel("tocha", -2)]) == ()


@pytest.mark.parametrize(
    ("bag", "parcel", "reason"),
    [
        (TORCHES, Parcel("corda", -1), Reason.NOT_IN_BAG),
        (TORCHES, Parcel("tocha", -3), Reason.NOT_ENOUGH),
        (TORCHES, Parcel("tocha", BAG_AMOUNT - 1), Reason.TOO_MANY_OF_ONE),
        (FULL, Parcel("corda", 1), Reason.TOO_MANY_KINDS),
    ],
)
def test_what_is_lacking_or_does_not_fit_is_refused(bag, parcel, reason):
    with pytest.raises(Refused) as refused:
        bags.changed("Ana", bag, [parcel])
    assert refused.value.reason is reason


def test_a_full_bag_takes_a_new_kind_in_place_of_one_that_leaves():
    assert len(bags.changed("Ana", FULL, [Parcel("corda", 1), Parcel("gema 0", -1)])) == 70


def test_a_gift_to_several_needs_enough_for_each():
    assert bags.picked("Ana", TORCHES, Amount("tocha", 1), times=2) == Parcel("tochas", 1)
    with pytest.raises(Refused):
        bags.picked("Ana", TORCHES, Amount("tocha", 1), times=3)


def test_a_secret_item_replaces_plain_ones_of_its_name_and_is_told_without_it():
    secret = bags.of_potion(replace(POTION, secret=True), 1)
    assert bags.changed("Ana", (Item("poções", 99),), [secret]) == (Item("Poção", 1, granted=True),)
    assert secret.as_told() == Amount("", 1)


def test_an_item_unlocks_its_power_and_only_a_potion_outstays_its_item():
    bag = (Item("Poção", 5), Item("Varinha", 2))
    sheet = bags.with_unlocked(Sheet("Ana"), bag, [POTION, WAND])
    assert [power.uses_left(CharacterState(6, 6, bag=bag)) for power in sheet.powers] == [5, 3]
    (potion,) = bags.with_unlocked(sheet, (), []).powers
    assert (potion.name, potion.uses_left(CharacterState(6, 6))) == ("Poção", 0)


def test_a_power_of_ones_own_is_not_doubled_by_an_item_and_does_not_leave_with_it():
    sheet = Sheet("Ana", powers=(WAND,))
    assert bags.with_unlocked(bags.with_unlocked(sheet, (Item("Varinha", 1),), [WAND]), (), []) is sheet


def test_a_creature_starts_with_the_potions_that_it_carries():
    sheet = Sheet("Bruxa", powers=(replace(POTION, carried=True), WAND))
    assert bags.starting_bag(sheet) == (Item("Poção", 2),)
    assert bags.starting_bag(Sheet("Bruxa", powers=(POTION,))) == ()


def test_a_secret_weapon_is_put_away_with_its_item_unless_it_is_ones_own():
    c = duel()[HERO]
    assert bags.without_lost_weapon(c.but(weapon=AXE), [AXE], []).weapon is None
    assert bags.without_lost_weapon(c.but(weapon=AXE), [AXE], [AXE]).weapon == AXE
    assert bags.without_lost_weapon(c, [SWORD], []).weapon == SWORD

from dataclasses import replace

import pytest

from rules import (
    Damage,
    Dodge,
    Draw,
    Edit,
    Enlist,
    Fight,
    Group,
    Join,
    NextTurn,
    RandomDice,
    Reason,
    Refused,
    Sheet,
    Trait,
    Weapon,
    apply,
)
from rules.changes.sheet_update import UpdateSheet
from rules.model import limits
from rules.model.fight import Origin

ANA = Sheet("Ana")


def played(*changes, sheet=ANA):
    fight = Fight()
    for change in (Join(sheet, 1, Origin(1, 1), faces=(6, 6)), *changes):
        fight, _ = apply(fight, change, RandomDice(0))
    return fight


def test_the_hp_of_an_edited_sheet_are_left_to_its_state():
    update = UpdateSheet(1, replace(ANA, hp=10))
    ana = played(Damage((1,), 2), update)[1]
    assert (ana.hp, ana.max_hp) == (4, 6) and not update.changes_anything(played())


def test_what_the_gm_set_stays_unless_the_sheet_changed_it():
    edit = Edit(1, name="Sósia", max_hp=20, dice=1, actions=3)
    ana = played(edit, UpdateSheet(1, replace(ANA, bonus=1)))[1]
    assert (ana.name, ana.max_hp, ana.sheet.dice, ana.actions, ana.sheet.bonus) == ("Sósia", 20, 1, 3, 1)


def test_a_taken_name_gets_a_number_and_an_old_name_leaves_no_count():
    fight = played(Enlist(Sheet("Lobo")), UpdateSheet(1, replace(ANA, name="lobo")))
    assert fight[1].name == "lobo 2"
    fight = played(Edit(1, name="Sósia"), Join(Sheet("Sósia")), UpdateSheet(2, Sheet("Bia")))
    assert not fight.last_numbers


def test_an_extra_action_counts_in_the_turn_under_way():
    quick = replace(ANA, traits=(Trait("Ligeira", actions=1),))
    assert played(Enlist(Sheet("Lobo")), NextTurn(), UpdateSheet(1, quick)).actions_left == 3


def test_an_extra_action_does_not_reopen_a_spent_turn():
    spent = played(Enlist(Sheet("Lobo")), NextTurn(), Dodge(1), Draw(1, Weapon.of("Faca", Group.LIGHT)))
    assert (spent.active, spent.actions_left) == (1, 0)

    after, _ = apply(spent, UpdateSheet(1, replace(ANA, traits=(Trait("Veloz", actions=1),))), RandomDice(0))

    assert (after[1].actions, after.actions_left) == (3, 0)


def test_a_sheet_does_not_grow_past_the_fights_size_limit():
    huge = replace(ANA, traits=(Trait("T", tests=("x" * limits.FIGHT_BYTES,)),))
    with pytest.raises(Refused) as refused:
        played(UpdateSheet(1, huge))
    assert refused.value.reason is Reason.FIGHT_TOO_LARGE

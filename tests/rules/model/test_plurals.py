import pytest

from rules.model import plurals
from rules.model.character import CharacterState
from rules.model.items import Item
from rules.model.names import key
from rules.model.plurals import named
from rules.model.state_changes import StateChange


@pytest.mark.parametrize(
    "pair",
    ["Poção de cura|pocoes de CURA", "anel|anéis", "anzol|anzois", "item mágico|itens magicos", "pão|pães",
     "cor|cores", "PO|pos", "barril|barris", "torch|torches", "knife|knives", "pé-de-cabra|pés de cabra"],
)  # fmt: skip
def test_a_name_matches_its_plural_either_way(pair):
    one, many = (Item(name, 1) for name in pair.split("|"))
    assert (named(one.name, [many]), named(many.name, [one])) == (many, one)


@pytest.mark.parametrize(
    "pair", ["PO|poção", "corda|corda élfica", "barganha|barganhar", "Espada +1|Espada +2"]
)
def test_other_names_differ(pair):
    first, second = pair.split("|")
    assert named(first, [Item(second, 1)]) is None


def test_an_undo_adds_to_an_item_that_came_back_in_the_singular():
    spending = StateChange.between(CharacterState(1, 1, bag=(Item("tochas", 2),)), CharacterState(1, 1))
    assert spending.bag_undone((Item("tocha", 1),), lambda item: False) == (Item("tocha", 3),)


@pytest.mark.parametrize(
    ("typed", "held", "found"),
    [
        ("pó", "PO", None), ("PO", "pó", None), ("pó", "po", None), ("pós", "PO", None), ("POs", "pó", None),
        ("maçã", "maça", None), ("maças", "maçã", None), ("saco de pó", "saco de PO", None),
        ("po", "pó", "pó"), ("po", "pó|PO", "PO"), ("PÓ", "PO|pó", "pó"), ("maçãs", "maça|maçã", "maçã"),
        ("maca", "maçã|maca", "maca"), ("racoes", "Ração", "Ração"), ("ração", "racao", "racao"),
        ("poção magica", "Poções mágicas", "Poções mágicas"), ("ANÉIS", "ANEL", "ANEL"),
        ("pedecabra", "pé de cabra", "pé de cabra"), ("d’água", "D'Água", "D'Água"),
        ("tochas", "tocha|Tochas", "Tochas"), ("mães", "mãe", "mãe"),
    ],
)  # fmt: skip
def test_accents_may_be_left_out_but_never_changed(typed, held, found):
    assert getattr(named(typed, [Item(name, 1) for name in held.split("|")]), "name", None) == found


def test_every_rule_of_the_table_matches_its_own_plural():
    for rule in plurals._RULES:
        stem = "" if rule.plural.startswith("^") else "zb"
        one, many = stem + rule.singular, stem + rule.plural.removeprefix("^")
        assert plurals.stands_for(many, one) and named(key(many), [Item(one, 1)]), rule

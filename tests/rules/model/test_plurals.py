import pytest

from rules.model.items import Item
from rules.model.plurals import named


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

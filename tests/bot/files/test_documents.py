import pytest

from tests.bot.files.support import imported, read, refused, weapon

MACE = '{"Name": "Maça", "grupo": "Light", "alcance": 1.234, "dano": null, "bonus_dano": "+1"}'


@pytest.mark.parametrize("text", [f"[{MACE}]", MACE, f'{{"armas": [{MACE}], "versao": 2}}'])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_a_wrapped_list_and_a_lone_entry_are_all_read(text, encoding):
    assert read(text.encode(encoding)) == [weapon("Maça", alcance=1.234, bonus_dano=1)]


def test_unknown_keys_are_reported_once():
    text = '[{"nome": "A", "grupo": "leve", "peso": 1}, {"nome": "B", "grupo": "leve", "peso": {}}]'

    assert imported(text).ignored == ["peso"]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (
            '{"nome": "B", "grupo": "leve", "dano": 1, "dano": 2}',
            "item 2, column dano: the key appears twice",
        ),
        ('{"nome": "B", "name": "C", "grupo": "leve"}', "item 2, column name: means the same as column nome"),
        ('{"nome": "B", "grupo": "leve", "dano": true}', "item 2, column dano: “True” is not a number"),
        ('{"nome": "B", "grupo": "leve", "dano": NaN}', "is not a number"),
        ('{"nome": ["B"], "grupo": "leve"}', "must be text"),
        ('{"grupo": "leve"}', "item 2, column nome: cannot be empty"),
        ('"B"', "item 2: “B” must be an object"),
        ("\n\n}", "broken at line 3, column 1"),
    ],
)
def test_a_bad_item_is_named_by_its_position(second, cause):
    assert cause in refused(f"[{MACE}, {second}]").text

"""Files that cannot be read as they are get a message with the real cause and the way out."""

import json

import pytest

from bot.files import read_entries
from bot.models.compendium import Compendium
from bot.models.creatures import CreatureEntry
from bot.models.powers import PowerEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import WeaponEntry
from tests.bot.files.support import imported, read, refused, workbook


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (PowerEntry, "nome;dano;usos\nA;1;\nB;2;2\nC;3;1\nTotal;6;3"),
        (PowerEntry, "nome;alcance;rodadas\nA;;\nB;1,5;\nC;3;\nTotal;4,5;"),
        (CreatureEntry, "nome;pv\nA;\nB;3\nC;4\nTotal;7"),
        (CreatureEntry, "nome;pv\nA;\nB;3\nC;4\nTotal;9"),
    ],
)
def test_a_line_of_totals_under_blank_cells_is_named(kind, text):
    assert "line 5, column nome: this line adds up the others" in refused(text, kind).text


def test_an_entry_called_total_that_is_no_sum_is_read():
    assert read("nome;usos\nA;\nB;2\nTotal;5", PowerEntry)[-1].uses == 5


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("| Nome | PV |\n|---|---|\n| Saci | 3 |", 1),
        ("Nome | PV\r\n:-- | --:\r\nSaci | 3", 1),
        ("| Nome |\n| --- |\n| Saci |", 1),
        ("# Bestiário\n\n| Nome | PV |\n|-|-|\n| Saci | 3 |", 3),
        ("```md\n| Nome | PV |\n|-|-|\n| Saci | 3 |\n```", 2),
    ],
)
def test_a_markdown_table_is_called_one(text, line):
    assert f"Line {line} starts a Markdown table" in refused(text, CreatureEntry).text


def test_a_markdown_table_inside_a_cell_is_only_text():
    assert read('nome;descricao\nFaro;"a|b\n-|-\n1|2"', TraitEntry)[0].description == "a|b -|- 1|2"


@pytest.mark.parametrize("between", ["\n", "\r\n\r\n", ",\n"])
def test_one_json_object_a_line_is_told_to_become_a_list(between):
    assert "JSON Lines" in refused(between.join(['{"nome": "A"}', '{"nome": "B"}']), TraitEntry).text


@pytest.mark.parametrize("kind", [TraitEntry, PowerEntry])
def test_prose_under_effect_is_pointed_to_the_description(kind):
    assert "Free text goes in `descricao`" in refused("Name,Effect\nFaro,Acha comida de longe.", kind).text


@pytest.mark.parametrize(
    "data",
    [
        "name,cost,proficiency\nSickle,3,Light Melee",
        json.dumps([{"name": "Sickle", "cost": 3, "proficiency": "Light Melee"}]),
        workbook([["name", "cost", "proficiency"], ["Sickle", 3, "Light Melee"]]),
    ],
    ids=["csv", "json", "xlsx"],
)
def test_groups_under_an_unknown_heading_are_pointed_out(data):
    text = refused(data, WeaponEntry).text
    assert "are under “proficiency”" in text and "Rename it to `grupo`" in text


def test_only_new_creatures_are_warned_of_a_missing_hp_column():
    campaign = Compendium()
    campaign.creatures.live = {"saci": CreatureEntry(name="Saci", hp=9)}
    (warning,) = read_entries(CreatureEntry, b"nome;vigor\nSaci;3\nCuca;8", lambda e: (), campaign).warnings
    assert "`pv`" in warning and "**Cuca**" in warning and "Saci" not in warning
    assert "**Cuca**" in imported("nome;pv\nCuca;", CreatureEntry).warnings[0]

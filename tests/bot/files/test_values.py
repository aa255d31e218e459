import pytest

from bot.models.creatures import CreatureEntry
from bot.models.weapons import WeaponEntry
from tests.bot.files.support import read, refused

CREATURE_COLUMNS = {"pv", "dados", "tracos"}


def file(column, cell):
    if column in CREATURE_COLUMNS:
        return f"nome\t{column}\nOgro\t{cell}", CreatureEntry
    if column == "grupo":
        return f"nome\tgrupo\nMaça\t{cell}", WeaponEntry
    return f"nome\tgrupo\t{column}\nMaça\tpesada\t{cell}", WeaponEntry


@pytest.mark.parametrize(
    ("column", "cells", "value"),
    [
        ("alcance", ["30", "30 m", "30m", "30\xa0metros", "30,0", "3E+01", "0,03 km"], 30),
        ("alcance", ["1,5", "1.5", "1,50 m", "150 cm"], 1.5),
        ("alcance", ["1.234,5", "1,234.5", "1\u202f234,5"], 1234.5),
        ("alcance", ["30 ft", "30 pés", "10 jardas"], 9.144),
        ("alcance", ["", " ", "-", "n/a"], 4),
        ("bonus_dano", ["+1", "1,0", "+ 1"], 1),
        ("bonus_dano", ["-1", "−1", "–1", "'-1"], -1),
        ("dano", ["3", "3 por sucesso", "3/sucesso", "3 de dano"], 3),
        ("pv", ["6", "6 PV", "6hp"], 6),
        ("dados", ["3", "3d6", "3D6", "3 dados"], 3),
        ("grupo", ["Pesada", "Arma Pesada", "HEAVY", "heavy weapon"], "pesada"),
        ("grupo", ["à distância", "Arma à Distância", "ranged", "Distância"], "distancia"),
        ("tipo", ["mágico", "Magic", "dano mágico"], "magico"),
        ("sem_saque", ["sim", "Yes", "TRUE", "VERDADEIRO", "x", "1"], True),
        ("sem_saque", ["não", "NAO", "no", "false", "FALSO", "0", ""], False),
        ("tracos", ["Forte, Ágil", "Forte;Ágil;", '["Forte", "Ágil"]'], ("Forte", "Ágil")),
    ],
)
def test_every_spelling_of_a_value_gives_that_value(column, cells, value):
    assert [read(*file(column, cell))[0].model_dump()[column] for cell in cells] == [value] * len(cells)


def test_a_unit_in_the_heading_applies_to_values_that_name_none():
    weapons = read("name,group,Range (ft)\nBow,ranged,100\nSling,ranged,20 m")

    assert [weapon.range for weapon in weapons] == [30.48, 20]


@pytest.mark.parametrize(
    ("column", "cell", "fix"),
    [
        ("alcance", "1.234", "write 1234 or 1,2340"),
        ("alcance", "1,500", "write 1500 or 1,5"),
        ("alcance", "6 quadrados", "write it in metres"),
        ("alcance", "30'", "not a number"),
        ("alcance", "10-20", "not a number"),
        ("alcance", "1 2", "not a number"),
        ("alcance", "0", "more than 0"),
        ("dano", "1d6", "write only the number"),
        ("dano", "50%", "write only the number"),
        ("dano", "1,5", "whole number"),
        ("dano", "1e999", "at most 999"),
        ("dano", "nan", "not a number"),
        ("dados", "2d8", "six-sided"),
        ("dados", "2d6+1", "six-sided"),
        ("grupo", "média", "light, heavy or ranged"),
        ("sem_saque", "talvez", "yes or no"),
    ],
)
def test_a_doubtful_value_is_refused_with_its_place_and_the_fix(column, cell, fix):
    text = refused(*file(column, cell)).text

    assert f"line 2, column {column}: “{cell}”" in text
    assert fix in text

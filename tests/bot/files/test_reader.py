import itertools

import pytest

from bot.files import read_entries, write_archive, write_entries
from bot.i18n import Language, speaking
from bot.models.archive import Archive
from bot.models.compendium import Compendium
from bot.models.creatures import CreatureEntry
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
from rules.model.names import key
from tests.bot.files.support import KINDS, imported, read, refused, rewritten, sample, weapon, workbook


@pytest.mark.parametrize("kind", KINDS)
def test_each_sample_is_read_whole_and_is_what_an_export_writes(kind):
    result = imported(sample(kind), kind)

    assert result.ignored == []
    assert write_entries(kind, result.entries, "csv") == sample(kind)


def test_every_fault_is_named_at_once_with_those_that_the_campaign_finds():
    def check(creature):
        if creature.weapon:
            yield "arma", "no such weapon"

    text = "Nome;PV;Dados;Weapon\nOgro;0;4;Tronco\nLobo;2;1;\n ÓGRO;2;1;"

    assert refused(text, CreatureEntry, check).text.splitlines()[1:] == [
        "- line 2, column PV: “0” must be at least 1",
        "- line 2, column Dados: “4” must be at most 3",
        "- line 2, column Weapon: no such weapon",
        "- line 4, column Nome: “ÓGRO” repeats the name of line 2; rename or remove one",
    ]


def test_faults_are_told_in_portuguese():
    problem = refused("nome;grupo\nMaça;média", language=Language.PORTUGUESE)

    assert "linha 2, coluna grupo: “média” deve ser leve, pesada ou distância" in problem.text
    assert problem.report is None


def test_many_faults_go_to_a_report_that_has_them_all():
    problem = refused("nome;grupo\n" + "".join(f"Arma {n};{'*' * 70}\n" for n in range(500)))

    report = problem.report[1].decode("utf-8-sig").splitlines()
    assert "line 2," in problem.text
    assert len(report) == 500
    assert report[-1].startswith("line 501, column grupo: “***")


def test_values_in_a_refusal_format_nothing_and_ping_nobody():
    text = refused("nome;grupo\nMaça;**@everyone**").text

    assert "@everyone" not in text
    assert "**" not in text


@pytest.mark.parametrize("form", ["csv", "json"])
@pytest.mark.parametrize(("actual", "asked"), list(itertools.permutations(KINDS, 2)))
def test_a_file_of_another_kind_is_sent_to_its_own_command(actual, asked, form):
    data = write_entries(actual, read(sample(actual), actual), form)

    portuguese = refused(data, asked, language=Language.PORTUGUESE).text
    assert f"/{KINDS[actual].removesuffix('s')} importar" in portuguese
    english = {"armas": "weapon", "bestiario": "bestiary", "tracos": "trait"}[KINDS[actual]]
    assert f"`/{english} import`" in refused(data, asked).text


def test_a_bestiary_may_describe_its_creatures():
    assert imported("nome;pv;descrição\nOgro;9;Grande", CreatureEntry).ignored == ["descrição"]


def test_a_campaign_is_not_taken_for_its_weapons():
    data = write_archive(Archive(name="Norte", weapons=(weapon("Maça"),)))

    assert "/campaign import" in refused(data, WeaponEntry).text


@pytest.mark.parametrize("text", ["", " \n", "nome;grupo\n;\n", "[]", "{}"])
def test_a_file_with_no_entries_is_refused(text):
    assert "no entries" in refused(text).text


@pytest.mark.parametrize(
    "data",
    [
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        b"%PDF-1.7 nome",
        b"\x89PNG\r\n\x1a\n",
        b"\xff\xd8\xff\xe0",
        bytes(99),
    ],
)
def test_other_kinds_of_file_are_told_how_to_be_saved(data):
    assert "as XLSX or CSV" in refused(data).text


def over(campaign_has, text, kind=WeaponEntry):
    campaign = Compendium()
    for entry in campaign_has:
        campaign.shelf(type(entry)).live[key(entry.name)] = entry
    return read_entries(kind, text.encode(), lambda entry: (), campaign).entries


STING = weapon("Ferrão", dano=4, bonus_dano=2, so_mestre=True)


@pytest.mark.parametrize(
    "text", ["nome;dano;bonus_dano\nFerrão;3;", '[{"nome": "Ferrão", "dano": 3, "bonus_dano": null}]']
)
def test_a_missing_column_keeps_what_was_there_and_an_empty_cell_gives_the_default(text):
    assert over([STING], text) == [weapon("Ferrão", dano=3, so_mestre=True)]


def test_only_a_new_entry_needs_the_required_columns():
    with speaking(Language.ENGLISH), pytest.raises(Problem, match="line 3, column grupo: cannot be empty"):
        over([STING], "nome;dano\nFerrão;3\nFoice;1")


def test_a_dash_means_none_unless_it_is_a_name():
    text, wolf = "nome;arma;tracos\nLobo;-;-", CreatureEntry(name="Lobo", weapon="Ferrão", traits=["Feroz"])

    assert over([wolf], text, CreatureEntry) == [CreatureEntry(name="Lobo")]
    assert over([weapon("-")], text, CreatureEntry) == [CreatureEntry(name="Lobo", weapon="-")]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Type\nFoice,Light Melee\nZagaia,lightRanged",
        "nome;grupo\nFoice;corpo a corpo leve\nZagaia;Pesada à distância",
        '{"Foice": {"type": "lightMelee"}, "Zagaia": {"type": "Heavy Ranged"}}',
        '{"armas": {"Foice": {"grupo": "leve"}, "z": {"nome": "Zagaia", "grupo": "ranged"}}}',
    ],
)
def test_groups_and_shapes_as_other_tools_write_them(text):
    assert over([], text) == [weapon("Foice"), weapon("Zagaia", "distancia")]


@pytest.mark.parametrize("line", ["Puma,9,3", "Puma,9", "Puma, 9, 3;;;", "Puma\t9", "Puma,,,Adaga"])
def test_a_line_with_another_separator_is_no_name(line):
    assert (
        "line 3: seems to be all in one cell"
        in refused(f"nome;pv;dados;arma\nZé, o Terrível\n{line}", CreatureEntry).text
    )


@pytest.mark.parametrize("column", ["descricao", "grupo"])
def test_one_column_in_common_does_not_make_a_file_another_kind(column):
    assert over([], f"nome,{column}\nCuca,leve", CreatureEntry) == [CreatureEntry(name="Cuca")]


def test_a_strict_workbook_is_told_how_to_be_saved():
    usual, strict = (
        b"schemas.openxmlformats.org/spreadsheetml/2006/main",
        b"purl.oclc.org/ooxml/spreadsheetml/main",
    )

    assert "Strict" in refused(rewritten(workbook([["nome"]]), usual, strict, "xl/workbook.xml")).text

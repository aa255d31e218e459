import pytest

from bot.files.uploads import decode
from bot.models.creatures import CreatureEntry
from bot.models.traits import TraitEntry
from tests.bot.files.support import imported, read, refused, weapon

CLEAN = "nome;grupo;alcance\nMaça;pesada;1,5\nArco élfico;distancia;40\n"
WEAPONS = [weapon("Maça", "pesada", alcance=1.5), weapon("Arco élfico", "distancia", alcance=40)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_gives_the_same_weapons(encoding, line_end):
    assert read(CLEAN.replace("\n", line_end).encode(encoding)) == WEAPONS


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(";", "\t"),
        'nome, grupo, alcance\n"Maça" , pesada, "1,5"\nArco élfico, distancia, 40',
        "sep=;\n" + CLEAN,
        "[Campanha] Armas, escudos, e mais, muito mais\nArmas;;\nVersão;2\n\n;;\n" + CLEAN + ";;\n\n",
        CLEAN.replace("\n", ";;\n"),
        "nome,grupo,alcance\nMaça,pesada,1.5,\nArco élfico,distancia,40,\n",
        ";Alcance (m);; GRUPO ;Nome da arma\n;1,5;;pesada;Maça\n;40;;distancia;Arco élfico",
        "Weapon;Group;range_m\nMaça;heavy;1.5\nArco élfico;Ranged;40",
        "nome;grupo;alcance\nMaça;pesada;1,5\n\nGrupo;Alcance;Nome\ndistancia;40;Arco élfico",
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_a_table_laid_out_another_way_gives_the_same_weapons(text):
    result = imported(text)

    assert (result.entries, result.ignored) == (WEAPONS, [])


def test_unknown_and_unnamed_columns_are_reported():
    result = imported("nome;Preço_$;;grupo\nMaça;10;rara;leve\n;nota solta;;")

    assert result.entries == [weapon("Maça")]
    assert result.ignored == ["Preço_$", "C (sem título)"]


def test_a_list_of_names_alone_is_enough_for_creatures():
    creatures = read("Criaturas\nNome\nMonstro\nZé, o Terrível", CreatureEntry)

    assert [creature.name for creature in creatures] == ["Monstro", "Zé, o Terrível"]


def test_lines_of_unticked_checkboxes_are_not_entries():
    assert read("nome,grupo,so_mestre\nMaça,leve,FALSE\n" + ",,FALSE\n" * 999) == [weapon("Maça")]


def test_lines_are_counted_as_an_editor_shows_them():
    text = 'sep=;\nTraços\n\nnome;descricao;pv\nForte;"uma\noutra";1\nFraco;;muito'

    assert "line 7, column pv: “muito”" in refused(text, TraitEntry).text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nome,grupo,alcance\nMaça,leve,1,5", "line 2: has more cells than the header, as if the decimal"),
        ("nome,grupo,alcance,bonus_dano\nMaça,leve,1,5,\nArco,leve,2,", "decimal comma of “1,5”"),
        ("nome,grupo,alcance,\nMaça,leve,1,5", "decimal comma of “1,5”"),
        ("nome;grupo\nMaça;leve;rara", "line 2: has more cells than the header, from “rara”"),
        ("nome;grupo\nMaça,leve", "line 2: seems to be all in one cell"),
        ("nome;grupo;dano;Damage\nMaça;leve;1;2", "line 1, column Damage: means the same as column dano"),
        ('nome;grupo;nota\nMaça;leve;"boa\nArco;leve;', "line 2: a quotation mark is left open"),
        ('nome;grupo;nota\nMaça;leve;"boa\nArco;leve;"ruim"', "line 2: a quotation mark is left open"),
        ("Arco;leve\nnome;grupo\nMaça;leve", "line 1: looks like an entry, but is above the header"),
        ("nome;grupo;Alcance (quadrados)\nMaça;leve;2", "write it in metres"),
        ("nome;grupo;Range (in)\nMaça;leve;2", "write it in metres"),
        ("nome;dano\nMaça;1", "lacks the column `grupo`"),
        ("Maça;leve\nArco;distancia", "no header with the column `nome`"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(text, cause):
    assert cause in refused(text).text


def test_a_line_of_totals_is_not_taken_for_a_trait():
    assert "line 4, column nome: this line adds up" in refused("nome;pv\nA;1\nB;2\nTotal;3", TraitEntry).text
    assert read("nome;pv\nA;1\nB;2\nTotal;5", TraitEntry)[-1].name == "Total"


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman"])
def test_excels_ms_dos_and_macintosh_csv_give_the_same_weapons(encoding):
    assert read(CLEAN.encode(encoding)) == WEAPONS


TITLES = ["", "Bestiário\n", "Traços e ações, 2ª edição\n", "Ônix\n", "⚔️ Armas ⚔️\n", "Мечи\n"]
NAMES = ["Maça", "Açoite", "Punhal d’água", "Três Olhos", "Ogro", "Dragão ½", "火の剣", "Меч", "🗡️ Faca", "Ã£"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_tiny_tables_in_any_script_are_decoded_as_they_were_written(encoding):
    texts = [f"{title}nome;grupo\n{name};leve" for title in TITLES for name in NAMES]
    if encoding == "cp1252":
        # A known miss, which the manual states: this table is too short for its encoding to be guessed.
        texts.remove("nome;grupo\nPunhal d’água;leve")
        texts = [
            text
            for text in texts
            if text.encode(encoding, "ignore").decode(encoding) == text and "Ã£" not in text
        ]

    assert [decode(text.encode(encoding)) for text in texts] == texts

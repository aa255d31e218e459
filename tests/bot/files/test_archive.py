import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files import read_archive, write_archive
from bot.i18n import Language, speaking
from bot.models.archive import MAX_ARCHIVE, MAX_CONTENT, Archive, ArchivedSheet
from bot.models.creatures import CreatureEntry
from bot.models.encounters import EncounterEntry
from bot.models.preferences import Preferences
from bot.models.sheets import SheetEntry
from bot.models.traits import TraitEntry
from bot.problem import Problem
from tests.bot.files.support import weapon, workbook

ANA = SheetEntry(name="Ana", mastered=("Clava",), proficient=("leve",), weapon="maca", traits=("Antigo",))
CAMPAIGN = Archive(
    name="Sertão",
    preferences=Preferences(language=Language.ENGLISH, minimum_damage=True),
    armas=(weapon("Maça", "pesada", dano=0, alcance=1), weapon("Arco", "distancia", so_mestre=True)),
    bestiario=(CreatureEntry(name="Ogro", weapon="Improvisada", traits=("Forte",)),),
    tracos=(TraitEntry(name="Forte", bonus=1),),
    sheets=(
        ArchivedSheet(entry=ANA, owner=2**63 - 1, hp=0, current=True),
        ArchivedSheet(entry=SheetEntry(name="Bia"), owner=2**63 - 1, hp=None, current=False),
    ),
    armas_removidas=(weapon("Clava", dano=0),),
    tracos_removidos=(TraitEntry(name="Antigo"),),
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "leve", "\ud800", "\0"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["nome", "\ud800"]), inner),
    max_leaves=3,
)


def changed(**keys):
    return json.dumps(json.loads(write_archive(CAMPAIGN)) | keys).encode()


def sheet(name="Ana", owner="1", **options):
    return {"ficha": {"nome": name, **options}, "dono": owner, "atual": True}


def refusal(data):
    with speaking(Language.ENGLISH), pytest.raises(Problem) as problem:
        read_archive(data)
    return problem.value.text


@pytest.mark.parametrize("campaign", [CAMPAIGN, Archive(name="Vazia")])
def test_a_campaign_imports_back_unchanged(campaign):
    assert read_archive(write_archive(campaign)) == campaign


def test_the_file_names_its_format_and_keeps_ids_as_text():
    document = json.loads(write_archive(CAMPAIGN))

    assert document["format"] == 2
    assert document["fichas"][1] == {"ficha": {"nome": "Bia"}, "dono": "9223372036854775807"}


def test_keys_that_would_grant_rights_are_ignored():
    assert read_archive(changed(mestres=["1"], cargos=["2"], canais=["3"])) == CAMPAIGN


def test_a_full_campaign_with_the_longest_names_and_descriptions_fits_in_an_upload():
    names = [f"{n:🐉>50}" for n in range(500)]
    uses = {"weapon": names[0], "traits": names[:20], "hp": 100, "resistance": 1}
    full = Archive(
        name="Cheia",
        armas=[weapon(name, bonus_dano=1, tipo="magico", so_mestre=True) for name in names],
        tracos=[TraitEntry(name=name, description="🐉" * 300, bonus=1, hp=1) for name in names],
        bestiario=[CreatureEntry(name=name, **uses) for name in names],
        sheets=[
            ArchivedSheet(entry=SheetEntry(name=name, mastered=names[:20], **uses), owner=2**62, hp=1)
            for name in names
        ],
    )

    data = write_archive(full)

    assert len(data) < MAX_CONTENT < MAX_ARCHIVE
    assert read_archive(data) == full


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"format": 3}, "format 3, newer"),
        ({"bestiario": [{"nome": "Ogro", "tracos": [1] * 6000}]}, "not a campaign export"),
        ({"format": True}, "not a campaign export"),
        ({"tracos": [{"nome": f"T{n}"} for n in range(501)]}, "more than 500"),
        ({"tracos": [{"nome": "Forte"}, {"nome": "ANTIGO"}]}, "“Antigo” repeats the name of tracos, item 2"),
        ({"fichas": [sheet("Ana", "1"), sheet("ana", "2")]}, "fichas, item 2: “ana” repeats"),
        ({"fichas": [sheet("Ana"), sheet("Bia")]}, "“Bia” is its owner's second current sheet"),
        ({"fichas": [sheet(especialista=["Foice"])]}, "“Foice” is not among the file's weapons"),
        ({"tracos": []}, "bestiario, item 1: “Forte” is not among the file's traits"),
        ({"armas_removidas": [{"nome": "desarmado", "grupo": "leve"}]}, "cannot be redefined"),
        ({"bestiario": [{"nome": "Ogro", "pv": 1000}]}, "bestiario, item 1, pv: “1000” must be at most 999"),
        ({"bestiario": [{"nome": "Ogro", "vida": 9}]}, "vida: is not a key that I know"),
        *[({"fichas": [sheet(owner=bad)]}, "id of a Discord user") for bad in ("0", str(2**63), True, 1e18)],
    ],
)
def test_an_unsound_campaign_is_refused_with_its_cause(keys, cause):
    assert cause in refusal(changed(**keys))


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"nome;grupo", b'{"format": 1, "round": 1}', workbook([["a"]])],
    ids=["empty", "list", "csv", "fight", "xlsx"],
)
def test_anything_else_is_not_a_campaign(data):
    assert "not a campaign export" in refusal(data)


def test_a_repeated_key_is_refused():
    assert "appears twice" in refusal(b'{"format": 1, "nome": "A", "armas": [], "armas": []}')


@given(st.data(), JSON)
def test_any_value_anywhere_is_read_or_refused(data, value):
    document = json.loads(write_archive(CAMPAIGN))
    holder = data.draw(st.sampled_from([document, document["armas"][0], document["fichas"][0]]))
    holder[data.draw(st.sampled_from([*holder, "\ud800"]))] = value

    try:
        campaign = read_archive(json.dumps(document).encode())
    except Problem as problem:
        assert problem.text.encode()
    else:
        assert read_archive(write_archive(campaign)) == campaign


@pytest.mark.parametrize("listed", [1, 20])
def test_a_campaign_full_of_the_densest_encounters_is_read_back(listed):
    """Their creatures name Traits and powers that the campaign no longer has, which is allowed."""
    names = list("abcdefghijklmnopqrst"[:listed])
    creature = {"nome": "a", "pv": 1, "dados": 2, "acoes": 1, "tracos": names, "poderes": names}
    encounter = EncounterEntry(name="0", squads=[{"criatura": creature, "casas": ["A1"]}] * 100)
    count = min(500, MAX_CONTENT // len(encounter.model_dump_json()))
    full = Archive(name="C", encontros=[encounter.model_copy(update={"name": str(n)}) for n in range(count)])

    assert len(read_archive(write_archive(full)).encontros) == count


@pytest.mark.parametrize("filler", ["[],", "1,"])
def test_a_file_denser_than_any_export_is_not_parsed(filler):
    data = '{"format": 1, "nome": "C", "armas": [], "x": ["",' + filler * 2_000_000 + "1]}"
    with speaking(Language.ENGLISH), pytest.raises(Problem, match="not a campaign export"):
        read_archive(data.encode())


POTIONS = [
    {"nome": "Poção", "cura": 2, "usos": 3, "recarga": "nunca"},
    {"nome": "Licor", "cura": 2, "usos": 2, "recarga": "nunca", "so_mestre": True},
    {"nome": "Reza", "cura": 1, "usos": 2},
]
HERBALISTS = [
    {"nome": "Raizeiro", "poderes": ["Poção"]},
    {"nome": "Iniciado", "poderes": ["Poção"], "so_mestre": True},
]


def imported_again(version=1, **lists):
    """Import a file that has the potions above, and return its next export, which must import unchanged."""
    old = {"format": version, "nome": "Velha", "poderes": POTIONS, "tracos": HERBALISTS} | lists
    data = write_archive(read_archive(json.dumps(old).encode()))
    assert write_archive(read_archive(data)) == data
    return json.loads(data)


@pytest.mark.parametrize(
    ("entry", "state", "expected"),
    [
        ({"poderes": ["Poção"]}, {}, {"bolsa": {"Poção": 3}}),
        ({"poderes": ["Poção"]}, {"usos_gastos": {"pocao": -2}}, {"bolsa": {"Poção": 5}}),
        ({"poderes": ["Poção"]}, {"usos_gastos": {"POÇÃO": 9}}, {}),
        ({"poderes": ["Poção"]}, {"bolsa": {"pocoes": 2, "PO": 1}}, {"bolsa": {"Poção": 5, "PO": 1}}),
        ({"poderes": ["Poção"]}, {"bolsa": {"Poção": 999_999}}, {"bolsa": {"Poção": 999_999}}),
        ({}, {"bolsa": {"rezas": 2}}, {"bolsa": {"Reza": 2}}),
        ({"poderes": ["Licor"]}, {}, {"bolsa": {"Licor": 2}, "dados_pelo_mestre": ["Licor"]}),
        (
            {"poderes": ["Licor"]},
            {"bolsa": {"licor": 99}},
            {"bolsa": {"Licor": 2, "licor 2": 99}, "dados_pelo_mestre": ["Licor"]},
        ),
        (
            {"tracos": ["Raizeiro"], "poderes": ["Poção"]},
            {"usos_gastos": {"pocao": 1}},
            {"bolsa": {"Poção": 2}, "usos_gastos": {"Poção": 3}},
        ),
        (
            {"tracos": ["Iniciado"]},
            {},
            {"bolsa": {"Poção": 3}, "usos_gastos": {"Poção": 3}, "dados_pelo_mestre": ["Poção"]},
        ),
    ],
)
def test_a_sheet_of_format_1_has_its_potions_in_the_bag(entry, state, expected):
    [new] = imported_again(fichas=[sheet(**entry) | state])["fichas"]

    unlisted = {name: value for name, value in entry.items() if name != "poderes"}
    assert new == sheet(**unlisted) | expected


def test_format_1_keeps_other_powers_and_moves_a_removed_potion():
    tea = {"nome": "Chá", "cura": 1, "usos": 4, "recarga": "nunca"}
    old = sheet(poderes=["Chá", "Reza"]) | {"usos_gastos": {"reza": 1, "cha": 1}}

    [new] = imported_again(fichas=[old], poderes_removidos=[tea])["fichas"]

    assert new == sheet(poderes=["Reza"]) | {"usos_gastos": {"reza": 1}, "bolsa": {"Chá": 3}}


def test_format_2_is_not_converted_again():
    held = sheet(tracos=["Raizeiro"]) | {"bolsa": {"Poção": 1}}
    assert imported_again(2, fichas=[held])["fichas"] == [held]


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ({}, {}),
        ({"usos": {"Reza": 1}}, {"usos": {"Reza": 1}}),
        ({"usos": {"Poção": 0}}, {"bolsa": {}}),
        ({"usos": {"Poção": 5, "Reza": 0}}, {"usos": {"Reza": 0}, "bolsa": {"Poção": 5}}),
        ({"poderes": ["Licor"]}, {"bolsa": {"Poção": 3, "Licor": 2}, "dados_pelo_mestre": ["Licor"]}),
    ],
)
def test_an_encounter_of_format_1_has_its_potions_in_bags(member, expected):
    healer = {"nome": "Curandeiro", "poderes": ["Poção", "Reza"]}
    squad = {"criatura": {"nome": "Curandeiro"}, "do_bestiario": True, "membros": [{"nome": "Zé"} | member]}

    new = imported_again(bestiario=[healer], encontros=[{"nome": "Tocaia", "grupos": [squad]}])

    assert new["encontros"][0]["grupos"][0]["membros"] == [{"nome": "Zé"} | expected]


def test_encounters_are_never_all_parsed_at_once():
    squads = [{"criatura": {"nome": "ab"}, "membros": [{"nome": "ab"}]}] * 100
    encounters = [{"nome": f"E{n}", "grupos": squads} for n in range(100)]
    data = json.dumps({"format": 2, "nome": "C", "encontros": encounters}).encode()

    tracemalloc.start()
    exported = write_archive(read_archive(data))
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert json.loads(exported)["encontros"] == encounters
    assert peak < 10 * len(data)

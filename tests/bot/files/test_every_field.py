"""No field of a model can be left out of a format, whatever fields are added."""

from enum import Enum

import pytest

from bot.files import read_archive, write_archive, write_entries
from bot.i18n import Language, pgettext, speaking
from bot.models.archive import LIVE, Archive, ArchivedSheet
from bot.models.creatures import CreatureEntry
from bot.models.encounters import EncounterEntry
from bot.models.kinds import TABULAR
from bot.models.powers import PowerEntry
from bot.models.preferences import Preferences
from bot.models.sheets import SheetEntry
from bot.models.traits import TraitEntry
from tests.bot.files.support import read, workbook

NAME = "Peça"
SAMPLES = {bool: True, int: 3, float: 4.5, str: NAME}


PICTURE = "img-" + "0" * 32
PARTICULAR = {
    CreatureEntry: {"retrato": PICTURE},
    SheetEntry: {
        "retrato": PICTURE,
        "armas_proprias": [{"nome": "Maça", "grupo": "leve"}],
        "tracos_anotados": ["Teimosa"],
        "arma_provisoria": True,
    },
    TraitEntry: {"quando": ["ferido", "condicao:Fúria"]},
    PowerEntry: {"gatilho": "ao_acertar", "teste": "defesa"},
    Preferences: {"lembrete": 60, "prazo": 90},
    EncounterEntry: {
        "grupos": [
            {"criatura": {"nome": NAME}, "do_bestiario": True, "quantidade": 2, "dados": 1, "lados": 4}
            | {"aliado": True, "oculto": True, "casas": ["A1"]}
        ],
        "mapa": [".#"],
        "imagem": PICTURE,
        "titulo": NAME,
    },
}


def unusual(model, **given):
    """With every field away from its default. References lead to the other entries made here."""
    given |= PARTICULAR.get(model, {})
    for field in model.fields():
        value = list(field.item)[-1] if issubclass(field.item, Enum) else SAMPLES[field.item]
        given.setdefault(field.alias, [value] if field.many else value)
    made = model.model_validate(given)
    assert [name for name, field in model.model_fields.items() if getattr(made, name) == field.default] == []
    return made


@pytest.mark.parametrize("model", TABULAR)
def test_it_survives_csv_json_and_xlsx(model):
    entry = unusual(model, nome=NAME)
    csv = write_entries(model, [entry], "csv")
    xlsx = workbook([line.split(";") for line in csv.decode("utf-8-sig").splitlines()])

    # Only a campaign's export carries pictures.
    expected = entry.model_copy(update={"portrait": ""}) if model is CreatureEntry else entry
    assert [read(data, model) for data in (csv, write_entries(model, [entry], "json"), xlsx)] == [
        [expected]
    ] * 3


@pytest.mark.parametrize("model", TABULAR)
def test_its_english_option_is_accepted_as_a_heading(model):
    csv = write_entries(model, [unusual(model, nome=NAME)], "csv")
    header, row = csv.decode("utf-8-sig").splitlines()
    with speaking(Language.ENGLISH):
        english = ";".join(pgettext("name", alias) for alias in header.split(";"))

    assert english != header
    assert read(f"{english}\n{row}".encode(), model) == read(csv, model)


def test_it_survives_a_campaigns_export():
    campaign = Archive(
        name=NAME,
        preferences=unusual(Preferences, idioma="en"),
        sheets=[
            ArchivedSheet(
                entry=unusual(SheetEntry, nome=NAME),
                owner=1,
                hp=2,
                current=True,
                spent={"peca": -2},
                dead=True,
                away=True,
            )
        ],
        **{name: [unusual(model, nome=NAME)] for name, model in LIVE.items()},
    )

    assert read_archive(write_archive(campaign)) == campaign

import difflib

import pytest

from bot.cogs.compendium import import_warnings
from bot.cogs.compendium.descriptions.powers import power_facts
from bot.models.compendium import Compendium
from bot.models.powers import PowerEntry
from bot.models.traits import TraitEntry

NO_USES, NO_EFFECT = "`recarga` não faz nada sem `usos`", "não muda nada no jogo"


async def test_creating_and_editing_a_power_warn_of_what_does_nothing(table):
    for command, options, expected in (
        ("criar", {"nome": "A", "cura": 1, "recarga": "descanso"}, [NO_USES]),
        ("editar", {"nome": "A", "cura": 2}, []),
        ("editar", {"nome": "A", "recarga": "descanso"}, [NO_USES]),
        ("editar", {"nome": "A", "cura": 0, "recarga": "combate"}, [NO_USES, NO_EFFECT]),
        ("editar", {"nome": "A", "usos": 1, "condicao": "Marcado"}, []),
        ("criar", {"nome": "B", "teste": "defesa"}, [NO_EFFECT]),
        ("criar", {"nome": "C", "teste": "ataque"}, []),
    ):
        answer = await table.admin.slash(f"poder {command}", **options)
        assert [warning for warning in (NO_USES, NO_EFFECT) if warning in answer] == expected, options


@pytest.mark.parametrize(
    ("options", "is_shown"),
    [
        ({}, True),
        ({"teste": "ataque"}, True),
        ({"gatilho": "ao_ser_errado"}, True),
        ({"gatilho": "ao_derrubar"}, True),
        ({"gatilho": "ao_acertar"}, False),
        ({"gatilho": "ao_cair"}, False),
        ({"alvos": "proprio"}, False),
    ],
)
def test_the_default_range_shows_wherever_range_matters(options, is_shown):
    facts = " ".join(power_facts(PowerEntry.from_options({"nome": "A"} | options).power()))
    assert ("2 m" in facts) == is_shown


async def test_an_import_warns_as_creating_does(table):
    async def imported(kind, text):
        return await table.admin.slash(f"{kind} importar", arquivo=("a.csv", text.encode()))

    powers = await imported("poder", "nome;cura;usos;recarga\nA;1;;combate\nB;;1;\nC;1;;descanso\nD;1;;nunca")
    assert f"⚠️ **A**, **D**: {NO_USES}" in powers and f"⚠️ **B**: Este poder {NO_EFFECT}" in powers
    traits = await imported(
        "traco", "nome;efeito;em\nA;vantagem;culinária\nB;vantagem;culinaira\nC;;culinária"
    )
    assert (
        "⚠️ **B**: Entendi **culinaira**" in traits and "⚠️ **C**: `em`" in traits and "⚠️ **A**" not in traits
    )
    assert "⚠️ Não achei a coluna `pv`, então usei 2 para: **Saci**" in await imported(
        "bestiario", "nome\nSaci"
    )


def test_a_full_import_checks_a_bounded_number_of_topics_and_says_so(monkeypatch):
    checked, close_matches = [], difflib.get_close_matches
    monkeypatch.setattr(
        difflib, "get_close_matches", lambda word, *rest: checked.append(word) or close_matches(word, *rest)
    )
    traits = [TraitEntry(name=f"T{n}", tests=[f"assunto{n}x{m}" for m in range(20)]) for n in range(500)]

    lines = import_warnings.of(traits, Compendium())

    assert 0 < sum(map(len, checked)) <= import_warnings.SPELLING_BUDGET
    assert any("(+490)" in line for line in lines) and "temas novos demais" in lines[-1]

import io
import re
from collections import Counter

import pytest
from PIL import Image

from bot.cogs.simulation.views import report
from bot.i18n import Language, speaking
from rules.analysis.simulation import Report, Risk

ANA = (Risk("Ana", 0),)


def result(wins=(), losses=(), unfinished=0, risks=ANA, asked=2000):
    return Report(asked, Counter(dict(wins)), Counter(dict(losses)), unfinished, 0, risks)


def test_the_report_is_private_and_leads_with_the_chance_to_win():
    risks = (Risk("*Ana* 5%", 600), Risk("Caio", 2000, already_down=True), Risk("Bia", 901))

    reply = report(result({2: 400, 3: 1008}, {5: 592}, risks=risks))

    assert reply.private
    assert reply.text.splitlines()[:-2] == [
        "**70,4%** de chance de vitória dos personagens",
        "-# Margem de ±2,1 pontos, com 95% de confiança",
        "🟠 **Luta difícil:** a derrota é um risco real.",
        "Costuma acabar na Rodada 3 (de 2 a 5).",
        "",
        "**Chance de cair**",
        "- Bia: 45,1%",
        r"- \*Ana\* 5%: 30,0%",
        "- Caio: já caiu",
        "",
        "2.000 lutas simuladas.",
    ]
    assert "o mapa é ignorado" in reply.text
    assert "Em **Inimigos atacam**, cada um ataca com só 1 Ação" in reply.text and "`vezes:1`" in reply.text
    assert "Vitórias: 70,4%. Derrotas: 29,6%." in reply.picture.alt_text


def test_a_certain_win_still_has_a_margin():
    with speaking(Language.ENGLISH):
        text = report(result({1: 10_000}, asked=10_000)).text

    assert re.search(r"[\d.]+%", text)[0] == "100.0%"
    assert "±0.1 points" in text


def test_it_says_how_many_fights_were_really_run_and_how_many_did_not_end():
    text = report(result({4: 9}, unfinished=1)).text

    assert "**90,0%**" in text
    assert "10 lutas simuladas. Não houve tempo para todas as 2.000." in text
    assert "1 não acabaria em 100 Rodadas" in text


def test_fights_that_never_end_get_no_verdict():
    text = report(result(unfinished=2000)).text

    assert "Sem veredito" in text
    assert "Costuma" not in text


def test_no_fight_run_gives_no_percentage():
    reply = report(result())

    assert "não há estimativa" in reply.text
    assert "%" not in reply.text
    assert reply.private


@pytest.mark.parametrize("language", Language)
def test_a_crowd_fits_in_one_message_and_a_file(language):
    crowd = tuple(Risk("*" * 47 + f" {n}", n) for n in range(99))

    with speaking(language):
        reply = report(result({1: 1000, 100: 500}, unfinished=100, risks=crowd))

    [listing] = reply.files.values()
    assert len(reply.text) <= 2000
    assert len(listing.decode().splitlines()) == 99


@pytest.mark.parametrize(
    "found", [result({1: 1}), result(unfinished=3), result({n: n for n in range(1, 101)}, {7: 3}, 9)]
)
def test_the_chart_is_a_small_png(found):
    chart = report(found).picture.data

    assert Image.open(io.BytesIO(chart)).format == "PNG"
    assert len(chart) < 30_000

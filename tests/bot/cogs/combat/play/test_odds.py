import re
from fractions import Fraction
from pathlib import Path

import pytest

from bot.cogs.combat.views.odds import chances
from bot.i18n import Language, speaking
from bot.ui.words import decimal, percent
from rules import Attack, Focus, LayMap, Mode, Paint, Square, Terrain, Trait
from rules.analysis.odds import forecast
from tests.rules.builders import AXE, BOW, FOE, HERO, duel, foe, hero, play

ATTACK = Attack(HERO, FOE)
DOCS = Path(__file__).parents[5] / "docs" / "mestre.md"


def text(fight, attack=ATTACK, gm=False):
    return chances(fight, attack, gm=gm).text


def test_a_player_privately_sees_the_hit_the_damage_and_the_two_options():
    reply = chances(duel(), ATTACK, gm=False)

    assert reply.private
    assert reply.text.splitlines() == [
        "⚔️ **70,4%** de chance de acertar",
        "Dano médio: **1,00**, antes da resistência",
        "-# **Ana** contra **Alvo**, com Espada longa",
        "-# 3d6 (Especialista), sucesso com 5+",
        "",
        "**Atacar duas vezes**",
        "acerta 91,2% · dano médio 2,00",
        "**Focar e atacar**",
        "acerta 87,5% · dano médio 1,50",
    ]


def test_nothing_that_a_player_sees_depends_on_hp_or_resistance():
    armoured = foe(hp=1, resistance=1, traits=(Trait("Couro", resistance=2),))

    assert text(duel(enemy=armoured)) == text(duel())


def test_the_gm_also_sees_resistance_and_the_chance_to_fell():
    shown = text(duel(enemy=foe(hp=1, resistance=1)), gm=True)

    assert "Após resistência 1: **0,30**\nChance de derrubar (1 PV): **25,9%**" in shown
    assert "acerta 87,5% · dano médio 0,63 · derruba 50,0%" in shown


def test_the_first_percentage_is_the_chance_to_hit_whatever_the_names():
    with speaking(Language.ENGLISH):
        shown = text(duel(hero("100% *Ana*"), foe("@everyone 5%")), gm=True)

    assert re.search(r"[\d.]+%", shown)[0] == "70.4%"
    assert r"\*Ana\*" in shown
    assert "@everyone" not in shown


def test_halves_round_up_from_the_exact_fraction():
    assert [percent(Fraction(n, 2000)) for n in (0, 125, 29, 2000)] == ["0,0%", "6,3%", "1,5%", "100,0%"]


def test_a_dummy_is_neither_named_nor_felled():
    shown = text(duel().updated(FOE, name=""), gm=True)

    assert "**Ana** com Espada longa" in shown
    assert "derrub" not in shown


def test_the_reasons_for_the_dice_are_given():
    fight = duel(hero(weapon=BOW)).updated(FOE, in_cover=True, dodging=True, distracted_by=9)

    assert "1d6 (Cobertura; Vantagem anulada), sucesso com 4+ (Distração) · **Alvo** pode" in text(
        fight, Attack(HERO, FOE, mode=Mode.ADVANTAGE)
    )


def test_options_that_make_no_sense_say_why():
    fight = duel(hero(weapon=AXE), one_heavy_attack=True)

    assert "só um ataque pesado por Turno" in text(fight)
    assert "ataque pesado deste Turno já foi" in text(play(fight, ATTACK, 1, 1, 1))
    assert "Já está com Foco" in text(play(fight, Focus(HERO)))


def test_drawing_leaves_no_room_for_either_option():
    shown = text(duel(), Attack(HERO, FOE, BOW))

    assert "Sacar Arco custa mais uma Ação" in shown
    assert "3 Ações" in shown
    assert "3 Ações" not in text(duel(hero(actions=3)), Attack(HERO, FOE, BOW))


@pytest.mark.parametrize(("weapon", "warning"), [(AXE, "está a 8 m, e a arma alcança 4 m"), (BOW, "parede")])
def test_a_target_out_of_reach_still_gets_odds(weapon, warning):
    fight = play(duel(hero(weapon=weapon)), LayMap(5, 1))

    shown = text(play(fight, Paint(Terrain.WALL, frozenset({Square(2, 0)}))))

    assert "70,4%" in shown
    assert warning in shown


def test_the_table_in_the_docs_is_true():
    fights = [duel(hero(dice=dice)) for dice in (1, 2, 3)]
    plain = [forecast(fight, ATTACK) for fight in fights]
    rows = {
        "Um ataque": [odds.once for odds in plain],
        "Contra Desviar": [forecast(fight.updated(FOE, dodging=True), ATTACK).once for fight in fights],
        "Dois ataques": [odds.twice for odds in plain],
        "Focar e atacar": [odds.focused for odds in plain],
    }

    table = "| Lance | 1d6 | 2d6 | 3d6 |\n|---|---|---|---|\n"
    for name, row in rows.items():
        cells = [f"{percent(each.hit)} ({decimal(each.mean, 2)})" for each in row]
        table += f"| {name} | {' | '.join(cells)} |\n"

    assert table in DOCS.read_text(encoding="utf-8")

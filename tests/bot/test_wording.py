"""Sentences that the bot builds from parts read as a GM would say them, and results name their people."""

import pytest

from tests.bot.table import FIRST


@pytest.fixture
async def duel(sqlite_table):
    """Round 1, Ana to act, against an Ogro."""
    await sqlite_table.duel(nome="Ogro")
    return sqlite_table


async def test_a_miss_and_a_failed_distraction_name_whom_they_are_about(duel):
    assert "→ **Ana** erra." in await duel.ana.slash("atacar", [1, 1, 1], alvo="Ogro")
    assert "❌ **Ogro** não se distrai." in await duel.ana.slash("distrair", [6], alvo="Ogro")


async def test_whoever_dodges_is_named_in_the_odds_the_attack_and_the_log(duel):
    await duel.ana.slash("desviar")
    await duel.ana.slash("proximo")
    assert "**Ana** pode desviar" in await duel.gm.slash("chances", alvo="Ana")
    assert "→ **Ana** não desvia" in await duel.gm.slash("atacar", [6, 1, 1])
    assert "→ **Ana** desvia" in await duel.gm.slash("atacar", [6, 1, 6])
    assert "**Ana** desvia de Ogro" in await duel.ana.slash("combate registro")


async def test_the_enemies_are_said_to_have_fallen_only_if_none_fled(duel):
    felled = await duel.gm.slash("dano", alvo="Ogro", pontos=20)
    assert "Todos os inimigos caíram. O Mestre pode encerrar o combate." in felled
    await duel.gm.slash("inimigo adicionar", nome="Cuca", pv=3, dados=1)
    assert "Não restam inimigos." in await duel.gm.slash("combate remover", quem="Cuca", motivo="fuga")


async def test_a_new_weapon_and_new_dice_are_one_phrase(duel):
    assert "ataca com Arco (3d6)." in await duel.gm.slash("combate editar", quem="Ogro", arma="Arco", dados=3)
    assert "ataca sem arma." in await duel.gm.slash("combate editar", quem="Ogro", arma="-")


async def test_uses_above_a_powers_maximum_are_a_count(sqlite_table):
    await sqlite_table.ana.slash("ficha criar", nome="Lia", poderes="Benzedura")
    await sqlite_table.gather([(sqlite_table.ana, FIRST)])
    await sqlite_table.gm.slash("poder dar", nome="Benzedura", alvo="Lia", usos=2)
    assert "Benzedura ×5" in await sqlite_table.ana.slash("ficha ver")


@pytest.mark.parametrize(
    ("kind", "options", "said"),
    [
        (
            "traco",
            {"efeito": "sucesso_com_4", "em": "ataque", "bonus_dano": 1, "quando": "focado", "pv": 2},
            "+2 PV · só com Foco: acerta com 4 ou mais; +1 de dano",
        ),
        (
            "traco",
            {"efeito": "sucesso_com_3", "em": "defesa, iniciativa"},
            "passa com 3 ou mais em Testes de Defesa e na Iniciativa",
        ),
        ("traco", {"efeito": "vantagem", "em": "se esgueirar"}, "Vantagem no tema “se esgueirar”"),
        (
            "poder",
            {"gatilho": "ao_ser_errado", "dano": 2, "tipo": "magico", "usos": 1},
            "quando erram um ataque contra você · um alvo, 2 m · 2 de dano mágico · 1 uso por descanso",
        ),
    ],
)
async def test_a_trait_or_power_is_described_in_plain_words(sqlite_table, kind, options, said):
    assert said in await sqlite_table.admin.slash(f"{kind} criar", nome="Dom", **options)

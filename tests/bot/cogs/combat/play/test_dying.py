"""Under the house rule of Tests against death, the live message explains dying and offers help."""

import pytest

from tests.bot.table import FIRST, LAST, labels_of


@pytest.fixture
async def fallen(sqlite_table):
    """Ana is up, and can heal on a Test. Bia is dying, and plays after the enemy."""
    table = sqlite_table
    await table.admin.slash("campanha regras", testes_de_morte=True)
    await table.admin.slash("poder criar", nome="Reza", cura=2, teste="habilidade")
    await table.ana.slash("ficha criar", nome="Ana", poderes="Reza")
    await table.gather([(table.ana, FIRST), (table.bia, LAST)])
    await table.gm.slash("proximo")
    await table.gm.slash("dano", alvo="Bia", pontos=6)
    return table


async def until_bia_is_up(table):
    for _ in range(2):
        await table.gm.slash("proximo")


async def test_the_board_says_who_is_dying_what_they_roll_and_how_to_help(fallen):
    for fact in ("**Bia** está morrendo", "Teste de Defesa", "segunda falha mata", "estabilizar"):
        assert fact in fallen.board
    assert "Estabilizar" in labels_of(fallen.live)


async def test_the_dying_get_only_their_roll_and_see_each_result(fallen):
    await until_bia_is_up(fallen)
    assert labels_of(fallen.live) == ["Teste de Defesa", "Mais…"]
    assert (await fallen.bia.thumb("Mais")).labels == ["Teste de Defesa", "Painel", "Registro"]

    failed = await fallen.bia.thumb("Teste de Defesa", [1, 1])
    assert "já falhou uma vez" in failed and "Desvantagem" in failed and "🎲" in failed
    await until_bia_is_up(fallen)
    died = await fallen.bia.thumb("Teste de Defesa", [1])

    assert "morrendo" not in died and "☠️" in died and fallen.bia.newest.id == died.message.id
    assert (await fallen.bia.thumb("Mais")).labels == ["Painel", "Registro"]


async def test_a_failed_heal_names_the_healer_and_the_target(fallen):
    failed = await fallen.ana.slash("usar", [1, 1], poder="Reza", alvo="Bia")
    story = failed.text.partition("\n### ")[0]
    assert "**Ana** não consegue curar **Bia**" in story and await fallen.get("Bia") == 0


async def test_on_a_map_an_ally_is_led_to_the_dying_and_then_stabilises(fallen):
    await fallen.gm.slash("mapa criar", largura=8, altura=6)
    await fallen.gm.slash("mapa posicionar", quem="Bia", casa="E6")
    await fallen.gm.slash("mapa posicionar", quem="Ana", casa="A6")
    assert "chegar ao lado" in fallen.board and "Estabilizar" not in labels_of(fallen.live)
    assert any("Bia" in label for label in (await fallen.ana.thumb("Mover")).labels)

    await fallen.ana.press(fallen.live, "👣 Bia")
    await fallen.ana.thumb("Estabilizar", [6, 1])

    assert await fallen.get("Bia") == 1 and "morrendo" not in fallen.board.partition("\n### ")[2]

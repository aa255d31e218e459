import pytest

from tests.bot.table import FIRST, LAST


async def test_options_override_the_bestiary_and_numbers_are_never_reused(table):
    gm = table.gm
    await gm.slash("combate iniciar", inimigos="ogro")
    await gm.slash("inimigo adicionar", nome="ogro", pv=3, arma="arco", acoes=1)
    await gm.slash("combate remover", quem="Ogro 2")
    added = await gm.slash("inimigo adicionar", nome="ogros", quantidade=2, pv=3, arma="arco", acoes=1)
    assert await table.names() == ["Ogro", "Ogro 3", "Ogro 4"] and "bestiário" not in added
    assert [await table.get("Ogro 3", key) for key in ("hp", "weapon", "actions")] == [3, "Arco", 1]
    assert [await table.get("Ogro", key) for key in ("hp", "weapon", "actions")] == [
        8,
        "Martelo de guerra",
        2,
    ]

    made_up = await gm.slash("inimigo adicionar", nome="Saci")
    assert (
        made_up.messages[1].ephemeral and "Não achei no bestiário" in made_up and await table.get("Saci") == 2
    )


async def test_an_allied_npc_rolls_initiative_and_the_gm_plays_it(table):
    await table.gather([(table.ana, LAST)])
    assert "rola a Iniciativa" in await table.gm.slash("inimigo adicionar", FIRST, nome="Lobo", aliado=True)
    await table.gm.slash("proximo")
    assert "Você não controla" in await table.refused(table.ana.slash("atacar", quem="Lobo"))
    assert "**Lobo** ataca **Alvo**" in await table.gm.slash("atacar", [5, 1])


async def test_the_enemies_spread_their_attacks_in_one_reply_and_one_undo_step(table):
    await table.gather([(table.ana, LAST), (table.bia, LAST)], quantidade=4, dados=1)
    await table.gm.slash("proximo")
    volley = await table.gm.slash("inimigo atacar", [5] * 4)
    assert len(volley.messages) == 1 and "Vez de **Ana**" in volley
    assert (await table.get("Ana"), await table.get("Bia")) == (4, 4)
    await table.gm.slash("desfazer")
    assert await table.pointer() == (1, "Alvo 1", 2) and await table.get("Ana") == 6

    await table.gm.slash("inimigo atacar", [5] * 8, alvo="bia", vezes=3)
    assert (await table.get("Ana"), await table.get("Bia")) == (4, 0)


async def test_a_volley_may_be_limited_to_the_names_that_start_alike(table):
    await table.gm.slash("combate iniciar", inimigos="ogro, 10 goblins")
    await table.ana.slash("iniciativa", LAST)
    await table.gm.slash("proximo")
    assert "Não encontrei **lobo**" in await table.refused(table.gm.slash("inimigo atacar", quem="lobo"))
    assert "mesmo lado" in await table.refused(table.gm.slash("inimigo atacar", alvo="ogro"))
    assert "Goblin 1 →" in await table.gm.slash("inimigo atacar", [1], quem="goblin 1")
    await table.gm.slash("inimigo atacar", [1] * 9, quem="GOB")
    assert await table.pointer() == (1, "Ogro", 2)


async def test_a_hidden_combatant_moved_to_the_party_is_revealed_as_an_ally(table):
    await table.duel()
    await table.gm.slash("inimigo adicionar", nome="Guia", pv=3, dados=1, oculto=True)
    await table.gm.slash("combate editar", quem="Guia", aliado=True)
    revealed = await table.gm.slash("inimigo revelar", quem="Guia")
    assert "**Guia** entra do lado dos personagens" in revealed and "Chega" not in revealed


async def test_a_wall_on_a_hidden_enemy_is_refused_in_private(table):
    await table.duel()
    await table.gm.slash("mapa criar", largura=5, altura=5)
    await table.gm.slash("inimigo adicionar", nome="Espião", pv=3, dados=1, oculto=True)
    await table.gm.slash("mapa posicionar", quem="Espião", casa="C1")
    assert "Espião" in await table.refused(table.gm.slash("mapa terreno", tipo="parede", casas="C1:C2"))


@pytest.mark.parametrize(
    ("typed", "named"), [("skeletons", "Skeleton"), ("Esqueletos", "Esqueleto"), ("zumbi", "zumbi")]
)
async def test_a_plural_name_with_a_count_becomes_singular(table, typed, named):
    await table.gm.slash("combate iniciar")
    await table.gm.slash("inimigo adicionar", nome=typed, quantidade=2)
    assert await table.names() == [f"{named} 1", f"{named} 2"]

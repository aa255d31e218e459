"""Powers, conditions, Tests and dying in a channel with no open fight."""

import pytest

from tests.bot.table import FIRST


@pytest.fixture
async def scene(sqlite_table):
    """Ana and Bia have sheets of 6 HP."""
    for player, name in ((sqlite_table.ana, "Ana"), (sqlite_table.bia, "Bia")):
        await player.slash("ficha criar", nome=name, especialista="Adaga")
    return sqlite_table


async def teach(table, **power):
    assert "Criei" in await table.admin.slash("poder criar", nome="Dom", usos=3, **power)
    await table.ana.slash("ficha editar", poderes="Dom")


async def sheet(table, name="Ana"):
    return (await table.ana.slash("ficha ver", nome=name)).text


async def test_a_condition_changes_tests_enters_the_next_fight_and_ends_with_it(scene):
    assert (await scene.bia.slash("condicao", alvo="Ana", nome="Azar")).private
    await scene.admin.slash("condicao", alvo="Ana", nome="Azar", efeito="desvantagem", rodadas=3)
    await scene.admin.slash("defesa", [1], alvo="Ana", condicao="Susto")
    await scene.ana.slash("teste", [1])
    await scene.gather([(scene.ana, FIRST)])
    await scene.gm.slash("proximo")
    await scene.ana.slash("proximo")
    assert "Azar (Desvantagem, 2 Rodadas), Susto" in await sheet(scene)
    await scene.gm.slash("combate encerrar")
    assert "Condições" not in await sheet(scene)


async def test_only_a_full_rest_ends_conditions_and_one_outlasts_even_that(scene):
    for name, until in (("Susto", {}), ("Febre", {"ate": "descanso"}), ("Praga", {"ate": "removida"})):
        await scene.admin.slash("condicao", alvo="personagens", nome=name, **until)
    assert "não tem mais" not in await scene.ana.slash("descansar", horas=5)
    assert "não tem mais **Susto**, **Febre**" in await scene.ana.slash("descansar")
    assert "Praga" in await sheet(scene)
    await scene.admin.slash("condicao", alvo="todos", nome="pra", remover=True)
    assert "Praga" not in await sheet(scene) + await sheet(scene, "Bia")


@pytest.mark.parametrize("secret", [False, True])
async def test_a_test_spends_a_blessing(scene, secret):
    await teach(scene, efeito="vantagem", ate="proximo_teste")
    await scene.ana.slash("usar", poder="Dom", alvo="Bia")
    await scene.bia.slash("teste", [1, 1, 1], secreto=secret)
    await scene.bia.slash("habilidade", [1, 1], descricao="Convence", alvo="Ana")


@pytest.mark.parametrize(
    ("test", "faces"), [("nenhum", []), ("habilidade", [6, 1]), ("defesa", []), ("ataque", [6, 1, 1])]
)
@pytest.mark.parametrize("target", [{}, {"alvo": "Bia"}])
async def test_a_players_harmful_power_is_rolled_and_spent_and_harms_nobody(scene, test, faces, target):
    await teach(scene, dano=3, teste=test, condicao="Azar", efeito="desvantagem")
    used = await scene.ana.slash("usar", faces, poder="Dom", **target)
    assert "restam 2 usos" in used and ("só um Mestre" in used) == bool(target)
    for name in ("Ana", "Bia"):
        assert "6/6" in await sheet(scene, name) and "Condições" not in await sheet(scene, name)


async def test_the_traits_of_an_ability_tests_target_count(scene):
    await scene.admin.slash("traco criar", nome="Arisca", efeito="impoe_desvantagem", em="habilidade")
    await scene.bia.slash("ficha editar", tracos="Arisca")
    assert "Arisca" in await scene.ana.slash("habilidade", [6], descricao="Engana", alvo="Bia")


async def test_harm_reaches_the_user_and_an_admins_reaches_anyone(scene):
    await teach(scene, dano=2, alvos="varios")
    await scene.ana.slash("usar", poder="Dom", alvo="Ana, Bia")
    await scene.admin.slash("usar", poder="Dom", alvo="Bia", quem="Ana")
    assert (
        "4/6" in await sheet(scene) and "(1/3)" in await sheet(scene) and "4/6" in await sheet(scene, "Bia")
    )


async def test_the_dying_roll_are_helped_and_cannot_rest(scene):
    await scene.admin.slash("campanha regras", testes_de_morte=True)
    await scene.admin.slash("dano", alvo="Ana", pontos=6)
    assert "está morrendo" in await scene.ana.slash("descansar")
    assert "não descansa: **Ana**" in await scene.admin.slash("descansar", todos=True)
    await scene.ana.slash("defesa", [1, 1])
    await scene.bia.slash("estabilizar", [5, 1], alvo="Ana")
    assert "1/6" in await sheet(scene)

    await scene.admin.slash("dano", alvo="Ana", pontos=6)
    await scene.ana.slash("defesa", [1, 1])
    await scene.admin.slash("defesa", [1], alvo="Ana")
    await scene.admin.slash("curar", alvo="todos", pontos=2)
    assert "morreu" in await sheet(scene)
    await scene.gm.slash("combate iniciar", inimigos="ogro")
    assert "só o Mestre" in await scene.refused(scene.ana.slash("iniciativa"))
    await scene.admin.slash("iniciativa", FIRST, quem="Ana")
    await scene.gm.slash("curar", alvo="todos", pontos=2)
    assert await scene.get("Ana") == 0


async def test_a_character_in_an_open_fight_does_not_act_from_another_channel(scene):
    await teach(scene, condicao="Luz")
    await scene.duel()
    ana = scene.ana.at(await scene.thread())
    for command, options in (("usar", {"poder": "Dom"}), ("defesa", {}), ("estabilizar", {"alvo": "Bia"})):
        assert f"<#{scene.channel.id}>" in await scene.refused(ana.slash(command, **options))

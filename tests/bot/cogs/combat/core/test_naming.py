import pytest

from bot.cogs.combat.core.naming import cast_of
from bot.problem import Problem
from rules import Enlist, Fight, Join, LayMap, Remove
from tests.bot.table import FIRST
from tests.rules.builders import foe, hero, names, play


def crowd():
    fight = play(Fight(), Join(hero("Ana")), *FIRST)
    for name, count in (("Goblin", 12), ("Guarda real", 2), ("Cão", 2), ("Ogro", 1), ("Goblin chefe", 1)):
        fight = play(fight, Enlist(foe(name), count))
    return play(play(fight, Remove(2)), LayMap(9, 9))


def goblins(*numbers):
    return [f"Goblin {number}" for number in numbers]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("goblins", goblins(*range(2, 13))),
        ("Goblin 1-4", goblins(2, 3, 4)),
        ("goblins 11 a 20, ogro", [*goblins(11, 12), "Ogro"]),
        ("gob 3–2, 10, 12", goblins(2, 3, 10, 12)),
        ("CAES, guardas reais", ["Cão 1", "Cão 2", "Guarda real 1", "Guarda real 2"]),
        ("Goblin 2 · 16 m · ferido, Ogro · ileso", ["Goblin 2", "Ogro"]),
        ("2G, 1gu", ["Goblin 2", "Guarda real 1"]),
        ("personagens", ["Ana"]),
        ("jogadores", ["Ana"]),
    ],
)
def test_names_labels_and_groups(typed, found):
    assert names(cast_of(crowd()).several(typed)) == found


@pytest.mark.parametrize("typed", ["Goblin 1", "Goblin", "Goblin 20-30", "G 1-2", "lobos", "1"])
def test_nobody_is_chosen_by_a_guess(typed):
    with pytest.raises(Problem):
        cast_of(crowd()).several(typed)


def test_an_exact_name_wins_over_a_group():
    fight = play(play(crowd(), Enlist(foe("Todos"))), Enlist(foe("Goblins")))

    assert names(cast_of(fight).several("todos, goblins")) == ["Todos", "Goblins"]


async def test_a_group_is_one_step_and_passes_over_whom_it_cannot_affect(table):
    gm = table.gm
    await gm.slash("combate iniciar", inimigos="3 lobos, 1 ogro")
    await table.ana.slash("iniciativa", FIRST)

    async def each(key="hp"):
        return [c[key] for c in (await table.state())["combatants"]]

    await gm.slash("dano", alvo="Lobo 2-3, personagens", pontos=3)
    await gm.slash("dano", alvo="inimigos", pontos=1)
    assert await each() == [3, 2, 0, 0, 7]
    assert "já caiu" in await table.refused(gm.slash("dano", alvo="Lobo 2, Ogro", pontos=1))
    assert "ninguém" in await table.refused(gm.slash("dano", alvo="Lobo 2-3", pontos=1))

    await gm.slash("condicao", alvo="lobos", nome="Sono")
    await gm.slash("condicao", alvo="todos", nome="so", remover=True)
    assert await each("conditions") == [[]] * 5
    assert "2 Ações → 3 Ações" in await gm.slash("combate editar", quem="lobos", acoes=3)
    await gm.slash("combate remover", quem="lobos")
    assert await table.names() == ["Ana", "Ogro"]
    await gm.slash("desfazer")
    await gm.slash("desfazer")
    assert await each("actions") == [2] * 5
    assert "Mestre" in await table.refused(table.ana.slash("combate remover", quem="todos"))


async def test_every_suggestion_works_by_its_label(sqlite_table):
    table = sqlite_table
    await table.duel(nome="Cultista " + "x" * 39, quantidade=2)
    await table.gm.slash("mapa criar", largura=2, altura=2)

    for offer in await table.gm.suggest("curar", "alvo"):
        assert not (await table.gm.slash("curar", alvo=offer["name"], pontos=1)).private, offer
    for offer in await table.ana.suggest("atacar", "alvo"):
        assert not (await table.ana.slash("atacar", [1, 1, 1], alvo=offer["name"])).private, offer


async def test_enemies_attack_by_a_whole_number_or_by_how_their_names_start(sqlite_table):
    table = sqlite_table
    await table.gather([(table.ana, [1, 1])], quantidade=11, dados=1)
    await table.gm.slash("proximo")

    await table.gm.slash("inimigo atacar", [1], quem="Alvo 1")
    await table.gm.slash("inimigo atacar", [1] * 2, quem="Alvo 10-11")
    await table.gm.slash("inimigo atacar", [1] * 8, quem="Alvo")

"""Each recipe of docs/poderes.md, typed as it is written and then played."""

import re
from pathlib import Path

import pytest

from tests.bot.table import FIRST, LAST

PAGE = Path(__file__).parents[4] / "docs" / "poderes.md"
RECIPES = dict(re.findall(r"^#+ ([\w ]+)\n[^#]*?```\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL | re.M))


async def tracker(table):
    assert "Faro de mateiro" in await table.ana.slash("teste", [5, 1, 1], tema="rastrear a onça")


async def healer(table):
    await table.duel()
    await table.gm.slash("dano", alvo="Ana", pontos=3)
    used = await table.ana.press(await table.ana.thumb("Mais"), "✨ Emplastro (3/3)", [5, 1])
    assert "restam 2 usos" in used and await table.get("Ana") == 5


async def shield(table):
    await table.gather([(table.ana, FIRST), (table.bia, LAST)])
    await table.gm.slash("proximo")
    await table.ana.press(await table.ana.press(await table.ana.thumb("Mais"), "✨ Atrás"), "Bia")
    await table.ana.thumb("Desviar")
    assert "Atrás de mim: Desvantagem" in await table.gm.slash("atacar", [1], alvo="Bia")
    assert "2d6 (Broquel: Vantagem)" in await table.gm.slash("atacar", [5, 5, 1, 6], alvo="Ana")
    assert await table.get("Ana") == 6


async def berserker(table):
    await table.duel()
    await table.ana.slash("usar", poder="Perder")
    assert "**4 de dano** (ferido)\n-# 1 × 2 + 2 (Mão pesada)" in await table.ana.thumb("Alvo", [5, 1, 1])
    volley = await table.gm.thumb("Inimigos atacam", [1, 1, 1])
    assert "1 · 1 · 1  Alvo → **Ana**: erra · Fora de si" in volley


async def potion(table):
    await table.admin.slash("dano", alvo="Ana", pontos=5)
    assert "4/6" in await table.ana.slash("usar", poder="Elixir")
    await table.ana.slash("descansar")
    assert "não tem poderes" in await table.ana.slash("usar", poder="Elixir")
    await table.admin.slash("dar", itens="2 Elixir", alvo="Ana")
    assert "Elixir ×2" in await table.ana.slash("bolsa")


async def breath(table):
    await table.gm.slash("combate iniciar", inimigos="serpe")
    for player in (table.ana, table.bia):
        await player.slash("iniciativa", LAST)
    await table.gm.slash("proximo")
    played = await table.gm.thumb("Todas as Ações", [1, 1, 6, 1, 1, 1, 1])
    assert (await table.get("Ana"), await table.get("Bia")) == (3, 6) and "uso" not in played


async def poison(table):
    await table.duel()
    assert "O acerto de **Ana** ativa **Dardo untado**" in await table.ana.thumb("Alvo", [5, 1, 1, 1, 1])
    await table.ana.slash("proximo")
    assert "sofre 1 de dano · Com febre" in await table.gm.slash("proximo")
    await table.ana.slash("proximo")
    assert "sai da condição Com febre" in await table.gm.slash("defesa", [6, 1])
    assert await table.pointer() == (2, "Alvo", 1) and await table.get("Alvo") == 18


async def armour(table):
    await table.duel()
    await table.ana.slash("proximo")
    hit = await table.gm.slash("atacar", [6, 6], alvo="Ana")
    assert (
        "**0 de dano** (6/6 PV)\n-# 2 × 1 − 2 (Gibão de couro)" in hit
        and "reage com **Gibão de couro**" in hit
    )
    await table.gm.slash("atacar", [6, 6], alvo="Ana")
    assert await table.get("Ana") == 4


async def guard(table):
    await table.gather([(table.ana, FIRST), (table.bia, LAST)])
    await table.gm.slash("proximo")
    await table.ana.slash("usar", poder="Escudo erguido", alvo="Bia")
    await table.ana.slash("proximo")
    assert "Escudo erguido: Desvantagem" in await table.gm.slash("atacar", [1], alvo="Bia")
    await table.gm.slash("proximo")
    assert "**Bia** sai da condição Escudo erguido" in await table.bia.slash("proximo")


async def cure(table):
    await table.duel()
    await table.gm.slash("condicao", alvo="Ana", nome="Maleita", ate="removida")
    assert "sai da condição Maleita" in await table.ana.slash("usar", poder="Chá de quina", alvo="Ana")


async def disease(table):
    await table.gm.slash("combate iniciar", inimigos="muriçoca")
    await table.ana.slash("iniciativa", LAST)
    await table.gm.slash("proximo")
    assert "Maleita (Desvantagem, até ser removida)" in await table.gm.slash("atacar", [6, 1, 1], alvo="Ana")


PLAYS = {
    "Traços e poderes": tracker,
    "Curandeira": healer,
    "Escudeira": shield,
    "Fúria": berserker,
    "Poção": potion,
    "Sopro": breath,
    "Veneno": poison,
    "Armadura": armour,
    "Guarda": guard,
    "Doença": disease,
    "Remédio": cure,
}


async def test_a_guard_raised_between_fights_enters_the_next_fight(table):
    await table.admin.slash("poder criar", nome="Guarda", efeito="protegido", ate="proximo_turno")
    await table.bia.slash("ficha criar", nome="Bia", poderes="Guarda")
    await table.ana.slash("ficha criar", nome="Ana")
    await table.bia.slash("usar", poder="Guarda", alvo="Ana")
    await table.gather([(table.ana, LAST)])
    await table.gm.slash("proximo")
    assert "Guarda: Desvantagem" in await table.gm.slash("atacar", [1], alvo="Ana")
    assert "sai da condição Guarda" in await table.gm.slash("proximo")


@pytest.mark.parametrize("name", ["Armadura", "Guarda", "Doença", "Remédio"])
async def test_a_recipe_plays_the_same_with_its_power_from_the_sample(table, name):
    sample = PAGE.with_name("samples") / "receitas.csv"
    await table.admin.slash("poder importar", arquivo=(sample.name, sample.read_bytes()))
    await follow(table, name, [line for line in RECIPES[name].splitlines() if not line.startswith("/poder")])


@pytest.mark.parametrize("name", sorted({*RECIPES, *PLAYS}))
async def test_a_recipe_plays_as_the_page_says(table, name):
    await follow(table, name, RECIPES[name].splitlines())


async def follow(table, name, lines):
    for line in lines:
        command, *parts = re.split(r" (?<!quando: )([a-z_]+):", line[1:])
        options = {
            key: int(value) if value.isdigit() else value
            for key, value in zip(parts[::2], parts[1::2], strict=True)
        }
        answer = await (table.ana if command.startswith("ficha") else table.admin).slash(command, **options)
        assert "Criei" in answer or "Ficha criada" in answer, answer
    await PLAYS[name](table)

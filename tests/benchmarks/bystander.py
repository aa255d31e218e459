"""The costliest commands within the limits, as another server's table feels them."""

import asyncio
import json
import random
from collections.abc import AsyncIterator, Awaitable, Iterator
from itertools import cycle
from statistics import median

import psutil

from tests.benchmarks import load, seeding, stage
from tests.benchmarks.report import Report
from tests.loopback.exchange import Exchange
from tests.loopback.process import BotProcess
from tests.loopback.table import Table

MOST_ATTACKS = 50
"""The longest wait that a command may cause, in ordinary attacks."""

Trial = tuple[str, Awaitable[Exchange]]


async def measure(quick: bool) -> Report:
    report = Report("What another table waits", ["Command", "Takes", "Longest wait", "In attacks", "Memory"])
    async with stage.running("bot.cli") as (bot,):
        veteran = await _with_a_past(bot, quick)
        # Several, since one person's attacks would reach the flood limit.
        bystanders = await load.seat(bot, 20, 10)
        usual = median(await load.one_by_one(bystanders * 3))
        for trials in (
            _of_a_long_past(veteran),
            _of_a_crowd(bot),
            _of_a_full_campaign(bot, 20 if quick else 500),
        ):
            async for name, command in trials:
                await load.settle()
                reply, wait, growth = await _beside(bot, cycle(bystanders), command)
                report.add(
                    name,
                    f"{reply.seconds:.2f} s",
                    f"{wait:.0f} ms",
                    f"{wait / usual:.0f}",
                    f"+{growth:.0f} MB",
                )
                report.require(wait <= MOST_ATTACKS * usual, f"{name} holds others up for {wait:.0f} ms")
    report.note = f"An ordinary attack took {usual:.1f} ms."
    return report


async def _beside(
    bot: BotProcess, bystanders: Iterator[Table], command: Awaitable[Exchange]
) -> tuple[Exchange, float, float]:
    """The command's reply, the bystander's slowest attack meanwhile, and the most that memory grew."""
    process, task = psutil.Process(bot.process.pid), asyncio.ensure_future(command)
    waits, memory = [], [process.memory_info().rss]
    while not task.done() or len(waits) < 3:
        waits.append(await load.attack(next(bystanders)))
        memory.append(process.memory_info().rss)
    return await task, max(waits), (max(memory) - memory[0]) / 1e6


async def _with_a_past(bot: BotProcess, quick: bool) -> Table:
    """303 ended fights, and an open one whose log holds 45 MB."""
    table, url = await Table.at(bot).fight(10), bot.settings["DATABASE_URL"]
    for _ in range(30):
        await load.attack(table)
    await table.gm.slash("combate encerrar")
    await bot.stop()
    seeding.multiply_fight(url, 3 if quick else 302)
    await bot.start()
    await load.attack(await table.fight(10))
    await bot.stop()
    seeding.lengthen_log(url, 100 if quick else 75_000)
    await bot.start()
    return table


async def _of_a_long_past(table: Table) -> AsyncIterator[Trial]:
    yield "`/combate exportar`, 45 MB of log", table.gm.slash("combate exportar", formato="json")
    yield "`/combate registro`", table.gm.slash("combate registro")
    yield "`/esquecer eu`, after 303 fights and that log", table.ana.press("peleja:forget-me")
    yield "`/esquecer servidor`", table.admin.press("peleja:forget-server")


async def _of_a_crowd(bot: BotProcess) -> AsyncIterator[Trial]:
    table, expanding = Table.at(bot), ",".join("\ufdfa" * 28 + str(n % 10) for n in range(199))
    yield "A lineup of 6,000 characters", table.gm.slash("combate iniciar", inimigos="1 a e " * 1000)
    yield "A list of names that expand", table.ana.slash("ficha criar", nome="Ana", especialista=expanding)
    yield "`/rolar`, 1,000 dice", table.ana.slash("rolar", expressao="100#10d6kh3")
    await table.gm.slash("combate iniciar")
    await table.gm.slash("inimigo adicionar", nome="Muro", pv=999, dados=1, quantidade=10, aliado=True)
    await table.gm.slash("combate editar", quem="todos", ordem="depois")
    await table.gm.slash("inimigo adicionar", nome="Alvo", pv=9, dados=3, acoes=10, quantidade=90)
    await table.gm.slash("proximo")
    yield "`/inimigo atacar`, 900 attacks", table.gm.slash("inimigo atacar", vezes=10)
    await table.gm.slash("desfazer")
    yield "`/mapa criar`, 26 × 26 for 100", table.gm.slash("mapa criar", largura=26, altura=26)
    await table.gm.slash("mapa terreno", tipo="parede", casas="M1:M24")
    yield "The same 90 enemies on it, past a wall", table.gm.slash("inimigo atacar", vezes=10)
    yield "`/desfazer` of that", table.gm.slash("desfazer")
    yield "`/mover`, with its picker", table.gm.slash("mover", quem="Muro 1", livre=True)
    yield "`/defesa`, 100 combatants", table.gm.slash("defesa", alvo="todos", dano=1)
    yield "`/combate editar`, 100 combatants", table.gm.slash("combate editar", quem="todos", pv=50)
    yield "`/simular`", table.gm.slash("simular")
    yield "`/combate remover`, 100 combatants", table.gm.slash("combate remover", quem="todos")


async def _of_a_full_campaign(bot: BotProcess, size: int) -> AsyncIterator[Trial]:
    table, rng = Table.at(bot), random.Random(1)
    names = [f"{n:ç>50}" for n in range(size)]
    creatures = [
        {"nome": name, "arma": name, "tracos": rng.sample(names, 20), "poderes": names[:20]} for name in names
    ]
    sheets = [creature | {"especialista": rng.sample(names, 20)} for creature in creatures]
    campaign = {
        "format": 1,
        "nome": "Cheia",
        "armas": [{"nome": name, "grupo": "leve"} for name in names],
        "tracos": [{"nome": name, "descricao": "ç" * 300, "efeito": "rerrolar"} for name in names],
        "poderes": [
            {"nome": name, "descricao": "ç" * 300, "gatilho": "ao_acertar", "teste": "ataque"}
            for name in names
        ],
        "bestiario": creatures,
        "fichas": [{"ficha": sheet, "dono": str(n + 1), "pv_atual": 1} for n, sheet in enumerate(sheets)],
    }
    whole, part = (json.dumps(data, ensure_ascii=False).encode() for data in (campaign, creatures[:200]))
    admin = table.admin
    yield f"`/campanha importar`, {len(whole) / 1e6:.0f} MB", admin.slash("campanha importar", arquivo=whole)
    yield "`/ficha listar`, 500 sheets", admin.slash("ficha listar")
    yield "`/bestiario listar`, 500 creatures", admin.slash("bestiario listar")
    yield "`/descansar todos`", admin.slash("descansar", todos=True)
    yield "`/bestiario importar`, 1 MB", admin.slash("bestiario importar", arquivo=part)
    yield "`/traco remover`", admin.slash("traco remover", nome=names[0])
    yield "A lineup of 100 of its creatures", admin.slash("combate iniciar", inimigos=", ".join(names[:100]))
    await admin.slash("combate editar", quem=names[0], aliado=True, pv=999, ordem="depois")
    await admin.slash("combate editar", quem="inimigos", acoes=10, dados=3)
    await admin.slash("proximo")
    yield (
        "Their attacks, with 20 Traits and 20 triggered powers each",
        admin.slash("inimigo atacar", vezes=10),
    )
    yield "`/encontro salvar` of them", admin.slash("encontro salvar", nome="Cheio")
    yield "`/campanha exportar`", admin.slash("campanha exportar")

"""One table's memory after a long fight, alone in its process."""

import asyncio
import random

from bot.cogs.combat.live import feed
from rules.model.grid import Square
from tests.benchmarks import load, stage
from tests.benchmarks.report import Report
from tests.loopback.process import BotProcess

ROUNDS = 30
MOST_MEBIBYTES = 130
MAPS = {"No map": None, "A 12 × 10 map": (12, 10), "The largest map, 52 × 52": (52, 52)}


async def measure(quick: bool) -> Report:
    report = Report("One table's memory", ["Four players and six enemies", "After a round", "At the end"])
    for name, size in list(MAPS.items())[: 2 if quick else None]:
        async with stage.running("bot.cli") as (bot,):
            readings = await _fight(bot, size, 1 if quick else ROUNDS)
        report.add(name, f"{readings[0]:.0f} MiB", f"{readings[-1]:.0f} MiB")
        report.require(max(readings) < MOST_MEBIBYTES, f"{name}: under {MOST_MEBIBYTES} MiB")
    report.note = f"{ROUNDS} rounds, with `/rolar` and any `/mapa ver` from the second on."
    return report


async def _fight(bot: BotProcess, size: tuple[int, int] | None, rounds: int) -> list[float]:
    gm, players = await load.four_against_six(bot, size)
    rng, readings = random.Random(1), []
    for _ in range(rounds):
        for player in players:
            if size:
                square = str(Square(rng.randrange(size[0]), rng.randrange(size[1])))
                await gm.slash("mapa posicionar", quem=player.name, casa=square)
            await player.slash("mover")
            await player.slash("atacar", alvo="Goblin 1")
            await gm.slash("proximo")
        await gm.slash("inimigo atacar")
        await asyncio.sleep(feed.DELAY_SECONDS)
        readings.append(stage.megabytes(bot) * 1e6 / 2**20)
        await players[0].slash("rolar", expressao="2d6")
        if size:
            await players[0].slash("mapa ver")
    return readings

"""How much memory uploads take: in the worker for each costly kind of file, and in all processes at once."""

import asyncio
import contextlib
import threading
import time
from typing import Self

import psutil

from bot.pictures.headers import header_of
from bot.pictures.reducing import MOST_MEMORY, Use, memory_needed
from tests.benchmarks import costly_pictures, load, stage
from tests.benchmarks.report import Report
from tests.loopback.exchange import Exchange
from tests.loopback.people import Person, Value
from tests.loopback.process import BotProcess
from tests.loopback.table import Table

SMALL_HOST = 256_000_000
AT_ONCE = 16


class Peak(threading.Thread):
    """Samples the most bytes held by the bot, by one of its workers, and by all of them together.

    The bot counts with its shared libraries. Workers count without theirs, which the system can drop.
    """

    def __init__(self, bot: BotProcess) -> None:
        super().__init__()
        self._process, self._is_running = psutil.Process(bot.process.pid), True
        self.bot = self.worker = self.together = 0

    def run(self) -> None:
        command = self._process.cmdline()
        while self._is_running:
            with contextlib.suppress(psutil.Error):
                # A child that still has the bot's command line has not started, and shares the bot's memory.
                started = [each for each in self._process.children() if each.cmdline() != command]
                workers = [held.rss - held.shared for held in map(psutil.Process.memory_info, started)]
                bot = self._process.memory_info().rss
                self.bot, self.worker = max(self.bot, bot), max(self.worker, *workers, 0)
                self.together = max(self.together, bot + sum(workers))
            time.sleep(0.003)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._is_running = False
        self.join()


async def lay(gm: Person, upload: bytes) -> Exchange:
    return await _queued(gm, "mapa criar", largura=52, altura=52, imagem=upload)


async def _queued(person: Person, command: str, **options: Value) -> Exchange:
    """Send a command, and wait for its answer for as long as the queue of large files takes."""
    exchange = await person.send(command, **options)
    await exchange.answered.wait()
    return exchange


async def of_each_kind(report: Report, quick: bool) -> None:
    async with stage.running("bot.cli") as (bot,):
        for name, make, is_taken in costly_pictures.CASES[: 1 if quick else None]:
            gm, upload = Table.at(bot).gm, make()
            await gm.slash("combate iniciar")
            with Peak(bot) as peak:
                reply = await lay(gm, upload)
            estimate = memory_needed(header_of(upload), len(upload), Use.MAP)
            outcome = f"{_mib(peak.worker)}, estimated at {_mib(estimate)}" if reply.public else "refused"
            report.add(f"The worker: {name}, {len(upload) / 2**20:.1f} MB", outcome)
            report.require(bool(reply.public) == is_taken, f"{name} is {'taken' if is_taken else 'refused'}")
            report.require(peak.worker <= min(estimate, MOST_MEMORY), f"{name} takes {_mib(peak.worker)}")


async def of_a_rush(report: Report, quick: bool) -> None:
    """Make many servers do the same costly thing at once, and at the end all of them, beside a simulation."""
    upload, campaign = costly_pictures.heaviest(), costly_pictures.campaign(15, 950)
    async with stage.running("bot.cli") as (bot,):
        tables = [Table.at(bot) for _ in range(2 if quick else AT_ONCE)]
        crowd, _players = await load.four_against_six(bot, (52, 52))
        await crowd.slash("inimigo adicionar", nome="Ogro", pv=999, quantidade=90)
        for table in tables:
            await table.gm.slash("combate iniciar")

        async def uploads(tables: list[Table]) -> None:
            replies = await asyncio.gather(*(lay(table.gm, upload) for table in tables))
            refusals = {reply.text for reply in replies if not reply.public}
            report.require(not refusals, f"every upload is taken: {refusals}")

        async def whole_maps(tables: list[Table]) -> None:
            await asyncio.gather(*(table.ana.slash("mapa ver") for table in tables))

        async def imports(tables: list[Table]) -> None:
            replies = await asyncio.gather(
                *(_queued(Table.at(bot).admin, "campanha importar", arquivo=campaign) for _table in tables)
            )
            refusals = {reply.text for reply in replies if "Cheia" not in reply.text}
            report.require(not refusals, f"every import is taken: {refusals}")

        async def everything(tables: list[Table]) -> None:
            files = asyncio.gather(uploads(tables[:4]), imports(tables[:2]))
            simulating = asyncio.ensure_future(crowd.slash("simular"))
            while not files.done():
                if simulating.done():
                    simulating = asyncio.ensure_future(crowd.slash("simular"))
                await asyncio.gather(whole_maps(tables), asyncio.sleep(3))
            await asyncio.gather(files, simulating)

        for name, rush in (
            (f"{len(tables)} uploads of {len(upload) / 2**20:.0f} MB", uploads),
            (f"{len(tables)} `/mapa ver` of 52 × 52", whole_maps),
            (f"{len(tables)} imports of {len(campaign) / 2**20:.1f} MB of pictures", imports),
            ("Uploads, imports and those maps, beside `/simular` of 100 combatants", everything),
        ):
            with Peak(bot) as peak:
                await rush(tables)
            report.add(f"{name}: the bot, and with its workers", f"{_mib(peak.bot)}, {_mib(peak.together)}")
            report.require(peak.together <= SMALL_HOST, f"{name} fit in 256 MB")
        report.require(not bot.discord.faults, f"no fault in a rush: {set(bot.discord.faults)}")
        report.require("ERROR" not in bot.log, "no error is logged in a rush")


def _mib(size: int) -> str:
    return f"{size / 2**20:.0f} MiB"

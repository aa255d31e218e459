"""What an uploaded map and portraits cost: in drawing, in bytes sent and in memory."""

import random
import time
from dataclasses import replace
from itertools import cycle
from statistics import mean, median

from bot.demo import art
from bot.models.pictures import name_of
from bot.pictures.reducing import Use, reduced
from bot.ui.map import picture
from bot.ui.map.scene import scene_of
from rules import Fight, LayMap, RandomDice, Square, apply
from rules.mechanics import positions
from rules.model.grid import BattleMap
from tests.benchmarks import load, stage, upload_memory
from tests.benchmarks.report import Report
from tests.benchmarks.skirmish import four_against_six
from tests.loopback.people import Person

WIDTH, HEIGHT, MOVES = 22, 17, 40
MOST_MS, MOST_KILOBYTES = 100, 250
MEAN_ON_ART, MEAN_ON_TILES = 60, 14
"""The targets for the mean size of a move's picture, in kB."""


async def measure(quick: bool) -> Report:
    report = Report(f"A picture of {WIDTH} × {HEIGHT} squares", ["Measure", "Result"])
    rng, moves = random.Random(1), 2 if quick else MOVES
    rows = tuple("".join(rng.choices(".#o~", (8, 1, 1, 1), k=WIDTH)) for _ in range(HEIGHT))
    upload = art.ruins(BattleMap(rows))
    _drawing(report, upload, moves)
    _on_tiles(report, rows, moves)
    async with stage.running("bot.cli") as (bot,):
        gm, players = await load.four_against_six(bot, None)
        await _lay(gm, upload)
        for _number, player in zip(range(moves), cycle(players)):
            await gm.slash("mapa posicionar", quem=player.name, casa=str(_anywhere(rng)))
            await player.slash("mapa ver")
            await gm.slash("proximo")
        report.add("One table's memory, with that map", f"{stage.megabytes(bot) * 1e6 / 2**20:.0f} MiB")
    await upload_memory.of_each_kind(report, quick)
    await upload_memory.of_a_rush(report, quick)
    report.note = f"Over {moves} moves to random squares, so that the part in view changes each time."
    return report


def _anywhere(rng: random.Random) -> Square:
    return Square(rng.randrange(1, WIDTH - 1), rng.randrange(HEIGHT))


def _drawing(report: Report, upload: bytes, moves: int) -> None:
    ground, rng = reduced(upload, Use.MAP).data, random.Random(2)
    fight, _events = apply(four_against_six(), LayMap(WIDTH, HEIGHT, name_of(ground)), RandomDice())
    portraits = {c.id: f"face {c.id}" for c in fight.combatants}
    for c in fight.combatants:
        fight = fight.updated(c.id, sheet=replace(c.sheet, portrait=portraits[c.id]))
    faces = (
        reduced(art.portrait(name), Use.PORTRAIT).data for name in cycle(("Ana", "Beto", "Goblin", "Ogro"))
    )
    uploads = {name_of(ground): ground} | dict(zip(portraits.values(), faces, strict=False))
    milliseconds, sizes = [], []
    for _ in range(moves):
        fight = fight.updated(fight.active or 0, square=_anywhere(rng))
        started = time.process_time()
        sizes.append(len(picture.draw(scene_of(fight), uploads)) / 1000)
        milliseconds.append((time.process_time() - started) * 1000)
    whole = len(picture.draw(scene_of(fight, whole=True), uploads)) / 1000
    report.add("Drawing a move with ten portraits, median CPU time", f"{median(milliseconds):.0f} ms")
    report.add("The same, at its slowest", f"{max(milliseconds):.0f} ms")
    report.add("A move's picture, on average", f"{mean(sizes):.0f} kB")
    report.require(mean(sizes) <= MEAN_ON_ART, f"a move's picture of at most {MEAN_ON_ART} kB on average")
    report.add("The largest picture of a live message", f"{max(sizes):.0f} kB")
    report.add("The picture of `/mapa ver`", f"{whole:.0f} kB")
    report.require(median(milliseconds) < MOST_MS, f"a move drawn in under {MOST_MS} ms")
    report.require(max(*sizes, whole) < MOST_KILOBYTES, f"a picture under {MOST_KILOBYTES} kB")


def _on_tiles(report: Report, rows: tuple[str, ...], moves: int) -> None:
    """Measure moves on maps drawn as tiles: on open ground, and with terrain on over a quarter of it."""
    bare, _events = apply(four_against_six(), LayMap(WIDTH, HEIGHT), RandomDice())
    on_open, on_terrain = _mean_size(bare, moves), _mean_size(bare.but(map=BattleMap(rows)), moves)
    report.add("A move's picture on tiles, on average", f"{on_open:.1f} kB")
    report.add("The same, with terrain scattered over 3 squares in 11", f"{on_terrain:.1f} kB")
    report.require(on_open <= MEAN_ON_TILES, f"one on tiles of at most {MEAN_ON_TILES} kB on average")


def _mean_size(fight: Fight, moves: int) -> float:
    """The mean size in kB of the live message's picture, as whoever is up moves to random squares."""
    squares = random.Random(2).choices(sorted(positions.board_of(fight).floor()), k=moves)
    scenes = (scene_of(fight.updated(fight.active or 0, square=square)) for square in squares)
    return mean(len(picture.draw(scene)) for scene in scenes) / 1000


async def _lay(gm: Person, upload: bytes) -> None:
    await gm.slash("mapa criar", largura=WIDTH, altura=HEIGHT, imagem=upload)
    if not (await gm.download("mapa ver")).startswith(b"\xff\xd8"):
        raise RuntimeError("the picture was refused")

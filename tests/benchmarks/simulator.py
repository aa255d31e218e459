"""How long `/simular` computes."""

import time
from statistics import median

from bot.cogs.simulation.simulator import DEFAULT_FIGHTS, Simulator
from tests.benchmarks.report import Report
from tests.benchmarks.skirmish import four_against_six


async def measure(quick: bool) -> Report:
    fights, rounds = (50, 1) if quick else (DEFAULT_FIGHTS, 3)
    report = Report("The simulator", ["Four characters against", "Fights asked for", "Played", "Time"])
    for hp, dice in ((2, 1), (4, 2)):
        seconds, played = [], []
        for _ in range(rounds):
            started = time.perf_counter()
            played.append((await Simulator().run(four_against_six(hp, dice), fights=fights)).run)
            seconds.append(time.perf_counter() - started)
        enemies = f"Six of {hp} HP and {dice}d6"
        report.add(enemies, f"{fights:,}", f"{min(played):,}", f"{median(seconds):.1f} s")
    report.note = f"The median of {rounds} runs, each with the start of its worker process."
    return report

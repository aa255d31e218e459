"""How long `/simular` computes."""

import time
from statistics import median

from benchmarks.report import Report
from benchmarks.skirmish import four_against_six
from bot.simulator import DEFAULT_FIGHTS, Simulator


async def measure(quick: bool) -> Report:
    fights, rounds = (50, 1) if quick else (DEFAULT_FIGHTS, 3)
    simulator, fight = Simulator(), four_against_six()
    seconds, played = [], []
    for _ in range(rounds):
        started = time.perf_counter()
        played.append((await simulator.run(fight, fights=fights)).run)
        seconds.append(time.perf_counter() - started)
    report = Report("The simulator", ["Fight", "Fights asked for", "Played", "Time"])
    report.add("Four against six", f"{fights:,}", f"{min(played):,}", f"{median(seconds):.2f} s")
    report.note = f"The median of {rounds} runs, each with the start of its worker process."
    return report

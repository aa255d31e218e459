"""How long `/simular` and `/encontro sugerir` compute, and whether a suggestion has its difficulty."""

import time
from functools import partial
from statistics import median

from bot.cogs.simulation.simulator import DEFAULT_FIGHTS, Simulator
from bot.models.archive import LIVE
from bot.models.compendium import Compendium
from bot.storage.new_campaigns import starter
from rules import Enlist, Fight, Join, RandomDice, Side, apply
from rules.analysis.simulation import Verdict, simulate
from rules.analysis.suggestions import Lineup, suggest
from rules.model.names import key
from tests.benchmarks.report import Report
from tests.benchmarks.skirmish import four_against_six


async def measure(quick: bool) -> Report:
    fights, rounds = (50, 1) if quick else (DEFAULT_FIGHTS, 3)
    report = Report("The simulator", ["Fight", "Fights asked for", "Played", "Time"])
    for hp, dice in ((2, 1), (4, 2)):
        seconds, played = [], []
        for _ in range(rounds):
            started = time.perf_counter()
            played.append((await Simulator().run(four_against_six(hp, dice), fights=fights)).run)
            seconds.append(time.perf_counter() - started)
        enemies = f"Four characters against six of {hp} HP and {dice}d6"
        report.add(enemies, f"{fights:,}", f"{min(played):,}", f"{median(seconds):.1f} s")
    party = [Join(c.sheet) for c in four_against_six().standing(Side.PARTY)]
    compendium = Compendium()
    for name, model in LIVE.items():
        compendium.shelf(model).live = {key(entry.name): entry for entry in starter().entries(name)}
    creatures = list(map(compendium.creature, compendium.creatures.listed()))
    searches = [(party * times, verdict) for times in (1, 10) for verdict in list(Verdict)[:4]]
    for joins, verdict in searches[: 1 if quick else None]:
        started = time.perf_counter()
        search = await Simulator().compute(partial(suggest, Fight(), joins, creatures, verdict))
        taken, checks = time.perf_counter() - started, fights // len(joins)
        right = sum(_verdict(joins, lineup, checks) is verdict for lineup, _chance in search.found)
        found = f"{len(search.found)} {verdict.name.lower()} lineups for {len(joins)}, {right} confirmed"
        report.add(f"The starter bestiary: {found}", "", f"{search.fights:,}", f"{taken:.1f} s")
    report.note = (
        f"Times include the start of a worker process, and a simulation's is the median of {rounds}. "
        f"A lineup is confirmed by simulating {fights:,} fights divided by the party's size."
    )
    return report


def _verdict(party: list[Join], lineup: Lineup, fights: int) -> Verdict:
    fight = Fight()
    for sheet, count in lineup:
        fight, _events = apply(fight, Enlist(sheet, count), RandomDice(0))
    return simulate(fight, newcomers=party, fights=fights, seed=1).verdict

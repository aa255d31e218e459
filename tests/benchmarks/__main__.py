"""Measure Peleja, and print Markdown tables. Exits 1 if a target is missed."""

import argparse
import asyncio
import gc
import os
import platform
import sys

from tests.benchmarks import (
    attacks,
    bystander,
    evening,
    growth,
    heights,
    memory,
    picture,
    requests,
    screens,
    simulator,
    upgrade,
    uploads,
    wounding,
)
from tests.benchmarks.report import Report

PARTS = {
    "sqlite": attacks.on_sqlite,
    "postgres": attacks.on_postgres,
    "wounding": wounding.measure,
    "requests": requests.measure,
    "heights": heights.measure,
    "bystander": bystander.measure,
    "growth": growth.measure,
    "evening": evening.measure,
    "screens": screens.measure,
    "memory": memory.measure,
    "simulator": simulator.measure,
    "map": picture.measure,
    "pictures": uploads.measure,
    "upgrade": upgrade.measure,
}
PART_SECONDS = 600


async def _measure(part: str, quick: bool) -> Report:
    # The stand-in keeps every message, and a full collection of those would count as the bot's delay.
    gc.collect()
    gc.set_threshold(700, 10, 1_000_000)
    async with asyncio.timeout(PART_SECONDS):
        return await PARTS[part](quick)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default, all")
    parser.add_argument("--quick", action="store_true", help="only check that it runs: too small to judge")
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}; choose from {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {sys.platform} {platform.machine()}, {os.cpu_count()} cores")
    missed = []
    for part in arguments.parts or PARTS:
        report = asyncio.run(_measure(part, arguments.quick))
        print(f"\n{report.markdown()}", flush=True)
        missed += [] if arguments.quick else report.missed
    for target in missed:
        print(f"Missed: {target}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())

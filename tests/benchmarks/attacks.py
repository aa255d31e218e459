"""`/atacar` beside the floor bot: latency, throughput and memory."""

from collections.abc import Sequence
from statistics import median

from tests import postgres
from tests.benchmarks import load, stage
from tests.benchmarks.report import Report
from tests.loopback.table import Table

CHANNELS, ROUNDS, ATTACKS = 100, 5, 5
MOST_LATENCY, LEAST_THROUGHPUT, MOST_MEGABYTES = 2.6, 0.5, 135
"""The targets on SQLite with 10 combatants. The first two are ratios to the floor bot."""
LEAST_WITH_A_HUNDRED = 0.4

_COLUMNS = ["Combatants", "Latency", "Floor", "Ratio", "Commands/s", "Floor", "Ratio", "Memory", "Floor"]


async def on_sqlite(quick: bool) -> Report:
    report = Report("/atacar on SQLite", _COLUMNS)
    latency, throughput, megabytes = await _compare(report, 10, quick)
    report.require(latency <= MOST_LATENCY, f"latency at most {MOST_LATENCY}× the floor")
    report.require(throughput >= LEAST_THROUGHPUT, f"throughput at least {LEAST_THROUGHPUT}× the floor")
    report.require(megabytes < MOST_MEGABYTES, f"memory under {MOST_MEGABYTES} MB")
    _latency, throughput, _megabytes = await _compare(report, 100, quick)
    report.require(
        throughput >= LEAST_WITH_A_HUNDRED, f"with 100, at least {LEAST_WITH_A_HUNDRED}× the floor"
    )
    return report


async def on_postgres(quick: bool) -> Report:
    report = Report("/atacar on PostgreSQL", _COLUMNS)
    if not postgres.binaries():
        report.note = "Not measured: PostgreSQL is not installed."
        return report
    with postgres.Cluster(durable=True) as cluster:
        for combatants in (10, 100):
            await _compare(report, combatants, quick, cluster)
    return report


async def _compare(
    report: Report, combatants: int, quick: bool, cluster: postgres.Cluster | None = None
) -> tuple[float, float, float]:
    """Add a row, and return its two ratios and the bot's memory. The two bots alternate, to share noise."""
    channels, rounds = (5, 1) if quick else (CHANNELS, ROUNDS)
    async with stage.running("bot.cli", "tests.benchmarks.floor", cluster=cluster) as (bot, floor):
        sides = await load.seat(bot, channels, combatants), [Table.at(floor) for _ in range(channels)]
        for tables in sides:
            await load.all_at_once(tables, 1)
        await load.settle()
        runs = []
        for _ in range(rounds):
            ours = await _round(sides[0])
            await load.settle()
            runs.append((ours, await _round(sides[1])))
        megabytes, floor_megabytes = stage.megabytes(bot), stage.megabytes(floor)
    latencies, rates = ([(ours[measure], theirs[measure]) for ours, theirs in runs] for measure in (0, 1))
    report.add(
        str(combatants), *_cells(latencies, "{:.1f} ms"), *_cells(rates, "{:,.0f}"),
        f"{megabytes:.0f} MB", f"{floor_megabytes:.0f} MB",
    )  # fmt: skip
    report.note = f"Medians of {rounds} rounds. Throughput is over {channels} busy channels."
    return _ratio(latencies), _ratio(rates), megabytes


async def _round(tables: Sequence[Table]) -> tuple[float, float]:
    return median(await load.one_by_one(tables[:40])), await load.all_at_once(tables, ATTACKS)


def _ratio(pairs: Sequence[tuple[float, float]]) -> float:
    return median(ours / floor for ours, floor in pairs)


def _cells(pairs: Sequence[tuple[float, float]], form: str) -> list[str]:
    return [*(form.format(median(side)) for side in zip(*pairs, strict=True)), f"{_ratio(pairs):.2f}×"]

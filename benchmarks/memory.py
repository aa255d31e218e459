"""Whether memory stays flat over a long run."""

from benchmarks import load, stage
from benchmarks.report import Report

CHANNELS, COMBATANTS, STAGES, ATTACKS = 100, 10, 8, 50
MOST_GROWTH = 5
"""Megabytes, over the second half. The bounded caches, of up to 10,000 entries, fill in the first."""


async def measure(quick: bool) -> Report:
    channels, attacks = (5, 2) if quick else (CHANNELS, ATTACKS)
    report = Report("Memory over a long run", ["Attacks so far", "Memory"])
    readings = []
    async with stage.running("bot.cli") as (bot,):
        tables = await load.seat(bot, channels, COMBATANTS)
        for done in range(1, STAGES + 1):
            await load.all_at_once(tables, attacks)
            readings.append(stage.megabytes(bot))
            report.add(f"{done * attacks * channels:,}", f"{readings[-1]:.1f} MB")
            for table in tables:
                await table.gm.slash("combate encerrar")
                await table.fight(COMBATANTS)
    growth = readings[-1] - readings[STAGES // 2 - 1]
    report.require(growth <= MOST_GROWTH, f"at most {MOST_GROWTH} MB more over the second half")
    report.note = (
        f"{growth:+.1f} MB over the second half. On SQLite, in {channels} channels that each start a new "
        f"fight of {COMBATANTS} after every reading."
    )
    return report

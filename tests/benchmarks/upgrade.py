"""How long a large SQLite database of release 1.2.0 takes to upgrade, and how much memory that needs."""

import asyncio
import shutil
import sqlite3
import sys
import tempfile
import time
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

import orjson

from tests.benchmarks.report import Report

SOURCE = Path(__file__).parents[1] / "released/1.2.0/characters/peleja.db"
SIZES = (10, 100)
"""How many copies of the released campaign each database holds."""
ID_STEP = 10_000
"""How far apart the ids of two copies are. It exceeds every row id in `SOURCE`."""
TABLES = ("campaigns", "entries", "sheets", "fights", "fighters", "log", "snapshots", "orders")
ID_COLUMNS = {"id", "campaign_id", "sheet_id", "fight_id", "guild_id", "channel_id", "interaction_id"}
MIGRATE = """
import asyncio, sys, time
from pathlib import Path
from bot.storage.engine import address
from bot.storage.maintenance import schema
asyncio.run(schema.migrate(address.parse(sys.argv[1])))
print(time.process_time(), Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


async def measure(quick: bool) -> Report:
    columns = ["Size", "Fights", "Log entries", "Snapshots", "Time", "CPU time", "Peak memory"]
    report = Report("Upgrading from 1.2.0", columns, note="On SQLite, with the backup that comes first.")
    for copies in (1,) if quick else SIZES:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "peleja.db")
            cells = await asyncio.to_thread(multiplied, file, copies)
            started = time.perf_counter()
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-c", MIGRATE, f"sqlite:///{file}", stdout=asyncio.subprocess.PIPE
            )
            cpu, kilobytes = map(float, (await process.communicate())[0].split())
            seconds = time.perf_counter() - started
            report.add(*cells, f"{seconds:.0f} s", f"{cpu:.0f} s", f"{kilobytes / 1000:.0f} MB")
    return report


def multiplied(file: Path, copies: int) -> list[str]:
    """Write a database with many copies of the released campaign, and describe its size."""
    shutil.copy(SOURCE, file)
    with closing(sqlite3.connect(file)) as db, db:
        db.row_factory = sqlite3.Row
        for table in TABLES:
            rows = list(map(dict, db.execute(f"SELECT * FROM {table}")))
            moved = (_moved(table, row, copy * ID_STEP) for copy in range(1, copies) for row in rows)
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join(f':{name}' for name in rows[0])})", moved)
        counts = [
            db.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in ("fights", "log", "snapshots")
        ]
    return [f"{file.stat().st_size // 10**6} MB", *(f"{count:,}" for count in counts)]


def _moved(table: str, row: dict[str, Any], step: int) -> dict[str, Any]:
    """A copy of a row with all its ids raised. Discord's ids are raised in their high bits."""
    row = row | {
        name: row[name] + (step << 40 if row[name] >> 32 else step) for name in ID_COLUMNS & set(row)
    }
    if table == "fights":
        row["document"] = _with_sheets_moved(row["document"], step).decode()
    if table == "snapshots":
        row["compressed"] = zlib.compress(_with_sheets_moved(zlib.decompress(row["compressed"]), step), 1)
    return row


def _with_sheets_moved(text: str | bytes, step: int) -> bytes:
    document = orjson.loads(text)
    for c in (*document["fight"]["combatants"], *document["fight"].get("departed", ())):
        if c.get("origin"):
            c["origin"]["sheet"] += step
    return orjson.dumps(document)

"""Uploads in the bot's real processes: what waits in memory, and which process gives way."""

import asyncio
import sys

import pytest

from tests.benchmarks import costly_pictures, stage
from tests.benchmarks.upload_memory import Peak
from tests.loopback.table import Table

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these limits are Linux's")


async def test_uploads_that_wait_their_turn_take_no_memory():
    upload = costly_pictures.saved(costly_pictures.painted("RGB", (1800, 1800)), "PNG", compress_level=0)
    async with stage.running("bot.cli") as (bot,):
        await Table.at(bot).ana.slash("ficha criar", nome="Ana")
        players, before = [Table.at(bot).ana for _ in range(10)], stage.megabytes(bot) * 1e6
        with Peak(bot) as peak:
            replies = await asyncio.gather(
                *(p.slash("ficha criar", nome="Ana", retrato=upload) for p in players)
            )

    assert all(reply.messages[0]["attachments"] for reply in replies)
    assert peak.bot - before < 5 * len(upload)


async def run_python(code):
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", code, stdout=asyncio.subprocess.PIPE)
    output, _errors = await process.communicate()
    return process.returncode, output.strip()


async def test_a_worker_is_the_first_process_that_linux_kills_for_memory():
    code = (
        "from bot.hosting import priority; priority.lower(); print(open('/proc/self/oom_score_adj').read())"
    )

    assert await run_python(code) == (0, b"1000")


@pytest.mark.parametrize(("megabytes", "status"), [(5, 0), (80, 14)])
async def test_a_worker_exits_once_it_passes_its_memory_limit(megabytes, status):
    limit = "import time; from bot.hosting import memory; memory.exit_above(50 << 20, 14)"

    assert await run_python(f"{limit}; held = b'a' * ({megabytes} << 20); time.sleep(1)") == (status, b"")

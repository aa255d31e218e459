import json

import psutil
import pytest

from tests import postgres
from tests.loopback.people import answer
from tests.loopback.table import Table
from tests.loopback.waiting import until
from tests.process.support import TRY_AGAIN, get, is_healthy, on_one_loop

pytestmark = on_one_loop


@pytest.fixture
def cluster():
    if not postgres.binaries():
        pytest.skip("no PostgreSQL to stop and start: install it")
    with postgres.Cluster() as running:
        yield running


async def test_a_dropped_postgres_connection_recovers_by_itself(cluster, launch):
    bot = await launch(DATABASE_URL=cluster.url, HEALTH_PORT=str(postgres.free_port()))
    table = await Table.at(bot).fight()
    await answer(await table.strike())

    cluster.stop()
    meanwhile = await answer(await table.strike())
    status, health = await get(bot, "/healthz")
    cluster.start()

    assert meanwhile.private and TRY_AGAIN in meanwhile.text
    assert (status, json.loads(health)) == (503, {"gateway": True, "database": False})
    assert (await answer(await table.strike())).public
    assert await table.damage() == 2
    await until(lambda: is_healthy(bot))


async def test_a_postgres_restart_between_two_commands_goes_unnoticed(cluster, launch):
    table = await Table.at(await launch(DATABASE_URL=cluster.url)).fight()

    cluster.stop()
    cluster.start()

    assert (await answer(await table.strike())).public


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit the files of a running process")
async def test_a_disk_that_takes_no_more_is_answered_privately_until_it_has_room(launch):
    bot = await launch()
    table = await Table.at(bot).fight()
    process = psutil.Process(bot.process.pid)
    room = process.rlimit(psutil.RLIMIT_FSIZE)

    process.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))
    meanwhile = await answer(await table.strike())
    process.rlimit(psutil.RLIMIT_FSIZE, room)

    assert meanwhile.private and TRY_AGAIN.lower() in meanwhile.text.lower()
    assert await table.damage() == 0
    assert (await answer(await table.strike())).public
    assert await table.damage() == 1

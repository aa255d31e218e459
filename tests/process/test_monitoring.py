import contextlib
import json
from urllib.parse import quote

import aiohttp
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import make_url

from bot.hosting import logs
from bot.hosting.settings import Settings
from tests.loopback.server import TOKEN
from tests.loopback.table import TARGET, Table
from tests.loopback.waiting import until
from tests.postgres import free_port
from tests.process.support import get, is_healthy, locked, on_one_loop

PASSWORD = "p@ss/w:rd #1%"


async def samples(bot):
    families = text_string_to_metric_families((await get(bot, "/metrics"))[1])
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def listening(bot):
    connections = psutil.Process(bot.process.pid).net_connections()
    return [tuple(each.laddr) for each in connections if each.status == psutil.CONN_LISTEN]


@on_one_loop
async def test_health_and_metrics_are_served_on_loopback_only(launch):
    bot = await launch(HEALTH_PORT=str(port := free_port()))
    table = await Table.at(bot).fight()
    await table.ana.slash("dano", alvo=TARGET, pontos=1)

    async def refusal_is_counted():
        return (await samples(bot)).get(("peleja_interactions_total", "dano", "refused")) == 1

    await until(refusal_is_counted)
    measured = await samples(bot)
    status, health = await get(bot, "/healthz")

    assert (status, json.loads(health)) == (200, {"gateway": True, "database": True})
    assert measured["peleja_interactions_total", "iniciativa", "done"] == 1
    assert measured["peleja_healthy", "database"] == 1
    assert all(name.startswith("peleja_") for name, *_ in measured)
    assert listening(bot) == [("127.0.0.1", port)]


@on_one_loop
async def test_it_is_unhealthy_until_it_has_migrated_and_logged_in(program, database_url):
    bot = await program(DATABASE_URL=database_url, HEALTH_PORT=str(free_port()))

    async def reports():
        with contextlib.suppress(aiohttp.ClientConnectionError):
            return await get(bot, "/healthz")

    async with locked(bot, "SELECT pg_advisory_xact_lock(0)"):
        await bot.spawn()
        await until(reports)
        status, health = await reports()

    assert (status, json.loads(health)) == (503, {"gateway": False, "database": False})
    await until(lambda: is_healthy(bot))


@on_one_loop
async def test_debug_logs_hold_no_token_and_no_password(launch, postgres_url):
    url = make_url(postgres_url)
    url = url.set(password=url.password or PASSWORD)
    bot = await launch(DATABASE_URL=url.render_as_string(hide_password=False), LOG_LEVEL="DEBUG")
    await Table.at(bot).fight()
    assert listening(bot) == []

    await bot.stop()

    assert "DEBUG" in bot.log and "INTERACTION_CREATE" in bot.log
    for secret in (TOKEN, url.password, quote(url.password, safe=""), *bot.discord.exchanges):
        assert secret not in bot.log


@pytest.mark.parametrize("place", ["address", "query", "environment"])
def test_a_password_is_redacted_wherever_it_was_given(monkeypatch, place):
    url = make_url("postgresql://peleja@127.0.0.1/peleja")
    if place == "environment":
        monkeypatch.setenv("PGPASSWORD", PASSWORD)
    else:
        url = url.set(password=PASSWORD) if place == "address" else url.set(query={"password": PASSWORD})
    address = url.render_as_string(hide_password=False)
    settings = Settings(discord_token=TOKEN, database_url=address, _env_file=None)

    assert logs.redact(f"{TOKEN} and {PASSWORD}", settings) == "*** and ***"
    assert "%40ss" not in logs.redact(address, settings)

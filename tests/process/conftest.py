"""Fixtures that run the bot as a process. A module's tests share one event loop, so they can share a bot."""

import contextlib
import uuid

import asyncpg
import pytest
import pytest_asyncio
from sqlalchemy import make_url

from tests.loopback.process import BotProcess
from tests.loopback.table import Table


def _assert_no_faults(bot, since=0):
    faults, bot.discord.faults = bot.discord.faults, []
    assert not faults
    assert "Traceback" not in bot.log[since:], bot.log[since:][-4000:]


@pytest_asyncio.fixture(loop_scope="module")
async def program(tmp_path):
    """A factory of bot processes in `tmp_path`, not yet started.

    The test fails if one of them misses a deadline or prints a traceback.
    """
    made = []
    async with contextlib.AsyncExitStack() as stack:

        async def make(**settings):
            made.append(await stack.enter_async_context(BotProcess(tmp_path, **settings)))
            return made[-1]

        yield make
    for bot in made:
        _assert_no_faults(bot)


@pytest_asyncio.fixture(loop_scope="module")
async def launch(program):
    """A factory of bot processes that are started and logged in."""

    async def start(**settings):
        return await (await program(**settings)).start()

    return start


@contextlib.asynccontextmanager
async def _new_database(server):
    url, name = make_url(server).set(drivername="postgresql"), f"peleja_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(url.render_as_string(hide_password=False))
    await connection.execute(f"CREATE DATABASE {name}")
    try:
        yield url.set(database=name).render_as_string(hide_password=False)
    finally:
        await connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await connection.close()


@pytest_asyncio.fixture(loop_scope="module")
async def spare_postgres_url(postgres_server):
    async with _new_database(postgres_server) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def postgres_or_none(request):
    """Run a test twice: with None, which stands for SQLite, and with an empty PostgreSQL database's URL."""
    return request.getfixturevalue("spare_postgres_url") if request.param == "postgres" else None


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=["sqlite", "postgres"])
async def bot(request, tmp_path_factory):
    """A running bot process that a whole module shares. The module runs once on each kind of database."""
    folder = tmp_path_factory.mktemp("bot")
    async with contextlib.AsyncExitStack() as stack:
        url = f"sqlite:///{folder / 'peleja.db'}"
        if request.param == "postgres":
            url = await stack.enter_async_context(_new_database(request.getfixturevalue("postgres_server")))
        yield await (await stack.enter_async_context(BotProcess(folder, DATABASE_URL=url))).start()


@pytest_asyncio.fixture(loop_scope="module")
async def table(bot):
    """A fight in a new server of the shared process."""
    logged = len(bot.log)
    yield await Table.at(bot).fight()
    _assert_no_faults(bot, logged)

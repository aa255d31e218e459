"""Every module here runs on one event loop, so that its tests can share a process."""

import contextlib
import uuid

import asyncpg
import pytest_asyncio
from sqlalchemy import make_url

from tests.loopback.process import BotProcess
from tests.loopback.table import Table


def _behaved(bot, since=0):
    faults, bot.discord.faults = bot.discord.faults, []
    assert not faults
    assert "Traceback" not in bot.log[since:], bot.log[since:][-4000:]


@pytest_asyncio.fixture(loop_scope="module")
async def program(tmp_path):
    """Makes processes, not yet started, in `tmp_path`. None may miss a deadline or print a traceback."""
    made = []
    async with contextlib.AsyncExitStack() as stack:

        async def make(**settings):
            made.append(await stack.enter_async_context(BotProcess(tmp_path, **settings)))
            return made[-1]

        yield make
    for bot in made:
        _behaved(bot)


@pytest_asyncio.fixture(loop_scope="module")
async def launch(program):
    """Makes processes that have logged in."""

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


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=["sqlite", "postgres"])
async def bot(request, tmp_path_factory):
    """One process on each database, for a whole module."""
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
    _behaved(bot, logged)

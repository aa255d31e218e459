import logging

import pytest
import simcord.interactions

from bot.cogs.combat.live import feed
from bot.interactions import autocomplete, guards
from bot.interactions.delivery import first_response
from tests.bot.table import ScriptedDice, Table, new_bot

PATIENCE_SECONDS = 120


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture
def simcord_bot(database_url, dice):
    return new_bot(database_url, dice)


@pytest.fixture
async def table(simcord_env, database_url, dice, monkeypatch, caplog):
    table, base_payload = Table(simcord_env, database_url, dice), simcord.interactions.base_payload

    def localised(*args, **kwargs):
        record, payload = base_payload(*args, **kwargs)
        return record, payload | {"locale": table.locale}

    monkeypatch.setattr(simcord.interactions, "base_payload", localised)
    # Tests repeat a press faster than a person could, and both presses must count.
    monkeypatch.setattr(guards, "DOUBLE_CLICK_SECONDS", 0)
    # A busy machine must not turn an answer into a deferral, or into no suggestions.
    monkeypatch.setattr(first_response, "PATIENCE_SECONDS", PATIENCE_SECONDS)
    monkeypatch.setattr(autocomplete, "SECONDS", PATIENCE_SECONDS)
    monkeypatch.setattr(feed, "LOOK_SECONDS", PATIENCE_SECONDS)
    yield table
    await simcord_env.bot.database.close()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def sqlite_table(table):
    """The `table` fixture on SQLite only, for a test that would learn nothing more on PostgreSQL."""
    return table


@pytest.hookimpl(tryfirst=True)
def pytest_generate_tests(metafunc):
    if "sqlite_table" in metafunc.fixturenames:
        metafunc.definition.add_marker(pytest.mark.parametrize("database_url", ["sqlite"], indirect=True))


def pytest_itemcollected(item):
    """Raise simcord's 5 seconds to settle, which also bound the bot's start, so that no test needs speed."""
    item.add_marker(pytest.mark.simcord(settle_timeout=PATIENCE_SECONDS))

import pytest

from bot.models.preferences import Preferences
from bot.storage import address, campaigns
from bot.storage.database import Database


@pytest.fixture
async def database(database_url):
    opened = Database(address.parse(database_url))
    await opened.open()
    yield opened
    await opened.close()


@pytest.fixture
async def campaign(database):
    async with database.writing(1) as db:
        return await campaigns.create(db, 1, "Sertão", Preferences())

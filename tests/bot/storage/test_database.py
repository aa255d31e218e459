import pytest
from sqlalchemy import func, select

from bot.storage import address, receipts
from bot.storage.database import Database, Unavailable


@pytest.mark.parametrize("during_commit", [False, True])
async def test_only_a_connection_lost_at_the_commit_leaves_a_change_in_doubt(postgres_url, during_commit):
    database = Database(address.parse(postgres_url))
    await database.open()

    with pytest.raises(Unavailable) as outage:
        async with database.writing(1) as db, database.reading() as other:
            await other.execute(
                select(func.pg_terminate_backend(await db.scalar(select(func.pg_backend_pid())), 5000))
            )
            if not during_commit:
                await receipts.issue(db, 1)
    await database.close()

    assert outage.value.in_doubt is during_commit

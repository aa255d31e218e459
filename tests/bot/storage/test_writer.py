import asyncio
import itertools
import random

import pytest
from sqlalchemy import insert, select

from bot.storage import campaigns, fights
from bot.storage.prepared import Prepared
from bot.storage.tables import receipts
from bot.storage.writer import Writer
from rules import Fight

interactions = itertools.count(1)
ADD = Prepared(insert(receipts), ["interaction_id", "at"])


async def stored_numbers(db):
    return set(await db.scalars(select(receipts.c.interaction_id)))


async def test_work_that_fails_leaves_no_trace_and_its_neighbours_stand(database):
    """Each job mixes direct writes, writes put off and reads at random, and checks what it reads."""
    writer, rng, kept = Writer(database), random.Random(3), set()

    async def job(db):
        own = set()
        for operation in rng.choices(("write", "put off", "read"), k=rng.randrange(4)):
            row = {"interaction_id": next(interactions), "at": 0}
            if operation == "read":
                assert await stored_numbers(db) == kept | own
                continue
            own.add(row["interaction_id"])
            db.put_off(ADD, row) if operation == "put off" else await db.execute(ADD.statement, row)
        if rng.random() < 0.4:
            raise LookupError
        kept.update(own)

    outcomes = await asyncio.gather(*(writer.run(1, n % 40, job) for n in range(200)), return_exceptions=True)

    assert {type(outcome) for outcome in outcomes} == {type(None), LookupError}
    async with database.reading() as db:
        assert await stored_numbers(db) == kept


async def test_nothing_is_reported_done_when_its_commit_fails(database):
    writer = Writer(database)

    async def job(db):
        db.put_off(ADD, {"interaction_id": 1, "at": 0})

    outcomes = await asyncio.gather(writer.run(1, 1, job), writer.run(1, 2, job), return_exceptions=True)

    assert all(isinstance(outcome, Exception) for outcome in outcomes)
    await writer.run(1, 1, job)
    async with database.reading() as db:
        assert await stored_numbers(db) == {1}


@pytest.mark.parametrize("writers", [1, 2])
async def test_racing_updates_of_several_fights_lose_nothing(database, campaign, writers):
    async with database.writing(1) as db:
        for channel in range(5):
            await fights.create(db, campaign, channel, 1, Fight(), [], next(interactions))

    async def bump(writer, channel):
        async def job(db):
            stored, _ = await fights.latest(db, channel)
            await fights.change(
                db, stored, stored.fight.but(round=stored.fight.round + 1), [], next(interactions)
            )

        await writer.run(1, channel, job)

    racing = [Writer(database) for _ in range(writers)]
    await asyncio.gather(*(bump(racing[n % writers], n % 5) for n in range(100)))

    async with database.reading() as db:
        assert [(await fights.latest(db, channel))[0].fight.round for channel in range(5)] == [20] * 5


async def test_a_flooded_channel_does_not_hold_up_another(database):
    writer, order = Writer(database), []

    async def visit(channel):
        async def job(db):
            order.append(channel)

        await writer.run(1, channel, job)

    await asyncio.gather(*map(visit, [1] * 30 + [2]))

    assert order.index(2) == 1


async def test_work_sees_what_another_channels_changed_earlier_in_the_same_commit(database, campaign):
    async with database.writing(1) as db:
        await fights.create(db, campaign, 2, 1, Fight(), [], next(interactions))
    writer = Writer(database)

    _, (found, _logged) = await asyncio.gather(
        writer.run(1, 1, lambda db: campaigns.remove(db, campaign.id)),
        writer.run(1, 2, lambda db: fights.latest(db, 2)),
    )

    assert found is None

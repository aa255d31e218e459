import asyncio
import itertools
import random
from functools import partial

import asyncpg
import pytest
from sqlalchemy import BigInteger, cast, func, insert, select

from bot.storage import fights
from bot.storage.engine.prepared import Prepared
from bot.storage.engine.writer import Writer
from bot.storage.maintenance import deletion
from bot.storage.tables import receipts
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
            db.queue(ADD, row) if operation == "put off" else await db.execute(ADD.statement, row)
        if rng.random() < 0.4:
            raise LookupError
        kept.update(own)

    outcomes = await asyncio.gather(*(writer.run(1, n % 40, job) for n in range(200)), return_exceptions=True)

    assert {type(outcome) for outcome in outcomes} == {type(None), LookupError}
    async with database.reading() as db:
        assert await stored_numbers(db) == kept


@pytest.mark.parametrize("bad", ["write", "put off", "read"])
async def test_a_statement_that_fails_fails_its_own_job_alone(database, bad):
    writer = Writer(database)

    async def job(db, number):
        db.queue(ADD, {"interaction_id": number, "at": 0})
        if number == 7 and bad == "put off":
            db.queue(ADD, {"interaction_id": number, "at": 0})
        elif number == 7:
            await db.execute(ADD.statement, {"interaction_id": 7, "at": 0})

    async def lost(db):
        await db.execute(select(func.abs(cast(-(2**63), BigInteger))))

    jobs = [lost if (n, bad) == (7, "read") else partial(job, number=n) for n in range(20)]
    outcomes = await asyncio.gather(
        *(writer.run(n, n, each) for n, each in enumerate(jobs)), return_exceptions=True
    )

    assert [n for n, outcome in enumerate(outcomes) if outcome] == [7]
    async with database.reading() as db:
        assert await stored_numbers(db) == set(range(20)) - {7}


@pytest.mark.parametrize("lock", ["SELECT pg_advisory_xact_lock(7)", "INSERT INTO receipts VALUES (7, 0)"])
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_job_that_waits_for_a_lock_holds_up_no_other_and_keeps_its_channels_order(
    database, database_url, lock
):
    writer, other = Writer(database), await asyncpg.connect(database_url)
    await other.execute(f"BEGIN; {lock}")

    async def job(db, number):
        db.queue(ADD, {"interaction_id": number, "at": 0})

    places = [(n, n) for n in range(10)] + [(7, 70)]
    tasks = {n: asyncio.create_task(writer.run(place, place, partial(job, number=n))) for place, n in places}
    await asyncio.gather(*(task for n, task in tasks.items() if n not in (7, 70)))

    assert not tasks[7].done() and not tasks[70].done()
    await other.close()
    await tasks[70]
    assert tasks[7].done()
    async with database.reading() as db:
        assert await stored_numbers(db) == {*range(10), 70}


@pytest.mark.parametrize("writers", [1, 2])
async def test_racing_updates_of_several_fights_lose_nothing(database, campaign, writers):
    async with database.writing(1) as db:
        for channel in range(5):
            await fights.create(db, campaign, channel, 1, Fight(), [], next(interactions))

    async def bump(writer, channel):
        async def job(db):
            stored, _ = await fights.latest(db, channel)
            await fights.change(
                db,
                stored,
                stored.but(fight=stored.fight.but(round=stored.fight.round + 1)),
                [],
                next(interactions),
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
        writer.run(1, 1, lambda db: deletion.mark_campaign(db, campaign.id)),
        writer.run(1, 2, lambda db: fights.latest(db, 2)),
    )

    assert found is None

import itertools

import pytest
from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError

from bot.models.sheets import SheetEntry
from bot.storage import campaigns, fights, log, sheets, tables
from bot.storage.engine.writer import Writer
from bot.storage.maintenance import deletion
from rules import Fight, Phase
from rules.events.table import Concealed
from rules.model.fight import Origin
from tests.rules.builders import duel, skip
from tests.rules.random_play import random_fights

CHANNEL, GM = 2**62 + 1, 2**62 + 2
interactions = itertools.count(2**62)


async def change(db, stored, fight, events, undoable_by=None):
    return await fights.change(db, stored, stored.but(fight=fight), events, next(interactions), undoable_by)


async def undo(db, stored, player=None):
    """Undo the last step. Returns the fight and the step's number, or None if there is no such step."""
    if found := await fights.undoable(db, stored, player):
        after = stored.but(fight=found.snapshot)
        return await fights.undo(db, stored, found, after, next(interactions)), found.step
    return None


async def test_undo_restores_each_of_the_last_fifty_states_but_frees_no_id(database, campaign):
    playing = (step for step in random_fights(seed=2, steps=200) if step[2].phase is not Phase.ENDED)
    steps, states = list(itertools.islice(playing, 70)), [Fight()]
    async with database.writing(1) as db:
        stored = await fights.create(db, campaign, CHANNEL, GM, Fight(), [], next(interactions))
        for _before, _change, after, happened in steps:
            stored = await change(db, stored, after, happened)
            states.append(after)

    highest_id = 0
    for expected, undone in reversed(list(itertools.pairwise(states[-51:]))):
        highest_id = max(highest_id, undone.last_id, expected.last_id)
        async with database.writing(1) as db:
            await undo(db, (await fights.latest(db, CHANNEL))[0])
        async with database.reading() as db:
            assert (await fights.latest(db, CHANNEL))[0].fight == expected.but(last_id=highest_id)

    async with database.writing(1) as db:
        assert await undo(db, (await fights.latest(db, CHANNEL))[0]) is None
        undone = [step.version for step in await log.steps(db, stored.id, 1, 200) if step.undone]
    assert undone == list(range(22, 72))


async def test_a_change_after_an_undo_is_undone_first(database, campaign):
    first = duel()
    async with database.writing(1) as db:
        stored = await fights.create(db, campaign, CHANNEL, GM, first, [], next(interactions))
        for fight in (skip(first), skip(first, 2)):
            stored = await change(db, stored, fight, [])
        stored, _ = await undo(db, stored)
        stored = await change(db, stored, skip(first, 5), [])

        stored, step = await undo(db, stored)
        assert (stored.fight, step) == (skip(first), 5)
        stored, step = await undo(db, stored)
        assert (stored.fight, step, stored.version) == (first, 2, 7)


async def test_a_channel_holds_one_open_fight(database, campaign):
    with pytest.raises(IntegrityError):
        async with database.writing(1) as db:
            for _ in range(2):
                await fights.create(db, campaign, CHANNEL, GM, Fight(), [], next(interactions))


async def test_a_logged_interaction_is_recognised_even_when_read_ahead(database, campaign):
    async with database.writing(1) as db:
        await fights.create(db, campaign, CHANNEL, GM, Fight(), [], interaction=7)

    for interaction, logged in ((7, True), (8, False)):
        async with database.writing(1) as db:
            await fights.prefetch(db, [CHANNEL, 5], [interaction, 9])
            assert (await fights.latest(db, CHANNEL, interaction))[1] is logged


async def test_a_deleted_campaign_vanishes_at_once_and_then_leaves_nothing(database, campaign, monkeypatch):
    monkeypatch.setattr(deletion, "STEPS_AT_A_TIME", 2)
    async with database.writing(1) as db:
        for channel in range(7):
            stored = await fights.create(db, campaign, channel, GM, Fight(), [], next(interactions))
            await change(db, stored, duel(), [])
        await deletion.mark_campaign(db, campaign.id)

        assert (await fights.latest(db, 0))[0] is None and await campaigns.of_guild(db, 1) == []
    await deletion.purge(Writer(database))

    async with database.reading() as db:
        for table in (tables.campaigns, tables.fights, tables.log, tables.snapshots):
            assert await db.scalar(select(func.count()).select_from(table)) == 0


async def test_the_recently_changed_fights_are_the_newest_and_no_more_than_asked(database, campaign):
    async with database.writing(1) as db:
        for channel, moment in enumerate((300, 100, 400, 200), start=1):
            stored = await fights.create(db, campaign, channel, GM, Fight(), [], next(interactions))
            await db.execute(update(tables.fights).filter_by(id=stored.id).values(updated_at=moment))

        assert await fights.changed_since(db, 150, most=2) == [(3, 1, 1), (1, 1, 1)]
        assert await fights.changed_since(db, 350, most=2) == [(3, 1, 1)]


async def test_open_fights_are_found_by_the_sheets_in_them(database, campaign):
    async with database.writing(1) as db:
        ana, bia = [(await sheets.create(db, campaign.id, GM, SheetEntry(nome=name))).id for name in "AB"]
        origins = None, Origin(ana, GM), Origin(ana, GM), Origin(99, GM)
        for channel, origin in enumerate(origins):
            stored = await fights.create(db, campaign, channel, GM, Fight(), [], next(interactions))
            await change(db, stored, duel().updated(1, origin=origin), [])

        for sheet, but, channels in ((ana, 0, {1, 2}), (ana, 3, {1}), (bia, 0, set()), (99, 0, set())):
            assert {f.channel for f in await fights.open_with_sheets(db, [sheet], but=but)} == channels


async def test_a_players_undo_past_a_secret_step_frees_no_id(database, campaign):
    first = duel()
    grown = first.but(last_id=first.last_id + 1)
    async with database.writing(1) as db:
        stored = await fights.create(db, campaign, CHANNEL, GM, first, [], next(interactions))
        stored = await change(db, stored, grown, [], undoable_by=7)
        stored = await change(db, stored, grown, [Concealed()])

        stored, step = await undo(db, stored, player=7)
        assert (stored.fight.last_id, step) == (grown.last_id, 2)
        stored, step = await undo(db, stored)
        assert (stored.fight.last_id, step) == (grown.last_id, 3)

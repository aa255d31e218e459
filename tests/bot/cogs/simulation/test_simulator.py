import asyncio
import pickle
from functools import partial

import psutil
import pytest

from bot.cogs.simulation import simulator as module
from bot.cogs.simulation.simulator import MAX_FIGHTS, MAX_WAITING, PATIENCE, SECONDS, Simulator, time_share
from bot.problem import Problem
from rules import Damage, Enlist, Fight, Join, Reason, Refused
from rules.analysis.simulation import Verdict, simulate
from rules.analysis.suggestions import suggest
from tests.rules.builders import FOE, HERO, duel, foe, hero, play

ENDLESS = duel(hero(hp=999), foe(hp=999))


@pytest.fixture
async def simulator():
    simulator = Simulator()
    yield simulator
    await simulator.close()


@pytest.fixture
def workers(monkeypatch):
    """A queue of the processes that the simulator starts."""
    started, spawn = asyncio.Queue(), module._spawn

    async def watched():
        started.put_nowait(worker := await spawn())
        return worker

    monkeypatch.setattr(module, "_spawn", watched)
    return started


async def test_a_worker_answers_from_any_folder_and_then_is_gone(simulator, workers, monkeypatch, tmp_path):
    (tmp_path / "rules.py").write_text("raise ImportError")
    monkeypatch.chdir(tmp_path)
    newcomers = [Join(hero("Bia"))]

    assert await simulator.run(duel(), newcomers, 20) == simulate(duel(), newcomers=newcomers, fights=20)
    assert workers.get_nowait().returncode == 0


async def test_a_simulation_stops_when_its_time_is_up(simulator, monkeypatch):
    monkeypatch.setattr(module, "time_share", lambda seconds_left: 0)

    assert (await simulator.run(ENDLESS, (), MAX_FIGHTS)).run == 0


async def test_a_search_gives_the_same_lineups_with_no_time_left(simulator, monkeypatch):
    monkeypatch.setattr(module, "time_share", lambda seconds_left: 0)
    search = partial(suggest, Fight(), [Join(hero())], [foe(hp=3)], Verdict.DEADLY)

    assert (await simulator.compute(search)).found == search().found != []


async def test_a_refusal_comes_back_with_its_facts(simulator):
    with pytest.raises(Refused) as refused:
        await simulator.run(play(duel(), Enlist(foe(), 98)), [Join(hero("Bia"))], 1)

    assert (refused.value.reason, refused.value.facts["most"]) == (Reason.TOO_MANY_COMBATANTS, 100)


@pytest.mark.parametrize(
    ("fight", "fights", "words"),
    [
        (duel(), 0, "10.000"),
        (duel(), MAX_FIGHTS + 1, "10.000"),
        (Fight(), 1, "inimigo"),
        (play(duel(), Damage((FOE,), 20)), 1, "inimigo"),
        (play(duel(), Damage((HERO,), 6)), 1, "personagem"),
    ],
)
async def test_a_senseless_request_starts_no_worker(simulator, workers, fight, fights, words):
    with pytest.raises(Problem, match=words):
        await simulator.run(fight, (), fights)

    assert workers.empty()


async def test_a_few_requests_wait_and_the_rest_are_turned_away(simulator):
    requests = [simulator.run(duel(), (), 5) for _ in range(MAX_WAITING + 2)]

    *served, turned_away = await asyncio.gather(*requests, return_exceptions=True)

    assert [report.run for report in served] == [5] * (MAX_WAITING + 1)
    assert "Tente de novo" in turned_away.text


def test_a_full_queue_shares_the_time_within_everyones_patience():
    left, shares = PATIENCE - SECONDS, []
    for waiting in range(MAX_WAITING, 0, -1):
        shares.append(time_share([left] * waiting))
        left -= shares[-1]

    assert time_share([PATIENCE]) == SECONDS
    assert shares == [3, 3, 3]


async def test_a_killed_worker_fails_only_its_own_request(simulator, workers):
    doomed = asyncio.create_task(simulator.run(ENDLESS, (), MAX_FIGHTS))
    following = asyncio.create_task(simulator.run(duel(), (), 5))

    (await workers.get()).kill()

    with pytest.raises(Problem, match="interrompida"):
        await doomed
    assert (await following).run == 5


async def test_a_stuck_worker_is_ended(simulator, workers, monkeypatch):
    monkeypatch.setattr(module, "GRACE", 0.5 - SECONDS)
    request = asyncio.create_task(simulator.run(ENDLESS, (), MAX_FIGHTS))
    worker = await workers.get()

    psutil.Process(worker.pid).suspend()

    with pytest.raises(Problem, match="interrompida"):
        await request
    assert worker.returncode


async def test_a_cancelled_request_ends_its_worker(simulator, workers):
    request = asyncio.create_task(simulator.run(ENDLESS, (), MAX_FIGHTS))
    worker = await workers.get()

    request.cancel()
    await asyncio.wait([request])

    assert worker.returncode


async def test_closing_ends_the_worker_and_answers_those_who_wait(simulator, workers):
    requests = [asyncio.create_task(simulator.run(ENDLESS, (), MAX_FIGHTS)) for _ in range(2)]
    worker = await workers.get()

    await simulator.close()

    assert worker.returncode
    assert workers.empty()
    assert [type(answer) for answer in await asyncio.gather(*requests, return_exceptions=True)] == [
        Problem
    ] * 2


async def test_a_worker_gives_up_when_the_bots_end_of_the_pipe_closes():
    worker = await module._spawn()

    output, _ = await worker.communicate(pickle.dumps((ENDLESS, (), MAX_FIGHTS, 60)))

    assert (output, worker.returncode) == (b"", 1)

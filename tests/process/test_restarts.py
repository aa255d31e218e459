import json
import signal

from tests.loopback.people import answer
from tests.loopback.table import Table
from tests.loopback.waiting import until
from tests.process.support import locked, on_one_loop

pytestmark = on_one_loop


async def redeliver(bot, exchange):
    callbacks = exchange.callbacks
    await bot.discord.deliver(exchange.payload)
    await until(lambda: exchange.callbacks > callbacks)


async def test_a_kill_in_mid_burst_loses_no_answered_action_and_redelivery_repeats_none(bot, table):
    at_rest = Table.at(bot)
    await at_rest.ana.slash("ficha criar", nome="Ana", pv=9)
    wound = await at_rest.admin.slash("dano", alvo="Ana", pontos=2)
    burst = []
    while sum(strike.public for strike in burst) < 10:
        burst += [await table.strike() for _ in range(10)]
        await answer(burst[-10])
    burst += [await table.strike() for _ in range(10)]

    await bot.stop(signal.SIGKILL)
    await bot.start()

    answered = [strike for strike in burst if strike.public]
    kept = await table.damage()
    assert len(answered) <= kept <= len(burst)

    for repeated in [wound, *answered]:
        await redeliver(bot, repeated)

    assert await table.damage() == kept
    assert json.loads(await at_rest.admin.download("campanha exportar"))["fichas"][0]["pv_atual"] == 7


async def test_sigterm_finishes_work_in_flight_turns_away_the_rest_and_exits_0(bot, table):
    async def is_closing():
        return "reiniciando" in (await table.ana.slash("ajuda")).text

    async with locked(bot):
        in_flight = await table.strike()
        await until(lambda: in_flight.acknowledged)
        bot.process.terminate()
        await until(is_closing)
        assert not in_flight.messages

    assert await bot.wait() == 0
    assert in_flight.public
    await bot.start()
    assert await table.damage() == 1

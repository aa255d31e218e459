import json
import signal

from tests.loopback.people import answer
from tests.loopback.table import Table
from tests.loopback.waiting import until
from tests.process.support import locked, on_one_loop, query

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


async def test_a_step_that_was_stored_but_not_shown_before_a_kill_gets_its_live_message(launch, tmp_path):
    def stored(column):
        return query(tmp_path / "data" / "peleja.db", f"SELECT {column} FROM fights")[0][0]

    bot = await launch()
    table = await Table.at(bot).fight()
    older, version = table.ana.sees()[-1], stored("version")
    await until(lambda: stored("panel_id") == int(older["id"]))
    bot.discord.outage = "/api/"
    await table.gm.send("dano", alvo="Ana", pontos=2)
    await until(lambda: stored("version") > version)
    await bot.stop(signal.SIGKILL)

    bot.discord.outage = ""
    await bot.start()

    await until(lambda: not older["components"])
    [told] = [message for message in table.ana.sees() if "sofre 2" in str(message["embeds"])]
    assert "4/6" in told["embeds"][0]["description"] and told["components"]


async def test_a_slow_reply_just_after_a_start_is_not_taken_for_a_lost_one(launch):
    bot = await launch()
    table = await Table.at(bot).fight()
    await table.gm.slash("mapa criar", largura=8, altura=6)
    await bot.stop()
    bot.discord.upload_seconds = 1.5
    await bot.start()

    await table.gm.slash("dano", alvo="Ana", pontos=2)

    await bot.stop()
    assert sum("sofre 2" in str(message["embeds"]) for message in table.ana.sees()) == 1

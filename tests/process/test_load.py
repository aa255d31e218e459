"""Races, floods and a database that will not answer."""

from tests.loopback.people import Person, answer
from tests.loopback.table import TARGET, Table
from tests.loopback.waiting import until
from tests.process.support import TRY_AGAIN, answers, locked, on_one_loop

pytestmark = on_one_loop


async def test_racing_commands_lose_nothing(table):
    replies = await answers([await table.strike() for _ in range(40)])

    assert all(reply.public for reply in replies)
    assert await table.damage() == 40


async def test_of_racing_attempts_to_open_a_servers_first_fight_one_succeeds(bot):
    channel = Table.at(bot).gm.channel
    rivals = [Person(bot.discord, channel, f"Mestre {number}") for number in range(8)]

    replies = await answers([await rival.send("combate iniciar") for rival in rivals])

    assert sum(reply.public for reply in replies) == 1
    assert sum(reply.private and "já tem" in reply.text for reply in replies) == 7


async def test_a_command_delivered_twice_applies_once(bot, table):
    first = await table.strike()
    await bot.discord.deliver(first.payload)

    await answers([first, await table.strike()])

    assert len(first.messages) == 1
    assert await table.damage() == 2


async def test_late_answers_are_acknowledged_in_time_and_keep_their_audience(bot, table):
    async with locked(bot):
        result = await table.strike()
        refusal = await table.ana.send("dano", alvo=TARGET, pontos=5)
        secret = await table.ana.send("rolar", expressao="1d1+41", secreto=True)
        await until(lambda: result.acknowledged and refusal.acknowledged and secret.acknowledged)
        assert not result.messages

    await answers([result, refusal, secret])

    assert result.public and TARGET in result.text
    assert refusal.private and "Mestre" in refusal.text
    assert secret.private and "**42**" in secret.text
    assert await table.damage() == 1


async def test_a_lock_that_lasts_is_answered_privately_and_changes_nothing(bot, table):
    async with locked(bot):
        reply = await answer(await table.strike())

    assert reply.private and TRY_AGAIN in reply.text
    assert await table.damage() == 0
    assert (await answer(await table.strike())).public


async def test_a_flood_is_limited_politely_while_another_table_plays(bot, table):
    other = await Table.at(bot).fight()
    flood, served = [], []

    while all(reply.public for reply in flood):
        assert len(flood) < 900, "the flood was never limited"
        flood += [await table.strike() for _ in range(50)]
        served.append(await other.strike())
        await answers(flood + served)

    limited = [reply for reply in flood if not reply.public]
    assert all(reply.private and "Por favor, espere" in reply.text for reply in limited)
    assert await table.damage() == len(flood) - len(limited) >= 200
    assert await other.damage() == len(served)


async def test_half_a_surrogate_pair_ends_nothing(table):
    assert "💬 a" in (await table.ana.slash("teste", descricao="a\ud83d")).text


async def test_one_gm_cannot_fill_the_simulators_queue(bot, table):
    other = await Table.at(bot).fight()
    flood = [await table.gm.send("simular", lutas=1) for _ in range(6)]

    assert "chance" in (await other.gm.slash("simular", lutas=1)).text
    assert sum("ainda está em andamento" in reply.text for reply in await answers(flood)) == 5

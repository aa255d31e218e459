"""A request for a Test, whose one message many people update."""

import asyncio

from bot.interactions.delivery import revisions
from bot.interactions.guards import DOUBLE_CLICK_SECONDS
from bot.ui.reply import Reply
from tests.loopback.people import Person
from tests.loopback.server import Failure
from tests.loopback.table import Table
from tests.loopback.waiting import until
from tests.process.support import on_one_loop

pytestmark = on_one_loop


async def ask(bot, count):
    """The players, the request's message and the id of its **Rolar**."""
    gm = Table.at(bot).gm
    players = [Person(bot.discord, gm.channel, f"P{n}") for n in range(count)]
    for player in players:
        await player.slash("ficha criar", nome=player.name)
    await gm.slash("pedir")
    message = gm.sees()[-1]
    return players, message, message["components"][0]["components"][0]["custom_id"]


def rolled(message):
    return message["embeds"][0]["description"].count("→")


async def test_simultaneous_taps_each_count_once(launch):
    bot = await launch()
    players, message, roll = await ask(bot, 12)
    taps = [asyncio.create_task(player.press(roll, message)) for player in players * 2]
    await until(lambda: rolled(message) == 12)
    await until(lambda: all(exchange.acknowledged for exchange in bot.discord.exchanges.values()))
    for tap in taps:
        tap.cancel()
    assert rolled(message) == 12 and not message["components"] and not bot.discord.faults


async def test_a_lost_update_is_made_through_the_channel_or_at_the_next_tap(launch):
    bot = await launch()
    (ana, bia), message, roll = await ask(bot, 2)
    bot.discord.failures += [Failure("POST", "/callback", 500), Failure("PATCH", "/channels", 400)]
    assert "Ficou salvo" in (await ana.press(roll, message)).text and rolled(message) == 0
    for _try in range(20):
        await asyncio.sleep(DOUBLE_CLICK_SECONDS)
        if "dois toques" not in (again := await ana.press(roll, message)).text:
            break
    assert "já rolou" in again.text and rolled(message) == 1

    bot.discord.failures.append(Failure("POST", "/callback", 500))
    tap = asyncio.create_task(bia.press(roll, message))
    await until(lambda: rolled(message) == 2)
    tap.cancel()


async def test_a_slow_or_late_update_never_lands_on_a_newer_one():
    updates, shown = revisions.Updates(), []

    async def update(revision, seconds=0.0):
        async with updates.in_order(Reply(revision=revision)) as newest:
            await asyncio.sleep(seconds)
            shown.extend([newest.revision] if newest else [])

    await asyncio.gather(update(2, 0.01), update(3), update(5))
    await update(4)
    assert shown == [2, 5]

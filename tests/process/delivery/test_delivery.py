"""Late answers, server errors, rate limits and closed channels: each message arrives, and arrives once."""

import time

import pytest
import pytest_asyncio

from tests.loopback.exchange import EPHEMERAL
from tests.loopback.process import BotProcess
from tests.loopback.server import Failure
from tests.loopback.table import Table
from tests.loopback.waiting import until
from tests.process.delivery.test_discord import board_of, expire_tokens, is_tidy
from tests.process.support import locked, on_one_loop

pytestmark = on_one_loop

TWIN = "another copy of the bot"
UNCONFIRMED = "não confirmou"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    url = f"sqlite:///{folder / 'peleja.db'}"
    async with BotProcess(folder, "tests.process.impatient", DATABASE_URL=url) as process:
        yield await process.start()


@pytest_asyncio.fixture(loop_scope="module")
async def table(bot, table):
    """A fight with no edit pending. Afterwards, every failure must have been met."""
    await until(lambda: is_tidy(table))
    yield table
    unmet, bot.discord.failures = bot.discord.failures, []
    bot.discord.channels_open, bot.discord.archived, bot.discord.follow_ups_from = True, False, 0
    assert not unmet and TWIN not in bot.log


def count(person, text):
    return sum(text in str(message) for message in person.sees())


def broken_replies(bot, table):
    return [message for message in bot.discord.messages.broken_replies() if message in table.ana.sees()]


def channel_requests(bot, table):
    return [request for request in bot.discord.requests if f"/channels/{table.gm.channel.id}" in request[1]]


async def hurt_ana(table, hp_left=5):
    """Returns once the older board is gone, which comes after all that is done to deliver the answer."""
    exchange = await table.gm.send("dano", alvo="Ana", pontos=1)
    await until(lambda: f"{hp_left}/6" in board_of(table) and is_tidy(table))
    return exchange


async def hurt_ana_late(bot, table):
    async with locked(bot):
        exchange = await table.gm.send("dano", alvo="Ana", pontos=1)
        await until(lambda: exchange.acknowledged)
    await until(lambda: "5/6" in board_of(table) and is_tidy(table))
    return exchange


@pytest.mark.parametrize("earlier_token", [True, False])
async def test_a_late_public_answer_is_posted_apart_and_its_placeholder_deleted(bot, table, earlier_token):
    if not earlier_token:
        expire_tokens(bot)
    exchange = await hurt_ana_late(bot, table)
    assert methods_of(bot, exchange) == ["PATCH", "DELETE"] and table.gm.sees()[-1] == table.ana.sees()[-1]
    assert count(table.ana, "sofre 1") == 1 and not broken_replies(bot, table)


async def test_a_late_public_answer_that_must_follow_up_keeps_the_message_that_it_replies_to(
    launch, tmp_path
):
    bot = await launch(DATABASE_URL=f"sqlite:///{tmp_path / 'peleja.db'}")
    table = await Table.at(bot).fight()
    expire_tokens(bot)
    bot.discord.channels_open = False
    async with locked(bot):
        exchange = await table.gm.send("dano", alvo="Ana", pontos=1)
        await until(lambda: exchange.acknowledged)
    await until(lambda: count(table.ana, "sofre 1"))
    await bot.stop()
    assert methods_of(bot, exchange)[:2] == ["PATCH", "POST"] and exchange.original in table.gm.sees()


async def test_a_burst_of_late_answers_in_one_channel_is_all_posted(bot, table):
    async with locked(bot):
        strikes = [await table.strike() for _ in range(12)]
        await until(lambda: all(strike.acknowledged for strike in strikes))
    await until(lambda: count(table.ana, "sofre 1") == 12 and is_tidy(table))
    assert not broken_replies(bot, table)


async def test_the_private_part_of_a_late_answer_does_not_follow_a_deletion(bot, table):
    async with locked(bot):
        exchange = await table.gm.send("inimigo adicionar", nome="Zumbi")
        await until(lambda: exchange.acknowledged)
    await until(lambda: "POST" in methods_of(bot, exchange) and is_tidy(table))
    assert "DELETE" not in methods_of(bot, exchange) and not broken_replies(bot, table)


async def open_fight_late(bot, gm, **options):
    async with locked(bot):
        exchange = await gm.send("combate iniciar", **options)
        await until(lambda: exchange.acknowledged)
    return exchange


def methods_of(bot, exchange):
    hook = f"/webhooks/{exchange.payload['application_id']}/{exchange.payload['token']}"
    return [method for method, path in bot.discord.requests if hook in path]


async def test_a_fight_that_opens_late_takes_one_edit_of_a_public_deferral(bot):
    table = Table.at(bot)
    exchange = await open_fight_late(bot, table.gm, inimigos="2 goblins")
    await until(lambda: count(table.ana, "Goblin"))
    assert exchange.public and methods_of(bot, exchange) == ["PATCH"]

    await table.ana.slash("iniciativa")
    await until(lambda: is_tidy(table))


async def test_a_late_refusal_to_open_a_fight_is_private_and_leaves_nothing_public(bot, table):
    before = table.ana.sees()
    exchange = await open_fight_late(bot, table.gm)
    await until(lambda: count(table.gm, "já tem") and table.ana.sees() == before)
    assert methods_of(bot, exchange)[:3] == ["PATCH", "POST", "DELETE"]


async def test_a_late_encounter_is_deferred_privately_since_its_name_is_secret(bot):
    table = Table.at(bot)
    async with locked(bot):
        exchange = await table.admin.send("combate iniciar", encontro="Emboscada")
        await until(lambda: exchange.acknowledged)
        assert exchange.placeholder["flags"] & EPHEMERAL
    await until(lambda: exchange.private)


@pytest.mark.parametrize("method", ["PATCH", "POST", "DELETE"])
async def test_a_late_answer_is_seen_once_whichever_of_its_requests_is_refused(bot, table, method):
    bot.discord.failures = [Failure(method, "/webhooks/" if method == "POST" else "@original", 404)]
    await hurt_ana_late(bot, table)
    assert count(table.ana, "sofre 1") == 1


@pytest.mark.parametrize("served", [True, False])
@pytest.mark.parametrize("late", [True, False])
async def test_a_callback_is_repeated_after_a_5xx_only_if_discord_did_not_take_it(bot, table, served, late):
    bot.discord.failures = [Failure("POST", "/callback", 502, served)]
    exchange = await (hurt_ana_late(bot, table) if late else hurt_ana(table))
    assert exchange.callbacks == 1 and count(table.ana, "sofre 1") == 1


def announcements(table):
    return sum("Chega" in str(message) and "Ogro" in str(message) for message in table.ana.sees())


@pytest.mark.parametrize(("route", "status"), [("/webhooks/", 500), ("/webhooks/", 503), ("/channels/", 503)])
async def test_a_post_that_cannot_be_repeated_safely_is_not_and_the_caller_is_told(bot, table, route, status):
    if route == "/channels/":
        expire_tokens(bot)
    bot.discord.failures = [Failure("POST", route, status, served=True)]
    await table.gm.slash("inimigo adicionar", nome="Ogro", pv=37)
    await until(lambda: count(table.gm, UNCONFIRMED) or announcements(table) > 1)
    assert announcements(table) == 1


@pytest.mark.parametrize("served", [True, False])
async def test_a_channel_message_is_repeated_after_a_502_and_shows_once(bot, table, served):
    expire_tokens(bot)
    bot.discord.failures = [Failure("POST", "/channels/", 502, served)]
    await table.gm.slash("inimigo adicionar", nome="Ogro", pv=37)
    await until(lambda: announcements(table) and is_tidy(table))
    assert announcements(table) == 1 and not count(table.gm, UNCONFIRMED)


async def test_moves_go_through_the_channel_while_follow_ups_are_used_up(bot, table):
    bot.discord.follow_ups_from, refused = time.monotonic() + 600, bot.discord.statuses[429]
    for arrivals in (1, 2):
        await table.gm.slash("inimigo adicionar", nome="Ogro", pv=37)
        await until(lambda n=arrivals: announcements(table) == n and is_tidy(table))
    assert bot.discord.statuses[429] == refused + 1


async def test_a_move_waits_for_follow_ups_if_the_channel_is_closed_too(bot, table):
    bot.discord.follow_ups_from, bot.discord.channels_open = time.monotonic() + 5, False
    await table.gm.slash("inimigo adicionar", nome="Ogro", pv=37)
    await until(lambda: announcements(table) and is_tidy(table))
    assert announcements(table) == 1 and not broken_replies(bot, table)


async def test_a_private_follow_up_waits_until_there_are_follow_ups_again(bot):
    gm = Table.at(bot).gm
    bot.discord.follow_ups_from = time.monotonic() + 4
    await gm.slash("combate iniciar", inimigos="1 zumbi")
    await until(lambda: gm.sees()[-1]["flags"] & EPHEMERAL)
    assert "Zumbi" in str(gm.sees()[-1]) and "A follow-up is delayed" in bot.log


async def test_a_late_private_answer_follows_up_if_its_placeholder_cannot_be_edited(bot, table):
    bot.discord.failures = [Failure("PATCH", "@original", 404)]
    async with locked(bot):
        exchange = await table.ana.send("dano", alvo="Ninguém", pontos=1)
        await until(lambda: exchange.acknowledged)
    await until(lambda: exchange.private)
    assert UNCONFIRMED not in exchange.text


async def test_a_late_refusal_never_fills_a_public_placeholder(bot, table):
    bot.discord.failures = [Failure("PATCH", "@original", 404)]
    exchange = await open_fight_late(bot, table.gm)
    await until(exchange.answered.is_set)
    assert not count(table.ana, "já tem")


async def test_a_global_rate_limit_longer_than_the_timeout_blocks_nothing_afterwards(bot, table):
    expire_tokens(bot)
    bot.discord.global_limit, refused = 4, bot.discord.statuses[429]
    for hp_left in (5, 4):
        await hurt_ana(table, hp_left)
    assert bot.discord.statuses[429] == refused + 1


@pytest.mark.parametrize("by_token", [True, False])
async def test_an_archived_thread_is_reopened_by_a_live_message_and_is_no_lack_of_permission(
    bot, table, by_token
):
    if not by_token:
        expire_tokens(bot)
    bot.discord.archived = True
    await table.gm.slash("inimigo adicionar", nome="Ogro", pv=37)
    await until(lambda: "Ogro" in board_of(table) and is_tidy(table))
    assert not bot.discord.archived and not count(table.gm, "permiss")


async def test_a_403_bars_the_channel_so_that_it_is_asked_only_once(bot, table):
    bot.discord.channels_open = False
    for _ in range(3):
        expire_tokens(bot)
        await table.gm.slash("dano", alvo="Ana", pontos=1)
        await until(lambda: count(table.gm, "permiss"))
    # Edits are made in order, so once the last board but one is gone, the earlier ones have been tried.
    older = (await table.gm.slash("dano", alvo="Ana", pontos=1)).messages[0]
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await until(lambda: not older["components"])
    assert len(channel_requests(bot, table)) == 1 and count(table.gm, "permiss") == 1

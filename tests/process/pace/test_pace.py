"""Reminders and deadlines. Time is moved by making their rows due, and the bot is restarted to find them."""

import asyncio
import json
import signal
import time
from dataclasses import replace

from tests.loopback.messages import snowflake
from tests.loopback.server import Failure
from tests.loopback.table import Table
from tests.loopback.waiting import until
from tests.process.support import on_one_loop, query

pytestmark = on_one_loop


def calls(table, person):
    return [m["content"] for m in table.ana.sees() if f"<@{person.id}>, sua vez" in m["content"]]


async def paced(bot, **pace):
    """Ana is up."""
    table = Table.at(bot)
    await table.admin.slash("campanha regras", testes_de_morte=True)
    assert (await table.admin.slash("campanha ritmo", **pace)).public
    await table.gm.slash("combate iniciar", inimigos="ogro")

    await table.ana.slash("iniciativa")
    await table.gm.slash("combate editar", quem="Ana", ordem="antes")
    await table.gm.slash("proximo")
    return table


async def log_of(table):
    log = json.loads(await table.admin.download("combate exportar", formato="json"))["log"]
    return [[event["kind"] for event in step["events"]] for step in log]


def shorten_new_deadlines(database, seconds):
    """Make each deadline that is set from now on come due after this many seconds."""
    soon = f"UPDATE timers SET due = strftime('%s') + {seconds} WHERE rowid = new.rowid"
    query(
        database, f"CREATE TRIGGER soon AFTER INSERT ON timers WHEN new.kind = 'deadline' BEGIN {soon}; END"
    )


async def test_whoever_is_up_is_reminded_once_and_a_players_turn_is_passed(launch):
    table = await paced(await launch(), lembrete="5s", prazo="6s")
    assert ":R>" in calls(table, table.ana)[0]
    await until(lambda: calls(table, table.gm))
    assert len(calls(table, table.ana)) == 2 and (await log_of(table))[-1] == ["timed_out", "turn_ended"]
    assert "Vez de **Ana**" in (await table.gm.slash("desfazer")).text


async def test_a_reminder_arrives_once_after_a_502_whether_or_not_discord_had_posted_it(launch):
    bot = await launch()
    tables = {served: await paced(bot, lembrete="5s") for served in (True, False)}
    for served, table in tables.items():
        bot.discord.failures.append(Failure("POST", f"/channels/{table.gm.channel.id}/messages", 502, served))
    await until(lambda: not bot.discord.failures)
    await bot.stop()
    assert [len(calls(table, table.ana)) for table in tables.values()] == [2, 2]


async def test_a_reminder_uses_a_token_in_a_closed_channel_and_stays_due_until_confirmed(launch, tmp_path):
    bot = await launch()
    bot.discord.channels_open = False
    table = await paced(bot, lembrete="5s")
    bot.discord.failures.append(Failure("POST", "/webhooks/", 502))
    await until(lambda: "A timer's message was not delivered" in bot.log)
    query(tmp_path / "data/peleja.db", "UPDATE timers SET due = 0")
    # A change of pace anywhere makes the clock look at the timers again.
    await paced(bot, lembrete="5s")
    await until(lambda: len(calls(table, table.ana)) == 2)


async def test_after_a_crash_and_a_long_outage_two_processes_restart_and_fire_each_deadline_once(
    launch, program, tmp_path
):
    bot, database = await launch(), tmp_path / "data" / "peleja.db"
    waiting, dying, gms = [await paced(bot, lembrete="1h", prazo="2h") for _ in range(3)]
    await dying.gm.slash("dano", alvo="Ana", pontos=6)
    await gms.gm.slash("proximo")
    # A step whose message is not yet recorded would be posted again at start-up, with its call.
    newest = [(int(table.ana.sees()[-1]["id"]),) for table in (waiting, dying, gms)]
    await until(lambda: query(database, "SELECT panel_id FROM fights ORDER BY id") == newest)
    await bot.stop(signal.SIGKILL)
    query(database, "UPDATE timers SET due = due - 100000")
    shorten_new_deadlines(database, 3)

    second = await program()
    second.discord.messages = bot.discord.messages
    await asyncio.gather(bot.start(), second.start())
    await until(
        lambda: calls(waiting, waiting.gm) and calls(dying, dying.gm) and "⏰" in str(calls(gms, gms.gm))
    )
    await until(lambda: not query(database, "SELECT * FROM timers WHERE kind = 'call'"))

    assert [len(calls(table, table.gm)) for table in (waiting, dying)] == [1, 1]
    assert str(calls(gms, gms.gm)).count("⏰") == 1
    timed = [
        [step[:2] for step in await log_of(table) if "timed_out" in step] for table in (waiting, dying, gms)
    ]
    assert timed == [[["timed_out", "turn_ended"]], [["timed_out", "rolled"]], []]


async def test_a_channel_that_the_bot_cannot_write_to_is_told_so(launch):
    bot = await launch()
    admin = Table.at(bot).admin
    assert "permissão" not in (await admin.slash("campanha ritmo", prazo="2d")).text
    bot.discord.channels_open = False
    assert "Não tenho permissão" in (await admin.slash("campanha ritmo", lembrete="1d")).text


async def test_a_deadline_passes_a_turn_while_every_enemy_is_hidden(launch):
    table = Table.at(await launch())
    await table.admin.slash("campanha ritmo", prazo="5s")
    await table.gm.slash("combate iniciar")
    await table.gm.slash("inimigo adicionar", nome="Ogro", oculto=True)
    await table.ana.slash("iniciativa")
    await table.gm.slash("proximo")
    await until(lambda: len(calls(table, table.ana)) == 2)
    assert (await log_of(table))[-1][0] == "timed_out"


async def test_a_fight_with_no_turn_of_the_gms_stops_after_twenty_deadlines_in_a_row(launch, tmp_path):
    bot, database = await launch(), tmp_path / "data" / "peleja.db"
    table = await paced(bot, prazo="2h")
    await table.gm.slash("combate remover", quem="Ogro")
    await bot.stop()
    query(database, "UPDATE timers SET due = 0 WHERE kind = 'deadline'")
    shorten_new_deadlines(database, 0)

    await bot.start()
    await until(lambda: query(database, "SELECT count(*) FROM timers") == [(0,)])

    assert sum("timed_out" in step for step in await log_of(table)) == 20


async def test_a_new_pace_reaches_the_fights_that_are_already_open(launch):
    table = await paced(await launch(), lembrete="0")
    assert len(calls(table, table.ana)) == 1

    await table.admin.slash("campanha ritmo", lembrete="5s")

    await until(lambda: len(calls(table, table.ana)) == 2)


async def test_an_erasure_on_ones_own_turn_calls_the_next_player_and_starts_their_clock(launch, tmp_path):
    table, database = await paced(await launch(), prazo="2h"), tmp_path / "data" / "peleja.db"
    bia = replace(table.ana, name="Bia", id=snowflake())
    await bia.slash("iniciativa")
    await table.gm.slash("combate editar", quem="Bia", ordem="antes")
    query(database, "UPDATE timers SET due = due - 3600")
    assert not calls(table, bia)

    asked = (await table.ana.slash("esquecer eu")).messages[0]
    await table.ana.press(asked["components"][0]["components"][0]["custom_id"], asked)

    await until(lambda: calls(table, bia))
    [(due,)] = query(database, "SELECT due FROM timers WHERE kind = 'deadline'")
    assert due > time.time() + 7000 and f"<t:{int(due)}:R>" in calls(table, bia)[0]

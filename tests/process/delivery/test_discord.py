"""Tokens, replies, outages and rate limits, as Discord has them."""

import asyncio
import json
import re
from dataclasses import replace

from tests.loopback.messages import snowflake
from tests.loopback.people import Channel, Person
from tests.loopback.rates import RateLimits
from tests.loopback.table import Table
from tests.loopback.waiting import until
from tests.process.support import on_one_loop, query

pytestmark = on_one_loop


def boards(table):
    """The messages with a board's heading."""
    return [m for m in table.ana.sees() if re.search(r"### Rodada \d+ ·", str(m["embeds"]))]


def board_of(table):
    return boards(table)[-1]["embeds"][0]["description"]


def is_tidy(table):
    """Whether only the newest message has buttons for the next move."""
    return ["peleja:more" in str(m["components"]) for m in table.ana.sees()].count(True) == 1


def expire_tokens(bot):
    for exchange in bot.discord.exchanges.values():
        exchange.sent_at -= 1000


async def play_two_rounds(table):
    gm, ana = table.gm, table.ana
    await gm.slash("combate iniciar")
    await gm.slash("inimigo adicionar", nome="Alvo", pv=999, dados=1, quantidade=4)
    await ana.tap("Iniciativa")
    await ana.tap("Arco")
    await gm.slash("combate editar", quem="Ana", ordem="antes", pv=99)
    await gm.tap("Próximo")
    for round_ in (1, 2):
        assert f"Rodada {round_}" in board_of(table)
        for label in ("Mais", "Atacar", "Alvo 4", "Desviar"):
            await ana.tap(label)
        await gm.tap("Todas as Ações")
    assert "Rodada 3" in board_of(table)
    await until(lambda: is_tidy(table))


async def test_a_live_table_needs_no_channel_and_sees_no_broken_reply(launch):
    bot = await launch()
    bot.discord.channels_open = False
    await play_two_rounds(Table.at(bot))
    assert bot.discord.channel_requests == 0 and bot.discord.messages.broken_replies() == []


async def test_past_its_token_a_board_is_removed_through_the_channel_or_else_stays(launch):
    bot = await launch()
    table = await Table.at(bot).fight()
    await until(lambda: is_tidy(table))

    expire_tokens(bot)
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await until(lambda: is_tidy(table))
    assert bot.discord.channel_requests == 1 and "5/6" in board_of(table)

    expire_tokens(bot)
    bot.discord.channels_open = False
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await until(lambda: "permissão" in table.gm.sees()[-1]["content"])
    assert len(boards(table)) == 2 and "4/6" in board_of(table)


async def test_an_older_board_is_removed_after_an_outage(launch):
    bot = await launch()
    table = await Table.at(bot).fight()
    await until(lambda: is_tidy(table))
    bot.discord.token_seconds, bot.discord.outage = 0, "/channels/"
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await until(lambda: bot.log.count("not brought up to date") >= 2)
    assert len(boards(table)) == 2
    bot.discord.outage = ""
    await until(lambda: is_tidy(table))
    assert "5/6" in board_of(table)


async def test_a_lost_response_posts_nothing_twice(launch):
    bot = await launch()
    table = await Table.at(bot).fight()
    bot.discord.loses = "/callback"
    await table.gm.slash("dano", alvo="Ana", pontos=1)
    await until(lambda: "5/6" in board_of(table) and is_tidy(table))
    assert sum("sofre 1" in str(message["embeds"]) for message in table.ana.sees()) == 1


async def test_many_tables_without_tokens_stay_under_the_rate_limit(launch):
    bot = await launch()
    tables = await asyncio.gather(*(Table.at(bot).fight() for _ in range(80)))
    await until(lambda: all(map(is_tidy, tables)))
    bot.discord.token_seconds, bot.discord.rates = 0, RateLimits()
    await asyncio.gather(*(table.gm.slash("dano", alvo="Ana", pontos=1) for table in tables))
    await until(lambda: all(map(is_tidy, tables)))
    assert bot.discord.channel_requests >= 80 and bot.discord.statuses[429] == 0


async def test_a_users_own_install_rolls_anywhere_and_offers_the_invite_for_fights(launch):
    bot = await launch()
    await until(lambda: bot.discord.commands)
    guest = Person(bot.discord, Channel(), "Ana", guest=True)
    assert (await guest.slash("rolar", expressao="d6")).public and (await guest.slash("teste")).public
    refusal = await guest.slash("combate iniciar")
    assert refusal.private and "discord.com/oauth2/authorize" in refusal.text
    assert (await replace(guest, guest=False).slash("combate iniciar")).public
    everywhere = {
        c["name"] for c in bot.discord.commands if c["integration_types"] != [0] or c["contexts"] != [0]
    }
    assert everywhere == {"rolar", "teste", "ajuda"}


async def test_a_gm_role_counts_in_a_server_whose_roles_are_not_cached(launch, tmp_path):
    bot, role = await launch(), snowflake()
    table = Table.at(bot)
    await table.admin.slash("arma criar", nome="Montante", grupo="pesada")
    masters = json.dumps({"roles": [int(role)]})
    query(tmp_path / "data/peleja.db", f"UPDATE campaigns SET masters = '{masters}'")
    assert (await table.ana.slash("combate iniciar")).private
    assert (await replace(table.gm, roles=(role,)).slash("combate iniciar")).public

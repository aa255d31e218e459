import re
import socket

import discord
import pytest

from tests.loopback.messages import APP_ID
from tests.loopback.waiting import until
from tests.postgres import free_port
from tests.process.support import on_one_loop

pytestmark = on_one_loop

AUTHENTICATION_FAILED = 4004


@pytest.mark.parametrize(("token", "logins"), [("", 0), ("wrong.token.value", 1), ("“pasted”", 0)])
async def test_without_a_good_token_it_says_how_to_get_one_and_exits(program, token, logins):
    bot = await program(DISCORD_TOKEN=token)

    assert await bot.run() == 1
    assert "DISCORD_TOKEN" in bot.log and "Reset Token" in bot.log
    assert bot.discord.logins == logins


async def test_it_prints_an_invite_link_with_the_least_permissions(launch):
    bot = await launch()
    await until(lambda: "oauth2/authorize" in bot.log)

    link = re.search(r"client_id=(\d+)&scope=bot\+applications.commands&permissions=(\d+)", bot.log)

    assert link[1] == APP_ID
    assert {name for name, given in discord.Permissions(int(link[2])) if given} == {
        "read_messages", "send_messages", "send_messages_in_threads", "embed_links", "attach_files",
    }  # fmt: skip


async def test_a_token_reset_while_it_runs_ends_it_with_the_same_advice(launch):
    bot = await launch()

    await bot.discord.gateway.hang_up(AUTHENTICATION_FAILED)

    assert await bot.wait() == 1
    assert "DISCORD_TOKEN" in bot.log


async def test_a_bad_setting_in_the_env_file_is_named_in_the_hosts_language(program, tmp_path):
    (tmp_path / ".env").write_text("SHARD_COUNT=2\nSHARD_IDS=2\n")
    bot = await program(LANG="pt_BR.UTF-8")

    assert await bot.run() == 1
    assert "O valor de SHARD_IDS não é válido" in bot.log


async def test_a_database_out_of_reach_costs_no_login_and_shows_no_password(program):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        bot = await program(
            DATABASE_URL=f"postgres://peleja:hunter2@127.0.0.1:{deaf.getsockname()[1]}/peleja"
        )

        assert await bot.run() == 1

    assert "DATABASE_URL" in bot.log and "hunter2" not in bot.log
    assert bot.discord.logins == 0


async def test_a_health_port_in_use_is_named(program):
    with socket.create_server(("127.0.0.1", port := free_port())):
        bot = await program(HEALTH_PORT=str(port))

        assert await bot.run() == 1

    assert "HEALTH_PORT" in bot.log
    assert bot.discord.logins == 0

import re
import socket

import discord
import pytest

from tests import postgres
from tests.loopback.messages import APP_ID
from tests.loopback.table import Table
from tests.loopback.waiting import until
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


async def test_an_emoji_is_escaped_in_output_that_cannot_encode_it(launch):
    bot = await launch(PYTHONIOENCODING="cp1252")
    await bot.stop()

    assert await bot.run("backup", "🎲.db") == 0
    assert r"Backup written to \U0001f3b2.db" in bot.log


async def test_a_health_port_in_use_is_named(program):
    with socket.create_server(("127.0.0.1", port := postgres.free_port())):
        bot = await program(HEALTH_PORT=str(port))

        assert await bot.run() == 1

    assert "HEALTH_PORT" in bot.log
    assert bot.discord.logins == 0


async def test_commands_are_registered_through_an_outage_and_only_when_they_changed(program):
    bot = await program()
    bot.discord.outage = "/commands"
    await bot.start()
    assert (await Table.at(bot).ana.slash("rolar", expressao="d6")).public
    bot.discord.outage = ""
    await until(lambda: bot.discord.registrations and len(bot.discord.emojis) == 8)

    for registrations in (1, 2):
        await bot.stop()
        await bot.start()
        await until(lambda: _links_commands(bot))
        assert (bot.discord.registrations, len(bot.discord.emojis)) == (registrations, 8)
        bot.discord.commands[0]["description"] = "Outra"


async def _links_commands(bot):
    return "</combate iniciar:" in (await Table.at(bot).ana.slash("focar")).text


async def test_it_says_what_is_wrong_with_its_application_and_notices_another_copy(program):
    bot = await program()
    only_commands = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    bot.discord.application = {
        "interactions_endpoint_url": "https://example.com/hook",
        "integration_types_config": {"0": only_commands},
    }
    await bot.start()
    await until(
        lambda: "Interactions Endpoint URL" in bot.log and "no bot user" in bot.log and bot.discord.commands
    )
    assert {tuple(command["integration_types"]) for command in bot.discord.commands} == {(0,)}

    bot.discord.twin = True
    await Table.at(bot).ana.send("rolar", expressao="d6")
    await until(lambda: "another copy" in bot.log)


async def test_told_to_hold_on_a_bad_token_it_logs_in_once_and_waits(program):
    bot = await program(DISCORD_TOKEN="wrong.token.value", HOLD_ON_BAD_TOKEN="true")
    await bot.spawn()
    await until(lambda: "I will wait here" in bot.log)

    assert bot.process.returncode is None and await bot.stop() == 0 and bot.discord.logins == 1


async def test_help_links_to_the_privacy_policy(launch):
    bot = await launch(PRIVACY_URL="https://example.com/privacidade")
    assert "(https://example.com/privacidade)" in (await Table.at(bot).ana.slash("ajuda")).text


async def test_a_table_that_only_fights_loads_no_library_that_it_does_not_use(launch):
    bot = await launch(PYTHONPROFILEIMPORTTIME="1")
    table = await Table.at(bot).fight()
    await table.gm.slash("atacar", alvo="Alvo 1", quem="Ana", livre=True)
    await until(lambda: len(bot.discord.emojis) == 8)

    loaded = set(re.findall(r"\| +([\w.]+)$", bot.log, re.MULTILINE))
    large = {
        "alembic",
        "openpyxl",
        "asyncpg",
        "PIL",
        "chardet",
        "pyvips",
        "snowballstemmer",
        "lark",
        "truststore",
        "sqlalchemy.dialects.postgresql",
    }
    assert "discord" in loaded and loaded & large == set()

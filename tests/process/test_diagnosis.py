"""`/diagnostico`: each check passes on a sound set-up, and fails alone when its own fault is caused."""

import asyncio
import os
import re
import time
from dataclasses import replace
from pathlib import Path

import discord
import pytest
import pytest_asyncio

from bot.hosting.application import EMOJIS
from tests.loopback.messages import parts_of, snowflake
from tests.loopback.people import Channel, Person
from tests.loopback.process import BotProcess
from tests.loopback.relay import Relay
from tests.loopback.server import TOKEN, Failure
from tests.loopback.waiting import until
from tests.process.support import locked, on_one_loop, query

pytestmark = on_one_loop

CHECKS = 8
BREAKS_WORKERS = "import os, sys\nif sys.flags.safe_path and os.path.exists('no-workers'):\n    os._exit(1)\n"
"""A `sitecustomize` module that ends each worker, known by its `-P`, while the file `no-workers` exists."""


async def registered(bot):
    await until(lambda: bot.discord.commands and len(bot.discord.emojis) == len(EMOJIS))
    return bot


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    (folder / "sitecustomize.py").write_text(BREAKS_WORKERS)
    paths = os.pathsep.join([str(Path(__file__).parents[2]), str(folder)])
    async with BotProcess(folder, DATABASE_URL=f"sqlite:///{folder}/peleja.db", PYTHONPATH=paths) as process:
        yield await registered(await process.start())


@pytest.fixture
def admin(bot):
    """The manager of a new server. Afterwards, every failure must have been met."""
    yield Person(bot.discord, Channel(), "Admin", admin=True)
    unmet, bot.discord.failures = bot.discord.failures, []
    assert not unmet and not bot.discord.faults and "Traceback" not in bot.log


@pytest.fixture
def no_workers(bot):
    (switch := bot.folder / "no-workers").touch()
    yield
    switch.unlink()


async def diagnose(admin):
    """Run the command, and return the message of its report."""
    exchange = await admin.slash("diagnostico")
    await until(lambda: "Peleja" in exchange.text)
    assert exchange.private
    return exchange.original


def failures_in(report):
    """The text of each failed check, by its subject. Every check must have its line."""
    lines = re.findall(r"^([✅❌]) \*\*(.+?):\*\* (.+)", report["content"], re.MULTILINE)
    assert len(lines) == CHECKS, report["content"]
    return {subject: text for mark, subject, text in lines if mark == "❌"}


async def only_failure(admin, subject):
    failures = failures_in(await diagnose(admin))
    assert list(failures) == [subject]
    return failures[subject]


def public(person):
    return replace(person, id=snowflake()).sees()


async def test_a_sound_set_up_passes_leaves_only_the_report_and_stores_nothing(bot, admin):
    def rows():
        tables = query(bot.folder / "peleja.db", "SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name: query(bot.folder / "peleja.db", f"SELECT * FROM {name}") for (name,) in tables}

    before, report = rows(), await diagnose(admin)

    assert not failures_in(report) and admin.sees() == [report] and rows() == before
    versions = report["content"].splitlines()[-1]
    assert re.search(r"Peleja \d.*Python 3.*discord\.py 2.*SQLite 3", versions)
    assert TOKEN not in report["content"] and str(bot.folder) not in report["content"]


async def test_only_managers_see_it_run_it_or_use_its_buttons(bot, admin):
    [command] = [each for each in bot.discord.commands if each["name"] == "diagnostico"]
    assert int(command["default_member_permissions"]) == discord.Permissions(manage_guild=True).value
    player, report = replace(admin, admin=False), await diagnose(admin)
    refusals = [await player.slash("diagnostico")]
    refusals += [await player.press(part["custom_id"], report) for part in parts_of(report)]
    assert all(refusal.private and "Gerenciar servidor" in refusal.text for refusal in refusals)


async def test_a_server_runs_one_check_at_a_time(bot, admin):
    async with locked(bot):
        first = await admin.send("diagnostico")
        await until(lambda: first.acknowledged)
        assert "em andamento" in (await admin.slash("diagnostico")).text
    await until(lambda: "Peleja" in first.text)


async def test_a_missing_permission_is_named(admin):
    denied = discord.Permissions(attach_files=True, embed_links=True).value
    text = await only_failure(replace(admin, channel=Channel(denied=denied)), "Permissões")
    assert "Inserir links, Anexar arquivos" in text


async def test_a_closed_channel_fails_and_passes_as_soon_as_it_is_opened(bot, admin, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(bot.discord, "channels_open", False)
        text = await only_failure(admin, "Canal")
    assert "50001" in text and "discord.com/oauth2/authorize" in text
    assert not failures_in(await diagnose(admin))


@pytest.mark.parametrize(
    ("failure", "subject", "said"),
    [
        (Failure("POST", "/channels/", 400, code=200000), "Canal", r"enviar \(200000\).*AutoMod"),
        (Failure("PATCH", "/channels/", 403, code=50013), "Canal", r"editar \(50013\).*admin"),
        (Failure("DELETE", "/channels/", 503), "Canal", r"apagar.*\(503\).*rede"),
        (Failure("POST", "/webhooks/", 502), "Respostas", r"enviar \(502\).*rede"),
        (Failure("PATCH", "/webhooks/", 404, skip=1), "Respostas", r"editar \(404\).*hospeda"),
        (Failure("DELETE", "/webhooks/", 404), "Respostas", r"apagar.*\(404\)"),
        (Failure("POST", "/webhooks/", 400, code=50035, skip=1), "Imagens", r"enviar \(50035\).*atualizá-lo"),
        (Failure("DELETE", "/webhooks/", 404, skip=1), "Imagens", r"apagar.*\(404\)"),
        (Failure("GET", "/commands", 503), "Comandos", r"consultar \(503\)"),
        (Failure("GET", "/emojis", 503), "Emojis dos dados", r"consultar \(503\)"),
    ],
)
async def test_a_refused_request_fails_its_own_check(bot, admin, failure, subject, said):
    bot.discord.failures = [replace(failure)]
    assert re.search(said, await only_failure(admin, subject))
    assert len(admin.sees()) == 1 + (failure.method == "DELETE")


async def test_the_report_arrives_even_if_its_placeholder_cannot_be_edited(bot, admin):
    bot.discord.failures = [Failure("PATCH", "@original", 404) for _ in range(2)]
    assert list(failures_in(await diagnose(admin))) == ["Respostas", "Imagens"]


async def test_used_up_follow_ups_say_when_to_try_again(bot, admin, monkeypatch):
    monkeypatch.setattr(bot.discord, "follow_ups_from", time.monotonic() + 600)
    assert re.search(r"em \d{3} s", failures_in(await diagnose(admin))["Respostas"])


async def test_a_slow_upload_fails_with_its_time(bot, admin, monkeypatch):
    monkeypatch.setattr(bot.discord, "upload_seconds", 2)
    assert re.search(r"kB em [\d.]{5,} ms.*conexão", await only_failure(admin, "Imagens"))


@pytest.mark.parametrize(
    "change", [{"name": "antigo"}, {"description": "Outra"}, {"default_member_permissions": "8"}]
)
async def test_a_command_that_discord_has_in_another_form_is_named(bot, admin, monkeypatch, change):
    changed = [each | change if each["name"] == "rolar" else each for each in bot.discord.commands]
    monkeypatch.setattr(bot.discord, "commands", changed)
    assert re.search("`rolar`.*reiniciá-lo", await only_failure(admin, "Comandos"))


@pytest.mark.parametrize("uploaded_again", [True, False])
async def test_a_deleted_emoji_is_named(bot, admin, monkeypatch, uploaded_again):
    first, *others = bot.discord.emojis
    monkeypatch.setattr(bot.discord, "emojis", others + [first | {"id": snowflake()}] * uploaded_again)
    assert f"`{first['name']}`" in await only_failure(admin, "Emojis dos dados")


async def test_a_locked_database_fails(bot, admin):
    async with locked(bot):
        assert "travado" in await only_failure(admin, "Banco")


async def test_a_worker_that_cannot_run_fails(admin, no_workers):
    assert "memória" in await only_failure(admin, "Processo auxiliar")


async def test_a_distant_or_lost_postgres_fails_without_its_address(launch, spare_postgres_url):
    async with Relay(spare_postgres_url) as relay:
        bot = await registered(await launch(DATABASE_URL=relay.url))
        admin = Person(bot.discord, Channel(), "Admin", admin=True)
        report = await diagnose(admin)
        assert not failures_in(report) and re.search(r"PostgreSQL \d", report["content"])
        relay.delay = 0.11
        assert "perto do bot" in await only_failure(admin, "Banco")
    report = await diagnose(admin)
    assert list(failures_in(report)) == ["Banco"] and "127.0.0.1" not in report["content"]


async def test_the_report_is_whole_when_everything_fails(bot, admin, monkeypatch, no_workers):
    for name, value in {"channels_open": False, "commands": [], "emojis": []}.items():
        monkeypatch.setattr(bot.discord, name, value)
    bot.discord.failures = [Failure("POST", "/webhooks/", 403, code=50013) for _ in range(2)]
    async with locked(bot):
        report = await diagnose(replace(admin, channel=Channel(denied=discord.Permissions.all().value)))
    assert len(failures_in(report)) == CHECKS and "SQLite" in report["content"].splitlines()[-1]


async def test_the_form_and_the_menus_report_what_they_sent(admin):
    opened = await admin.choose(await diagnose(admin), "Formulário")
    fields = parts_of(opened.form)
    assert {field.get("style") for field in fields} == {1, 2, None}
    assert {(f["min_values"], f["max_values"]) for f in fields if "options" in f} == {(1, 1), (0, 3)}

    echo = await admin.submit(opened, several=["1d6", "3d6"], paragraph="*olá*")
    assert echo.private and all(text in echo.text for text in ("Peleja", "2d6", "1d6, 3d6", r"\*olá\*"))
    assert (await admin.choose(echo.messages[0], "Formulário")).form
    assert "recebi 3d6" in (await admin.choose(echo.messages[0], "3d6")).text


@pytest.mark.parametrize(("label", "pings"), [("Demora", False), ("Menção", True)])
async def test_a_public_sample_is_posted_and_deleted(bot, admin, label, pings):
    pressing = asyncio.create_task(admin.choose(await diagnose(admin), label))
    await until(lambda: public(admin))
    [sample] = public(admin)
    assert sample["allowed_mentions"].get("users", []) == [int(admin.id)] * pings
    assert bool(sample["flags"] & discord.MessageFlags(silent=True).value) is not pings
    assert not bot.discord.messages.broken_replies()
    verdict = await pressing
    assert verdict.private and verdict.text.startswith("✅") and not public(admin)


async def test_a_public_sample_that_cannot_be_posted_says_how_to_mend_it(bot, admin, monkeypatch):
    report = await diagnose(admin)
    monkeypatch.setattr(bot.discord, "channels_open", False)
    verdict = await admin.choose(report, "Demora")
    assert verdict.private and verdict.text.startswith("❌") and "admin" in verdict.text

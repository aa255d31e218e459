"""`peleja demo` as a process, played in Chromium."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import webbrowser
from pathlib import Path

import psutil
import pytest
from playwright.async_api import async_playwright, expect

from bot import cli, demo
from bot.demo import ambush, timers
from bot.demo.table import open_table
from bot.interactions import guards
from docs.scripts.camera import launch
from tests.benchmarks import heights

PELEJA = Path(sys.executable).with_name("peleja")
PATIENCE_MS = 60_000


class Loaded:
    def __init__(self, face):
        self.face = face

    def roll(self, sides):
        return self.face


class Demo:
    """Its working and temporary folders are both `home`, and its settings would stop the real bot."""

    def __init__(self, home):
        self.home = home
        (home / ".env").write_text("SHARD_COUNT=many\n")
        settings = {"TMPDIR": str(home), "DATABASE_URL": "sqlite:///real.db", "LC_ALL": "C.UTF-8"}
        # As on Windows, the system has no time zone database.
        settings["PYTHONTZPATH"] = ""
        self.process = psutil.Popen(
            [PELEJA, "demo", "--no-browser"],
            cwd=home,
            env={name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"} | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def address(self):
        found = re.search(r"http://127\.0\.0\.1:\d+/\S+", self.process.stdout.readline())
        assert found, self.process.stderr.read()
        return found[0]

    def assert_leaves_nothing(self, stop):
        assert list(self.home.glob("*/peleja.db"))
        workers = self.process.children(recursive=True)
        stop()
        _output, errors = self.process.communicate(timeout=60)
        assert (self.process.returncode, errors) == (0, "")
        assert [path.name for path in self.home.iterdir()] == [".env"]
        assert not psutil.wait_procs(workers, timeout=60)[1]


@pytest.fixture
def running(tmp_path):
    started = Demo(tmp_path)
    yield started
    if started.process.poll() is None:
        os.killpg(started.process.pid, signal.SIGKILL)
        started.process.communicate()


@pytest.fixture
async def page():
    if shutil.which("chromium") is None:
        pytest.skip("no chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright, await launch(playwright) as browser:
        opened = await browser.new_page(viewport={"width": 390, "height": 844})
        opened.set_default_timeout(PATIENCE_MS)
        yield opened


@pytest.fixture
def english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


async def settled(page):
    await page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction")


async def press(message, label):
    await settled(message.page)
    await message.get_by_role("button", name=re.compile(f"^{label}")).click()


async def view_as(page, name):
    await settled(page)
    await page.get_by_label("Viewing as").select_option(label=name)
    await settled(page)


async def test_a_player_and_the_gm_play_in_the_browser(page, running):
    await page.goto(running.address())
    messages = page.locator("#channel-message-list > [data-message-id]")
    reply = messages.last
    await expect(reply).to_contain_text("Vez de Ana")
    await expect(reply).not_to_contain_text("-#")
    await page.wait_for_function("() => document.querySelector('img.embed-image')?.naturalWidth > 0")

    await press(reply, "Focar")
    await expect(reply).to_contain_text("🎯")
    await press(reply, "Goblin 1")
    await expect(reply).to_contain_text("Ana ataca Goblin 1")
    await expect(reply.locator("img[alt*=dado]")).to_have_count(3)
    await expect(reply).to_contain_text("Vez de Beto")
    await expect(messages.filter(has_text="Mais…")).to_have_count(1)

    await view_as(page, "Mestre")
    await press(reply, "Mais…")
    await expect(reply).to_contain_text("8/8")
    await settled(page)
    await page.locator("#channel-composer-input").press_sequentially("/ajuda")
    await page.locator("#send-message").click()
    await expect(reply).to_contain_text("Como jogar")

    running.assert_leaves_nothing(lambda: os.killpg(running.process.pid, signal.SIGINT))


async def test_a_fight_is_played_to_its_end_on_a_phone_with_no_scrolling(page):
    dice, newest = Loaded(6), page.locator("#channel-message-list > [data-message-id]").last
    async with open_table(dice) as table, table.preview() as preview:
        await table.gm.slash(table.channel, "combate iniciar", inimigos="4 goblins")
        await preview.refresh()
        await page.goto(preview.url)
        turns = [
            ("Ana", 6, ["Iniciativa", "Adaga"]),
            ("Beto", 1, ["Iniciativa", "Arco"]),
            ("Mestre", 1, ["Próximo"]),
            ("Ana", 6, ["Focar", "Goblin 1"]),
            ("Mestre", 1, ["Inimigos atacam"]),
            ("Beto", 6, ["Goblin 2", "Mais…", "Cobertura"]),
            ("Ana", 6, ["Goblin 3", "Goblin 4"]),
            ("Mestre", 6, ["Encerrar", "Novo combate"]),
        ]
        for name, dice.face, labels in turns:
            await view_as(page, name)
            for label in labels:
                await settled(page)
                button = newest.get_by_role("button", name=re.compile(f"^{label}"))
                await expect(button).to_be_in_viewport(ratio=0.99)
                box = await button.bounding_box()
                await page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

            await settled(page)
        await expect(newest).to_contain_text("rolam a Iniciativa")
        await expect(page.locator("#channel-message-list")).to_contain_text("Vitória")


async def test_the_live_message_of_four_against_six_fits_a_phone_screen():
    if shutil.which("chromium") is None:
        pytest.skip("no chromium on PATH")
    assert max(await heights.heights(has_map=True)) <= heights.MOST_PIXELS


async def test_a_command_typed_whole_is_run_or_says_how_to_write_it(page):
    newest, composer = (
        page.locator("#channel-message-list > [data-message-id]").last,
        "#channel-composer-input",
    )
    async with open_table(Loaded(6)) as table:
        await ambush.stage(table)
        async with table.preview() as preview:
            await page.goto(preview.url)
            for typed, answer in (
                ("/atacar alvo:Goblin 1 descricao:ao sol: de cima", "ao sol: de cima"),
                ("/rolar expressao:2d6+30 secreto:True", "42"),
                ("/atacar Ogro", "nome:valor"),
                ("/dano alvo:Ogro pontos:muitos", "pontos:muitos"),
            ):
                await settled(page)
                await page.locator(composer).fill(typed)
                await page.locator("#send-message").click()
                await expect(newest).to_contain_text(answer)
                await expect(page.locator(composer)).to_have_value("")
            await expect(newest).to_contain_text("não foi executado")
            await expect(page.locator("#channel-message-list")).to_contain_text("Ana ataca Goblin 1")


async def test_a_short_deadline_counts_down_while_the_page_plays_and_then_passes_the_turn(page):
    messages = page.locator("#channel-message-list > [data-message-id]")
    async with open_table(Loaded(1)) as table:
        await ambush.stage(table)
        await table.gm.slash(table.channel, "campanha ritmo", prazo="55s")
        async with table.preview() as preview, timers.shown_on(preview):
            await page.goto(preview.url)
            for label in ("Focar", "Goblin 1"):
                await press(messages.filter(has_text="Mais…").last, label)
            deadline = messages.last.locator("time.discord-timestamp")
            await expect(messages.last).to_contain_text("@Beto")
            await expect(deadline).to_have_text(re.compile(r"em \d+ segundos"))
            await expect(deadline).not_to_have_text(await deadline.inner_text())

            await table.gm.slash(table.channel, "campanha ritmo", prazo="10s")
            await expect(messages.last).to_contain_text("@Mestre")
            await expect(page.locator("#channel-message-list")).not_to_contain_text("Vez de Beto")
            await view_as(page, "Mestre")
            await press(messages.last, "Inimigos atacam")
            await expect(page.locator("#channel-message-list")).to_contain_text("Rodada 2")


def test_sigterm_leaves_nothing(running):
    running.address()
    running.assert_leaves_nothing(running.process.terminate)


@pytest.mark.parametrize("face", [1, 6])
async def test_both_players_can_attack_whatever_their_initiative(face):
    async with open_table(Loaded(face)) as table:
        await ambush.stage(table)
        for player, target in ((table.ana, "Goblin 1"), (table.beto, "Goblin 2")):
            attack = await player.slash(table.channel, "atacar", alvo=target)
            assert not attack.response.ephemeral, attack.response.content
            await player.slash(table.channel, "proximo")


async def test_the_gm_is_an_admin_and_the_players_are_not():
    async with open_table(Loaded(1)) as table:
        refused = await table.ana.slash(table.channel, "arma criar", nome="Facão", grupo="leve")
        created = await table.gm.slash(table.channel, "arma criar", nome="Facão", grupo="leve")
    assert "Gerenciar" in refused.response.content
    assert "Facão" in created.response.embeds[0].description


async def test_the_bots_clock_runs_between_presses(monkeypatch):
    monkeypatch.setattr(guards, "DOUBLE_CLICK_SECONDS", 1e-6)
    async with open_table(Loaded(6)) as table:
        await ambush.stage(table)
        hit = (await table.beto.slash(table.channel, "atacar", alvo="Ogro")).response
        for _ in range(2):
            assert not (await table.gm.click(hit, label="+1 de dano")).response.ephemeral


def test_it_opens_the_address_that_it_prints(monkeypatch, capsys):
    opened = []

    def browse(url):
        opened.append(url)
        os.kill(os.getpid(), signal.SIGTERM)

    monkeypatch.setattr(webbrowser, "open", browse)
    assert cli.main(["demo"]) == 0
    assert opened[0] in capsys.readouterr().out


def test_a_busy_port_is_named(english, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert cli.main(["demo", "--no-browser", "--port", str(port)]) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err


@pytest.mark.parametrize("port", ["-1", "65536"])
def test_an_impossible_port_is_refused(port, capsys):
    assert cli.main(["demo", "--no-browser", "--port", port]) == 1
    assert "65535" in capsys.readouterr().err


@pytest.mark.parametrize("module", demo.EXTRA)
def test_a_missing_extra_says_how_to_install_it(module, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, module, None)
    assert cli.main(["demo", "--no-browser"]) == 1
    assert 'pip install ".[demo]"' in capsys.readouterr().err

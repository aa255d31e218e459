import re
from pathlib import Path

import pytest

from bot.hosting.settings import Settings
from bot.problem import Problem

EXAMPLE = Path(__file__).parents[2] / ".env.example"
NAMES = {name.upper() for name in Settings.model_fields}


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


def test_the_example_names_every_setting():
    assert set(re.findall(r"^#? ?([A-Z_]+)=", EXAMPLE.read_text(), re.MULTILINE)) >= NAMES


def test_the_example_as_it_stands_changes_no_default(env_file):
    defaults = Settings.load()
    env_file.write_text(EXAMPLE.read_text())

    assert Settings.load() == defaults


@pytest.mark.parametrize(
    "lines",
    [
        "DATABASE_URL=mysql://peleja:hunter2@127.0.0.1/peleja",
        "DATABASE_URL=hunter2",
        "DATABASE_URL=sqlite://",
        "DATABASE_URL=postgres://peleja:p@hunter2@127.0.0.1/peleja",
        "DATABASE_URL=postgres://peleja:hunter2@127.0.0.1:99999/peleja",
        "DATABASE_URL=postgres://peleja:hunter2@127.0.0.1/peleja?channel_binding=yes",
        "DATABASE_URL=postgres://peleja:hunter2@127.0.0.1/peleja?sslmode=yes",
        "DATABASE_URL=postgres://peleja:hunter2@127.0.0.1/peleja?application_name=peleja",
        "SHARD_COUNT=0",
        "SHARD_IDS=0",
        "SHARD_IDS=0,0\nSHARD_COUNT=2",
        "SHARD_IDS=a\nSHARD_COUNT=2",
        "HEALTH_PORT=70000",
        "LOG_LEVEL=loud",
    ],
)
def test_a_bad_setting_is_named_and_never_repeated(env_file, lines):
    env_file.write_text(lines)

    with pytest.raises(Problem) as refused:
        Settings.load()

    assert f" {lines.partition('=')[0]} " in refused.value.text
    assert "hunter2" not in refused.value.text


def test_settings_are_read_as_people_write_them(env_file):
    lines = [
        "DISCORD_TOKEN=Bot abc ",
        "DATABASE_URL=postgres://peleja:p%40ss%2F@127.0.0.1/peleja?sslmode=require",
        "SHARD_COUNT=4",
        "SHARD_IDS=0, 3",
        "LOG_LEVEL=debug",
    ]
    env_file.write_text("\r\n".join(lines), encoding="utf-8-sig")

    settings = Settings.load()

    assert (settings.token, settings.shard_ids, settings.log_level) == ("abc", [0, 3], "DEBUG")
    assert (settings.url.password, settings.url.query) == ("p@ss/", {"ssl": "require"})


@pytest.mark.parametrize("mode", ["disable", "prefer"])
def test_optional_channel_binding_is_dropped_and_sslmode_is_kept(env_file, mode):
    env_file.write_text(f"DATABASE_URL=postgresql://ana@127.0.0.1/db?sslmode=require&channel_binding={mode}")

    assert Settings.load().url.query == {"ssl": "require"}


def test_an_env_file_that_is_not_utf8_is_explained(env_file):
    env_file.write_text("DISCORD_TOKEN=abc", encoding="utf-16")

    with pytest.raises(Problem, match="UTF-8"):
        Settings.load()

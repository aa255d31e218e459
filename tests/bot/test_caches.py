"""The caches that one person can fill with their own text stay small."""

import tracemalloc
from contextlib import contextmanager

from bot.models.sheets import SheetEntry
from bot.storage import entries
from rules.model import limits, topics

WIDE = "\U00020000"
"""A letter that takes four bytes."""


@contextmanager
def keeping_under(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[0] < megabytes << 20
    finally:
        tracemalloc.stop()


def test_the_versions_of_a_large_sheet():
    names = [f"{n:02}" + WIDE * (limits.NAME - 2) for n in range(20)]
    sheet = SheetEntry(name="Ana", mastered=names, proficient=names, labels=names)
    with keeping_under(20):
        for edit in range(600):
            entries.parse(SheetEntry, sheet.model_copy(update={"notes": str(edit)}).model_dump_json())


def test_the_words_of_long_descriptions():
    with keeping_under(3):
        for n in range(100):
            assert topics.matches(f"escalar {n}" + "\ufdfa" * 1400, ("escalar",))


async def test_the_commands_that_await_a_choice_of_name(sqlite_table):
    gm = sqlite_table.gm
    await gm.slash("combate iniciar", inimigos="25 goblins")
    with keeping_under(5):
        for _ in range(20):
            assert "Qual deles?" in await gm.slash("dano", alvo="gob, " + WIDE * 5000, pontos=1)

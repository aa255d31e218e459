import struct
import tracemalloc
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files import MAX_UPLOAD, write_entries
from bot.models.weapons import WeaponEntry
from bot.problem import Problem
from tests.bot.files.support import (
    KINDS,
    SHEET,
    imported,
    parts,
    read,
    refused,
    rewritten,
    sample,
    weapon,
    workbook,
    zipped,
)

BOOK = zipped(
    {
        name: part
        for name, part in parts(workbook([["nome", "grupo", "dano"], ["Maça", "leve", 2]])).items()
        if not name.startswith("docProps")  # They hold the time of saving.
    }
)
TEXTS = [sample(kind) for kind in KINDS] + [write_entries(k, read(sample(k), k), "json") for k in KINDS]
TOKENS = [b'"', b";", b",", b"\n", b"[", b"{", b"-", b"9" * 30, b"e999", b"\\ud800", b"<", b"null", b""]
EDITS = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 3), st.sampled_from(TOKENS) | st.binary(max_size=3)),
    min_size=1,
    max_size=3,
)


def edited(data, edits):
    for position, length, new in edits:
        at = position % len(data)
        data = data[:at] + new + data[at + length :]
    return data


def assert_read_or_refused(data, kind):
    try:
        assert imported(data, kind).entries
    except Problem as problem:
        assert 0 < len(problem.text.encode().decode()) < 1900


@pytest.mark.parametrize("form", ["csv", "json"])
def test_five_hundred_entries_are_the_most(form):
    weapons = [weapon(f"Arma {n}") for n in range(501)]

    assert len(read(write_entries(WeaponEntry, weapons[:500], form))) == 500
    assert "more than 500" in refused(write_entries(WeaponEntry, weapons, form)).text


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (b" " * (MAX_UPLOAD + 1), "1 MB"),
        ("nome;grupo\n" + "a;b\n" * 200_000, "more than 500"),
        ("nome;grupo" + ";x" * 20_000, "200 columns"),
        ("nome;grupo\n" + "a" * 900_000, "far too long"),
        ("[" * 500_000, "nested too deeply"),
        ('[{"nome": "A", "grupo": "leve", "dano": ' + "9" * 500_000 + "}]", "at most 999"),
        (rewritten(BOOK, b"<sheetData>", b"<sheetData>" + b" " * 9_000_000), "too large once unpacked"),
        (rewritten(BOOK, b"</row>", b"<c/>" * 150_000 + b"</row>"), "too large once unpacked"),
        (rewritten(BOOK, b"<worksheet", b'<!DOCTYPE x [<!ENTITY a "aa">]><worksheet'), "damaged"),
    ],
    ids=["bytes", "rows", "columns", "cell", "nesting", "number", "unpacked", "cells", "entities"],
)
def test_a_file_past_a_limit_is_refused_with_that_limit(data, limit):
    assert limit in refused(data).text


def test_a_cell_in_the_last_corner_of_a_worksheet_costs_nothing():
    corner = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'

    assert read(rewritten(BOOK, b"</sheetData>", corner)) == [weapon("Maça", dano=2)]


def test_a_workbook_that_understates_its_size_is_not_unpacked_past_it():
    files = parts(BOOK)
    styles = files.pop("xl/styles.xml")
    data = bytearray(zipped(files | {"xl/styles.xml": styles + b" " * 30_000_000}))
    entry = data.rindex(b"PK\x01\x02")
    struct.pack_into("<I", data, entry + 16, zlib.crc32(styles))
    struct.pack_into("<I", data, entry + 24, len(styles))

    tracemalloc.start()
    with suppress(Problem):
        read(bytes(data))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert peak < 5_000_000


@given(st.binary() | st.text().map(str.encode), st.sampled_from(list(KINDS)))
def test_any_bytes_are_read_or_refused(data, kind):
    assert_read_or_refused(data, kind)


@given(st.sampled_from(range(len(TEXTS))), EDITS)
def test_a_damaged_text_file_is_read_or_refused(which, edits):
    assert_read_or_refused(edited(TEXTS[which], edits), list(KINDS)[which % len(KINDS)])


@settings(max_examples=60)
@given(st.sampled_from([SHEET, SHEET, *parts(BOOK)]), EDITS)
def test_a_damaged_workbook_is_read_or_refused(part, edits):
    files = parts(BOOK)

    assert_read_or_refused(edited(BOOK, edits), WeaponEntry)
    assert_read_or_refused(zipped(files | {part: edited(files[part], edits)}), WeaponEntry)

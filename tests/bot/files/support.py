import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from bot.files import read_entries
from bot.i18n import Language, speaking
from bot.models.creatures import CreatureEntry
from bot.models.traits import TraitEntry
from bot.models.weapons import WeaponEntry
from bot.problem import Problem

SAMPLES = Path(__file__).parents[3] / "docs" / "samples"
KINDS = {WeaponEntry: "armas", CreatureEntry: "bestiario", TraitEntry: "tracos"}
SHEET = "xl/worksheets/sheet1.xml"


def imported(data, kind=WeaponEntry, check=lambda entry: ()):
    return read_entries(kind, data.encode() if isinstance(data, str) else data, check)


def read(data, kind=WeaponEntry):
    return imported(data, kind).entries


def refused(data, kind=WeaponEntry, check=lambda entry: (), language=Language.ENGLISH):
    with speaking(language), pytest.raises(Problem) as refusal:
        imported(data, kind, check)
    assert len(refusal.value.text) < 1900
    return refusal.value


def sample(kind):
    return (SAMPLES / f"{KINDS[kind]}.csv").read_bytes()


def weapon(name, group="leve", **options):
    return WeaponEntry.model_validate({"nome": name, "grupo": group, **options})


def workbook(sheets, adjust=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in (sheets if isinstance(sheets, dict) else {"Plan1": sheets}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    adjust(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def rewritten(data, old, new, part=SHEET):
    files = parts(data)
    assert old in files[part]
    return zipped(files | {part: files[part].replace(old, new)})

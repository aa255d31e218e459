import pytest
from PIL import Image
from pydantic import TypeAdapter, ValidationError

from bot.models.pictures import ExportedPictures, exported, imported, name_of
from bot.pictures.reducing import Use, reduced
from tests.bot.pictures import file_of, plain

EXPORT = TypeAdapter(ExportedPictures)


def test_the_bots_own_copies_come_back_from_an_export():
    copies = [reduced(plain((2000, 900)), use).data for use in Use]

    assert imported(EXPORT.validate_python(exported({name_of(data): data for data in copies}))) == copies


@pytest.mark.parametrize(
    "data",
    [
        b"text",
        plain(),
        file_of(Image.new("RGB", (9, 9)), "JPEG", progressive=True),
        file_of(Image.new("CMYK", (9, 9)), "JPEG"),
        plain((1801, 9), kind="JPEG"),
        plain(kind="WEBP"),
        plain(kind="JPEG")[:-900],
    ],
    ids=len,
)
def test_an_import_takes_nothing_but_a_reduced_copy(data):
    with pytest.raises(ValidationError):
        EXPORT.validate_python(exported({name_of(data): data}))


def test_an_import_cannot_give_a_picture_anothers_name():
    with pytest.raises(ValidationError):
        EXPORT.validate_python(exported({name_of(b"other"): reduced(plain(), Use.MAP).data}))


def test_an_import_of_thousands_of_tiny_pictures_is_refused():
    copies = [plain((1, 1), kind="JPEG") + b"%d" % n for n in range(5001)]

    assert EXPORT.validate_python(exported({name_of(data): data for data in copies[:3]}))
    with pytest.raises(ValidationError):
        EXPORT.validate_python(exported({name_of(data): data for data in copies}))

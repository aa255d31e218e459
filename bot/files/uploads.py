"""What an upload is, told from its bytes, and the text that it holds."""

import codecs
import re

from bot.i18n import _
from bot.problem import Problem

MAX_UPLOAD = 1_048_576

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_NOT_TABLES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"{\\rtf", b"\x1f\x8b", b"Rar!")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# What Portuguese letters in UTF-8, or in Excel's MS-DOS and Macintosh CSV, look like in Windows-1252.
_GARBLED = re.compile("\ufffd|Ã[¡-¿]|[a-z]Ã[\x80-\uffff]|[A-Za-z][‡‚ƒˆ‰‹ŽÆ¡¢£][a-z]")
# The first and last lines of a table copied from a chat message.
_FENCE = re.compile(r"\A```[a-z]*(?=[\r\n])|(?<=[\r\n])```(?=\s*\Z)")


def check_size(data: bytes) -> None:
    if len(data) > MAX_UPLOAD:
        raise Problem(_("The file is over the limit of 1 MB. Remove what is not needed and send it again."))


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unsupported() -> Problem:
    return Problem(
        _(
            "I cannot read this kind of file. Open the table in Excel, LibreOffice or Google Sheets and "
            "save it as XLSX or CSV. JSON works too."
        )
    )


def decode(data: bytes) -> str:
    if data.startswith(_OLD_OFFICE):
        raise Problem(
            _(
                "This is an old Excel file (.xls) or one with a password. "
                "Save it as XLSX or CSV, without a password, and send it again."
            )
        )
    if data.startswith(_NOT_TABLES):
        raise unsupported()
    encoding = _encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding == "utf-8":
            raise _garbled(data[: error.start].decode()) from None
        if encoding:
            raise unsupported() from None
        text = data.decode("cp1252", "replace")
        if "\0" not in text and (garbled := _GARBLED.search(text)):
            raise _garbled(text[: garbled.start()]) from None
    if "\0" in text:
        raise unsupported()
    return _FENCE.sub("", text.lstrip("\ufeff"))


def _encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data:
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    return None


def _garbled(before: str) -> Problem:
    return Problem(
        _(
            "The accents on line {line} are in an encoding that I cannot read. "
            "Save the file as “CSV UTF-8” or XLSX and send it again.",
            line=len(re.findall("\r\n?|\n", before)) + 1,
        )
    )

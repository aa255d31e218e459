"""Recognising an upload's format from its bytes, and decoding its text."""

from bot.i18n import _
from bot.problem import Problem

MAX_UPLOAD = 1_048_576

_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp850",
    "mac-roman",
]


def check_size(data: bytes, most: int = MAX_UPLOAD) -> None:
    if len(data) > most:
        raise Problem(
            _(
                "The file is over the limit of {megabytes} MB. Remove what is not needed and send it again.",
                megabytes=most >> 20,
            )
        )


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unsupported() -> Problem:
    return Problem(
        _(
            "I cannot read this kind of file. Open the table in Excel, LibreOffice or Google Sheets and "
            "save it as XLSX or CSV, without a password. JSON works too."
        )
    )


def decode(data: bytes) -> str:
    """Decode an upload in its detected encoding. Raises `Problem` for a file that is not text."""
    import chardet

    found = chardet.detect(data, max_bytes=max(1, len(data)), include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise unsupported()
    return data.decode(found["encoding"], "replace")

"""The names of uploaded pictures, and the base64 form in which an export holds them."""

import base64
import hashlib
import io
import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.i18n import N_
from bot.models.entries import impossible
from bot.pictures.headers import Format, header_of
from bot.pictures.reducing import FORMAT, LONGEST_SIDE, Use

PREFIX = "img-"
_NAME = re.compile(PREFIX + "[0-9a-f]{32}")
_LARGEST_COPY = 1 << 20
_MOST_PICTURES = 5000
"""Several times as many as fit a campaign at their usual sizes. It bounds the work of an import."""

PictureName = Annotated[str, Field(pattern=f"^(?:{_NAME.pattern})?$")]
"""A stored picture's name, or empty for none. A picture that has been deleted is simply not drawn."""


def name_of(data: bytes) -> str:
    """Name a picture by a hash of its bytes, so that it is stored once and has that name in any campaign."""
    return PREFIX + hashlib.sha256(data).hexdigest()[:32]


def names_in(document: str) -> set[str]:
    """Find the names of all pictures in the JSON of a stored sheet, entry or fight."""
    return set(_NAME.findall(document))


def exported(pictures: Mapping[str, bytes]) -> dict[str, str]:
    return {name: base64.b64encode(data).decode() for name, data in pictures.items()}


def imported(pictures: Mapping[str, str]) -> list[bytes]:
    return [base64.b64decode(text) for text in pictures.values()]


def _require_reduced_copies(pictures: dict[str, str]) -> dict[str, str]:
    if len(pictures) > _MOST_PICTURES:
        raise impossible(N_("holds more pictures than a campaign can use"))
    if not all(map(_is_reduced_copy, pictures, pictures.values())):
        raise impossible(N_("holds a picture that is damaged, or was changed after the export"))
    return pictures


def _is_reduced_copy(name: str, text: str) -> bool:
    """Whether base64 `text` is an intact picture, within the limits of a stored copy, that matches `name`.

    Only such pictures are safe to decode in the bot's own process.
    """
    from PIL import Image

    try:
        data = base64.b64decode(text, validate=True)
        header = header_of(data)
        if header is None or len(data) > _LARGEST_COPY or name != name_of(data):
            return False
        side = next((LONGEST_SIDE[use] for use in Use if FORMAT[use] is header.format), 0)
        is_costly_jpeg = header.format is Format.JPEG and (header.held_per_pixel or header.channels > 3)
        if header.is_animated or is_costly_jpeg or max(header.width, header.height) > side:
            return False
        with Image.open(io.BytesIO(data), formats=[header.format]) as image:
            # A WebP's canvas is declared apart from its picture.
            if image.size != (header.width, header.height):
                return False
            image.draft(None, (1, 1))
            image.load()
    except (OSError, SyntaxError, ValueError, EOFError, Image.DecompressionBombError):
        return False
    return True


ExportedPictures = Annotated[dict[str, str], AfterValidator(_require_reduced_copies)]
"""Pictures in base64, by name. Validating decodes each one, so do it off the event loop."""

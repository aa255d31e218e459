"""Turning an uploaded picture into the stored copy: upright, small, in sRGB and without metadata.

libvips shrinks a picture while it decodes it. Only `bot.hosting.picture_worker` calls `reduced`, so the bot's
own process never loads that library.
"""

from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING, NamedTuple

from bot.pictures.headers import Format, Header, header_of
from bot.pictures.jpeg import best_within

if TYPE_CHECKING:
    import pyvips

MOST_PIXELS = 60_000_000
MOST_PIXELS_A_SIDE = 16_384
MOST_MEMORY = 110 << 20
"""The most bytes that the worker process may need for a picture, its file included."""

_MAP_BYTES = 450_000
_PAPER = [247, 243, 232]
"""The colour behind a map's transparent parts, which is the background of every drawing."""

# The terms of `memory_needed`, fitted to measurements. The `pictures` benchmark checks them.
_PROCESS_BYTES = 20 << 20
_ROWS_IN_FLIGHT = 750
_METADATA_COPIES = 4
_BYTES_PER_PIXEL_OF_THE_COPY = {Format.JPEG: 5, Format.PNG: 5, Format.WEBP: 12}


class Use(StrEnum):
    MAP = "map"
    PORTRAIT = "portrait"


LONGEST_SIDE = {Use.MAP: 1800, Use.PORTRAIT: 320}
"""The longest side of the stored copy, in pixels."""
FORMAT = {Use.MAP: Format.JPEG, Use.PORTRAIT: Format.WEBP}


class Fault(IntEnum):
    """Why a file is refused, as the worker's exit status."""

    OTHER_FORMAT = 10
    TOO_MANY_PIXELS = 11
    ANIMATED = 12
    DAMAGED = 13
    COSTLY_PIXELS = 14
    COSTLY_METADATA = 15


class Unusable(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


class Reduced(NamedTuple):
    """The copy to store, and the size in pixels of the upload once it is upright."""

    data: bytes
    width: int
    height: int


def reduced(data: bytes, use: Use) -> Reduced:
    """Make the stored copy of an uploaded picture, or raise `Unusable`.

    A map becomes a JPEG, with the background colour behind any transparency. A portrait becomes a WebP, which
    keeps its transparency.
    """
    header, side = _usable_header(data, use), LONGEST_SIDE[use]

    import pyvips

    try:
        image = _opened(data, header, side)
        is_sideways = bool(image.get_typeof("orientation")) and image.get("orientation") in (5, 6, 7, 8)
        profile = {"output_profile": "srgb"} if image.get_typeof("icc-profile-data") else {}
        image = image.thumbnail_image(side, height=side, size="down", **profile).colourspace("srgb")
        copy = _map_file(image) if use is Use.MAP else image.webpsave_buffer(Q=80, keep="none")
    except pyvips.Error:
        raise Unusable(Fault.DAMAGED) from None
    width, height = (header.height, header.width) if is_sideways else (header.width, header.height)
    return Reduced(copy, width, height)


def memory_needed(header: Header, file_size: int, use: Use) -> int:
    """An upper estimate of the bytes that the worker needs to reduce a picture."""
    side, pixels = LONGEST_SIDE[use], header.width * header.height
    shrink = _shrink_on_load(header, side)
    rows = min(header.height / shrink, _ROWS_IN_FLIGHT)
    in_flight = rows * header.width / shrink * header.channels * (2 * header.bytes_per_channel + 1)
    copies = _BYTES_PER_PIXEL_OF_THE_COPY[header.format] * pixels / _excess(header, side) ** 2
    held, resizing = header.held_per_pixel * pixels, in_flight + copies
    # A WebP is decoded whole, at 4 bytes a pixel, and its decoder lets go of the rest before resizing starts.
    most = max(held + 4 * pixels / shrink**2, resizing) if header.format is Format.WEBP else held + resizing
    return round(_PROCESS_BYTES + file_size + _METADATA_COPIES * header.metadata + most)


def _usable_header(data: bytes, use: Use) -> Header:
    """Read a file's header, and raise `Unusable` if it shows that the picture cannot be taken."""
    try:
        header = header_of(data)
    except ValueError:
        raise Unusable(Fault.DAMAGED) from None
    if header is None:
        raise Unusable(Fault.OTHER_FORMAT)
    if header.is_animated:
        raise Unusable(Fault.ANIMATED)
    if header.width * header.height > MOST_PIXELS or max(header.width, header.height) > MOST_PIXELS_A_SIDE:
        raise Unusable(Fault.TOO_MANY_PIXELS)
    if memory_needed(header._replace(metadata=0), len(data), use) > MOST_MEMORY:
        raise Unusable(Fault.COSTLY_PIXELS)
    if memory_needed(header, len(data), use) > MOST_MEMORY:
        raise Unusable(Fault.COSTLY_METADATA)
    return header


def _excess(header: Header, side: int) -> float:
    """How many times longer than `side` a picture is, or 1 if it is no longer."""
    return max(1, header.width / side, header.height / side)


def _shrink_on_load(header: Header, side: int) -> float:
    """The factor by which the format's decoder can shrink a picture, leaving it no smaller than the copy."""
    most = max(1, min(_excess(header, side), header.width, header.height))
    match header.format:
        case Format.JPEG:
            return max(factor for factor in (1, 2, 4, 8) if factor <= most)
        case Format.WEBP:
            return most
        case Format.PNG:
            return 1


def _opened(data: bytes, header: Header, side: int) -> "pyvips.Image":
    """Open a picture with its own format's decoder, to be read once from top to bottom."""
    from pyvips import Image, Source

    # Unlike a buffer, a source is not copied.
    source, shrink = Source.new_from_memory(data), _shrink_on_load(header, side)
    match header.format:
        case Format.JPEG:
            return Image.jpegload_source(source, shrink=int(shrink), access="sequential", fail_on="error")
        case Format.WEBP:
            return Image.webpload_source(source, scale=1 / shrink, access="sequential", fail_on="error")
        case Format.PNG:
            # `unlimited` allows over 50 text chunks, which converted photos have. Their size was checked.
            return Image.pngload_source(source, unlimited=True, access="sequential", fail_on="error")


def _map_file(image: "pyvips.Image") -> bytes:
    # In memory, because it may be encoded several times.
    opaque = (image.flatten(background=_PAPER) if image.hasalpha() else image).copy_memory()
    return best_within(_MAP_BYTES, lambda quality: opaque.jpegsave_buffer(Q=quality, keep="none"))

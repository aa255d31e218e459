"""Reading from a PNG, JPEG or WebP file, without decoding it, the facts that decide what decoding will cost.

The decoders do not report these facts, and some spend much memory on metadata as they open a file.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

_MOST_METADATA = 32 << 20
"""Compressed metadata is measured only until it passes this many bytes."""
_JPEG_SEGMENT = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SEQUENTIAL_FRAMES = {0xC0, 0xC1, 0xC9}
_JPEG_SCAN, _JPEG_FIRST_METADATA = 0xDA, 0xE0
_JPEG_SEGMENT_OVERHEAD = 100


class Format(StrEnum):
    PNG = "PNG"
    JPEG = "JPEG"
    WEBP = "WEBP"


class Header(NamedTuple):
    format: Format
    width: int
    height: int
    channels: int
    """4 for transparency or CMYK, and otherwise 3, since grey and palettes are decoded as colour."""
    bytes_per_channel: int
    held_per_pixel: float
    """The bytes that the decoder keeps for every pixel at once. It is 0 if it can work row by row."""
    metadata: int
    """The bytes of text, EXIF data and colour profiles, once decompressed."""
    is_animated: bool = False


def header_of(data: bytes) -> Header | None:
    """Read a picture's header. Returns None for another format, and raises `ValueError` if it is damaged."""
    try:
        if data.startswith(b"\x89PNG"):
            return _png(data)
        if data.startswith(b"\xff\xd8\xff"):
            return _jpeg(data)
        if (data[:4], data[8:12]) == (b"RIFF", b"WEBP"):
            return _webp(data)
    except (struct.error, LookupError) as error:
        raise ValueError("the header is incomplete") from error
    return None


def _png(data: bytes) -> Header:
    width, height, bits, colour_type, is_interlaced = struct.unpack_from(">IIBBxxB", data, 16)
    has_alpha, is_animated, metadata = bool(colour_type & 4), False, 0
    for kind, body in _png_chunks(data):
        if kind == b"tRNS":
            has_alpha = True
        elif kind == b"acTL":
            is_animated = int.from_bytes(body[:4]) > 1
        elif kind != b"IDAT" and metadata <= _MOST_METADATA:
            metadata += len(body) + _inflated_size(kind, body)
    channels, depth = 3 + has_alpha, 2 if bits == 16 else 1
    is_grey = not colour_type & 2
    held = (channels - 2 * is_grey) * depth if is_interlaced else 0
    return Header(Format.PNG, width, height, channels, depth, held, metadata, is_animated)


def _png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    position, kind = 8, b""
    while kind != b"IEND" and position + 8 <= len(data):
        size, kind = struct.unpack_from(">I4s", data, position)
        yield kind, b"" if kind == b"IDAT" else data[position + 8 : position + 8 + size]
        position += size + 12


def _inflated_size(kind: bytes, body: bytes) -> int:
    """The decompressed size of a PNG chunk's text or colour profile, or 0 if it holds nothing compressed."""
    after_keyword = body.partition(b"\0")[2]
    if kind in (b"zTXt", b"iCCP"):
        packed = after_keyword[1:]
    elif kind == b"iTXt" and after_keyword.startswith(b"\1"):
        packed = after_keyword[2:].split(b"\0", 2)[-1]
    else:
        return 0
    try:
        return len(zlib.decompressobj().decompress(packed, _MOST_METADATA))
    except zlib.error:
        return 0  # The decoder skips such a chunk.


def _jpeg(data: bytes) -> Header:
    frame, is_sequential, metadata, position = b"", True, 0, 0
    while found := _JPEG_SEGMENT.search(data, position):
        marker, size = struct.unpack_from(">BH", data, found.start() + 1)
        position = found.end() + size
        body = data[found.end() + 2 : position]
        if marker in _JPEG_FRAMES:
            frame, is_sequential = body, marker in _JPEG_SEQUENTIAL_FRAMES
        elif marker >= _JPEG_FIRST_METADATA:
            metadata += size + _JPEG_SEGMENT_OVERHEAD
        elif marker == _JPEG_SCAN:
            height, width, components = struct.unpack_from(">xHHB", frame)
            # A file that is progressive, or stores its components one after another, takes several scans.
            # The decoder then keeps two bytes for each sample until the last one.
            held = 0 if is_sequential and body[0] == components else 2 * _samples_per_pixel(frame)
            return Header(Format.JPEG, width, height, max(3, components), 1, held, metadata)
    raise ValueError("the file has no scan")


def _samples_per_pixel(frame: bytes) -> float:
    """How many samples a JPEG stores for each pixel: 3 for full colour, and 1.5 for the usual subsampling."""
    across, down = zip(*(divmod(factors, 16) for factors in frame[7::3]), strict=True)
    samples: int = sum(x * y for x, y in zip(across, down, strict=True))
    return samples / max(1, int(max(across) * max(down)))


def _webp(data: bytes) -> Header:
    chunks = dict(_webp_chunks(data))
    if b"ANIM" in chunks:
        return Header(Format.WEBP, 1, 1, 4, 1, 0, 0, is_animated=True)
    metadata = sum(len(chunks.get(kind, b"")) for kind in (b"ICCP", b"EXIF", b"XMP "))
    if lossless := chunks.get(b"VP8L"):
        (sides,) = struct.unpack_from("<xI", lossless)
        return Header(Format.WEBP, (sides & 0x3FFF) + 1, (sides >> 14 & 0x3FFF) + 1, 4, 1, 4, metadata)
    width, height = (side & 0x3FFF for side in struct.unpack_from("<6xHH", chunks[b"VP8 "]))
    if not (alpha := chunks.get(b"ALPH")):
        return Header(Format.WEBP, width, height, 3, 1, 0, metadata)
    # Transparency is a plane of a byte a pixel, decoded from a lossless picture. That takes one more byte if
    # it starts with a palette, as encoders make it, and otherwise four.
    has_palette = alpha[1] & 0b111 == 0b111
    return Header(Format.WEBP, width, height, 4, 1, 2 if has_palette else 5, metadata)


def _webp_chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    position, end = 12, min(len(data), 8 + int.from_bytes(data[4:8], "little"))
    while position + 8 <= end:
        kind, size = struct.unpack_from("<4sI", data, position)
        if kind in (b"ANIM", b"ALPH", b"VP8 ", b"VP8L", b"ICCP", b"EXIF", b"XMP "):
            yield kind, memoryview(data)[position + 8 : position + 8 + size]
        position += 8 + size + size % 2

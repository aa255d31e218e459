"""Making the files that cost the most to upload, each near a limit or past it."""

import io
import json
import random
import struct
import zlib
from collections.abc import Callable
from typing import NamedTuple

from PIL import ExifTags, Image, ImageCms

from bot.interactions.pictures import LARGEST_UPLOAD
from bot.models.pictures import exported, name_of


class Case(NamedTuple):
    name: str
    make: Callable[[], bytes]
    is_taken: bool = True


def saved(image: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def painted(mode: str, size: tuple[int, int], noise: int = 0) -> Image.Image:
    """A plain picture that starts with `noise` bytes of random pixels, which no format can compress."""
    image, row = Image.new(mode, size, "teal"), len(mode) * size[0]
    rows = min(size[1], noise // row)
    image.paste(Image.frombytes(mode, (size[0], rows), random.Random(noise).randbytes(rows * row)))
    return image


def png_chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def black_png(
    size: tuple[int, int], *, bits: int = 8, is_interlaced: bool = False, extra: bytes = b""
) -> bytes:
    """A transparent RGBA PNG of kinds that Pillow cannot write. `extra` is chunks before the pixels."""
    (width, height), packer = size, zlib.compressobj(1)
    adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    pixels = b"".join(
        packer.compress(bytes(1 + len(range(x, width, across)) * bits // 2))
        for x, y, across, down in (adam7 if is_interlaced else [(0, 0, 1, 1)])
        for _row in range(y, height, down)
    )
    header = png_chunk(b"IHDR", struct.pack(">IIBBxxB", width, height, bits, 6, is_interlaced))
    body = png_chunk(b"IDAT", pixels + packer.flush())
    return b"\x89PNG\r\n\x1a\n" + header + extra + body + png_chunk(b"IEND", b"")


def compressed_text(megabytes: int) -> bytes:
    """PNG chunks of a few kilobytes that hold this many megabytes of text."""
    packed = zlib.compress(b"a" * (1 << 20))
    return b"".join(png_chunk(b"zTXt", b"note%d\0\0%b" % (n, packed)) for n in range(megabytes))


def heaviest() -> bytes:
    """The upload that takes the most of both the bot's memory and the worker's."""
    return saved(painted("RGBA", (6400, 6400), LARGEST_UPLOAD * 19 // 20), "PNG", compress_level=1)


def battle_map() -> bytes:
    return saved(painted("RGB", (5600, 5600), 15 << 20), "JPEG", quality=85)


def thread() -> bytes:
    return saved(Image.new("1", (1, 25_000_000)), "PNG")


def webp_photo() -> bytes:
    return saved(painted("RGB", (8900, 6700), 9 << 20), "WEBP", method=0)


def noisy_map(seed: int) -> bytes:
    """A picture whose stored copy is about as large as a map's can be."""
    return saved(painted("RGB", (1000, 1000), 3_000_000 + seed), "PNG", compress_level=0)


def campaign(count: int, side: int) -> bytes:
    """An export whose creatures have `count` different pictures of noise, `side` pixels square."""
    copies = [saved(painted("RGB", (side, side), 3 * side**2 + n), "JPEG", quality=65) for n in range(count)]
    creatures = [{"nome": f"C{n}x", "retrato": name_of(copy)} for n, copy in enumerate(copies[:500])]
    pictures = exported({name_of(copy): copy for copy in copies})
    return json.dumps({"format": 1, "nome": "Cheia", "bestiario": creatures, "imagens": pictures}).encode()


def _turned_photo() -> bytes:
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return saved(painted("RGB", (7000, 7000), 25 << 20), "JPEG", exif=exif, icc_profile=profile)


def _with_comments(megabytes: int) -> bytes:
    photo, segment = saved(painted("RGB", (4000, 3000)), "JPEG"), b"\xff\xe1\xff\xfe" + bytes(0xFFFC)
    return photo[:2] + segment * 16 * megabytes + photo[2:]


def _square(mode: str, side: int, kind: str, **options: object) -> Callable[[], bytes]:
    return lambda: saved(painted(mode, (side, side), 2 << 20), kind, **options)


CASES = [
    Case("JPEG, 40 × 40 squares of 140 px", battle_map),
    Case("JPEG, 49 MP, turned, with a profile", _turned_photo),
    Case("JPEG, 60 MP, CMYK", _square("CMYK", 7740, "JPEG")),
    Case("JPEG, 16,384 × 3,660", lambda: saved(painted("RGB", (16384, 3660)), "JPEG")),
    Case("JPEG, 12 MP, with 12 MB of metadata", lambda: _with_comments(12)),
    Case("JPEG, 12 MP, with 19 MB of metadata", lambda: _with_comments(19), False),
    Case("Progressive JPEG, 19 MP", _square("RGB", 4360, "JPEG", progressive=True)),
    Case("Progressive JPEG, 31 MP", _square("RGB", 5600, "JPEG", progressive=True), False),
    Case("PNG, 60 MP", lambda: saved(painted("RGB", (7740, 7740), 18 << 20), "PNG", compress_level=1)),
    Case("PNG, 41 MP, transparent", heaviest),
    Case("PNG, 25 MP, transparent, 16-bit", lambda: black_png((5000, 5000), bits=16)),
    Case("PNG, 16,384 × 3,660, transparent", lambda: black_png((16384, 3660)), False),
    Case("PNG, 1 × 25,000,000", thread, False),
    Case("PNG with 20 MB of compressed text", lambda: black_png((99, 99), extra=compressed_text(20))),
    Case(
        "PNG with 900 MB of compressed text", lambda: black_png((99, 99), extra=compressed_text(900)), False
    ),
    Case("Interlaced PNG, 12 MP, transparent", lambda: black_png((3400, 3400), is_interlaced=True)),
    Case("Interlaced PNG, 25 MP, transparent", lambda: black_png((5000, 5000), is_interlaced=True), False),
    Case("WebP, 60 MP", webp_photo),
    Case("WebP, 6 MP, transparent", _square("RGBA", 2500, "WEBP", method=0)),
    Case("Lossless WebP, 7 MP", _square("RGBA", 2700, "WEBP", lossless=True, method=0)),
    Case("Lossless WebP, 25 MP", _square("RGBA", 5000, "WEBP", lossless=True, method=0), False),
]

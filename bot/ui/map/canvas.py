"""Composing a map's picture from cached sprites, and encoding it.

A map of plain tiles is drawn in a fixed palette and saved as PNG, which is much faster than choosing a
palette for each picture. One with uploaded art needs full colour, and is saved as WebP or JPEG.
"""

import io
from collections.abc import Callable, Hashable
from functools import cache
from typing import Literal, NamedTuple

from PIL import Image, ImageColor

from bot.pictures.jpeg import best_within
from bot.ui.map import tiles
from bot.ui.map.caches import cached_within, image_bytes
from bot.ui.png import INK, PAPER

Mode = Literal["P", "RGB"]

_JPEG_BYTES = 240_000
"""The size limit of a JPEG of up to a megapixel. Larger maps get more, to stay legible when zoomed."""


class Sprite(NamedTuple):
    """A part of a picture, converted to the picture's mode."""

    image: Image.Image
    mask: Image.Image | None

    def paste(self, on: Image.Image, x: int, y: int) -> None:
        on.paste(self.image, (x, y), self.mask)


@cache
def _palette() -> Image.Image:
    """The fixed palette of the tiles' colours. With at most 16, a PNG stores two pixels in a byte."""
    colours = map(ImageColor.getrgb, (PAPER, INK, *tiles.COLOURS))
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image


def blank(mode: Mode, width: int, height: int) -> Image.Image:
    """A new image filled with the background colour."""
    return _palette().resize((width, height)) if mode == "P" else Image.new(mode, (width, height), PAPER)


def converted(mode: Mode, tile: Image.Image) -> Sprite:
    """Convert an RGBA tile to a sprite in the picture's mode.

    A palette has no partial transparency, so in that mode soft edges are blended with the background colour.
    """
    alpha = tile.getchannel("A")
    opaque = alpha.getextrema()[0] == 255
    if mode == "RGB":
        return Sprite(tile.convert("RGB"), None if opaque else alpha)
    flat = blank("RGB", *tile.size)
    flat.paste(tile, mask=alpha)
    mask = None if opaque else alpha.point([0] * 48 + [255] * 208, "1")
    return Sprite(flat.quantize(palette=_palette(), dither=Image.Dither.NONE), mask)


def sprite_bytes(part: Sprite) -> int:
    return sum(image_bytes(image) for image in part if image)


@cached_within(2, sprite_bytes)
def sprite(mode: Mode, draw: Callable[..., Image.Image], *arguments: Hashable) -> Sprite:
    """Call `draw(*arguments)`, which must return an RGBA image, and convert the result to a sprite.

    Results are cached, and shared by all fights.
    """
    return converted(mode, draw(*arguments))


def saved(image: Image.Image, *, whole: bool) -> bytes:
    """Encode a finished map: as PNG if it has a palette, and otherwise as WebP or, if `whole`, as JPEG.

    A live message's map is sent on every move and shown at half size, so it gives up detail to save bytes.
    """
    if image.mode == "P":
        return _encoded(image, "PNG", compress_level=6)
    if not whole:
        return _encoded(image, "WEBP", quality=45, method=1)
    most = round(_JPEG_BYTES * max(1, image.width * image.height / 1e6))
    return best_within(most, lambda quality: _encoded(image, "JPEG", quality=quality))


def _encoded(image: Image.Image, kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()

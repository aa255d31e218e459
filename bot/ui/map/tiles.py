"""Drawing single squares and tokens. Every kind differs in shape or pattern, and not only in colour.

Marks that go over uploaded art have both a light and a dark edge, so that they show on any background.
"""

import io

from PIL import Image, ImageDraw, ImageOps, WebPImagePlugin

from bot.ui.font import font
from bot.ui.png import INK, PAPER
from rules import Side, Terrain

_WHITE = "#ffffff"
_GRID = "#bdb6a4"
_WALL = "#3d4048"
_MORTAR = "#747884"
_COVER = "#7d6544"
_DIFFICULT = "#b39b62"
_REACH = "#c4ecc0"
_REACH_DOT = "#1c7a35"
_ACTIVE = "#ffe100"
_FALLEN = "#d9d9d9"
_CROSS = "#8c8c8c"
_FILL = {Side.PARTY: "#1347a8", Side.ENEMY: "#ff8f66"}
_LETTERING = {Side.PARTY: _WHITE, Side.ENEMY: INK}
COLOURS = (
    _WHITE, _GRID, _WALL, _MORTAR, _COVER, _DIFFICULT, _REACH, _REACH_DOT, _ACTIVE, _FALLEN, _CROSS,
    *_FILL.values(),
)  # fmt: skip
"""Every colour of a map without uploads, besides `PAPER` and `INK`."""

UPLOAD_FORMATS = ("JPEG", WebPImagePlugin.WebPImageFile.format)
"""The formats of stored pictures.

The WebP plugin is imported by name, because otherwise Pillow would load all its plugins to find it.
"""

_JOINTS = ((0, 50, 100, 50), (0, 2, 100, 2), (30, 0, 30, 50), (75, 50, 75, 100))
_SQUEEZE = 1.25
# Pillow does not smooth shapes, so they are drawn this many times larger and reduced.
_OVERSAMPLING = 3


class _Sketch:
    """A square image to draw smooth shapes on, with coordinates from 0 to 100."""

    def __init__(self, size: int, background: str | None = None) -> None:
        self._image = Image.new("RGBA", (size * _OVERSAMPLING,) * 2, background or 0)
        self._pen = ImageDraw.Draw(self._image)
        self._unit = (size * _OVERSAMPLING - 1) / 100

    def line(self, points: tuple[float, ...], colour: str, width: float) -> None:
        self._pen.line(self._scaled(points), colour, round(width * self._unit), joint="curve")

    def polygon(self, points: tuple[float, ...], colour: str) -> None:
        self._pen.polygon(self._scaled(points), colour)

    def disc(self, box: tuple[float, ...], colour: str) -> None:
        self._pen.ellipse(self._scaled(box), colour)

    def body(self, side: Side, inset: float, colour: str) -> None:
        """Draw a token's shape: round for the party, square for enemies."""
        shape = self._pen.ellipse if side is Side.PARTY else self._pen.rectangle
        shape(self._scaled((inset, inset, 100 - inset, 100 - inset)), colour)

    def done(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _scaled(self, points: tuple[float, ...]) -> list[float]:
        return [point * self._unit for point in points]


def ink() -> Image.Image:
    """Make one pixel of the `INK` colour, so that callers can look up its value in the palette."""
    return Image.new("RGBA", (1, 1), INK)


def ground(terrain: Terrain, size: int) -> Image.Image:
    """Draw a square of terrain, for a map that has no art."""
    if terrain is not Terrain.WALL:
        return _with_grid(_floor(terrain, size, PAPER))
    sketch = _Sketch(size, _WALL)
    for joint in _JOINTS:
        sketch.line(joint, _MORTAR, 4)
    return sketch.done()


def reachable(terrain: Terrain, size: int) -> Image.Image:
    """Draw a square that one Move reaches, for a map that has no art."""
    sketch = _floor(terrain, size, _REACH)
    if terrain is Terrain.COVER:
        sketch.disc((39, 51, 61, 73), _REACH)
    else:
        sketch.disc((38, 40, 62, 64), _REACH_DOT)
    return _with_grid(sketch)


def _floor(terrain: Terrain, size: int, colour: str) -> _Sketch:
    sketch = _Sketch(size, colour)
    if terrain is Terrain.COVER:
        sketch.polygon((50, 8, 94, 88, 6, 88), _COVER)
    if terrain is Terrain.DIFFICULT:
        for start in (-67, -33, 0, 33, 67):
            sketch.line((start - 10, 110, start + 110, -10), _DIFFICULT, 8)
    return sketch


def _with_grid(sketch: _Sketch) -> Image.Image:
    tile = sketch.done()
    ImageDraw.Draw(tile).line((0, tile.height, 0, 0, tile.width, 0), _GRID, max(1, tile.width // 24))
    return tile


def overlay(terrain: Terrain, size: int) -> Image.Image:
    """Draw a square's grid lines and terrain on a transparent tile, to go over art."""
    sketch = _Sketch(size, _WALL + "c8" if terrain is Terrain.WALL else None)
    if terrain is Terrain.WALL:
        for joint in _JOINTS:
            sketch.line(joint, _FALLEN, 5)
    if terrain is Terrain.COVER:
        sketch.polygon((50, 6, 96, 90, 4, 90), INK)
        sketch.polygon((50, 16, 88, 85, 12, 85), _WHITE)
        sketch.polygon((50, 30, 77, 78, 23, 78), _COVER)
    if terrain is Terrain.DIFFICULT:
        for colour, width in ((INK, 13), ("#f0dca8", 6)):
            for start in (-50, 0, 50):
                sketch.line((start - 10, 110, start + 110, -10), colour, width)
    tile, last = sketch.done(), size - 1
    pen = ImageDraw.Draw(tile)
    pen.line((0, last, 0, 0, last, 0), "#000000a0")
    pen.line((0, last, last, last, last, 0), "#ffffffa0")
    return tile


def reach_dot(terrain: Terrain, size: int) -> Image.Image:
    """Draw the dot that marks a square within one Move, to go over art."""
    sketch, middle = _Sketch(size), 62 if terrain is Terrain.COVER else 50
    for radius, colour in ((18, INK), (15, _WHITE), (10, _REACH_DOT)):
        sketch.disc((50 - radius, middle - radius, 50 + radius, middle + radius), colour)
    return sketch.done()


def token(side: Side, label: str, size: int) -> Image.Image:
    tile = _outlined(side, size, INK, _FILL[side]).done()
    return _labelled(tile, label, _LETTERING[side])


def fallen(side: Side, label: str, size: int) -> Image.Image:
    """Draw a cross in the side's colour. The floor shows around it, so it cannot pass for a wall."""
    sketch = _Sketch(size)
    for colour, width in ((_WHITE, 22), (_FILL[side], 14)):
        sketch.line((14, 14, 86, 86), colour, width)
        sketch.line((14, 86, 86, 14), colour, width)
    if not label:
        return sketch.done()
    sketch.disc((19, 27, 81, 73), _WHITE)
    tile, lettering = sketch.done(), _lettering(label, round(size * 0.56), size, round(size * 0.44))
    tile.paste(INK, ((size - lettering.width) // 2, 0), lettering)
    return tile


def underneath(side: Side, size: int) -> Image.Image:
    """Draw the grey token of someone fallen, of which only an edge shows behind another token."""
    return _outlined(side, size, _WALL, _CROSS).done()


def portrait_token(side: Side, label: str, size: int, portrait: bytes) -> Image.Image:
    """Draw a token with a portrait, framed in the side's colour, and its label on a strip of that colour."""
    tile, window = _outlined(side, size, INK, _FILL[side]).done(), _Sketch(size)
    window.body(side, 12, _WHITE)
    with Image.open(io.BytesIO(portrait), formats=UPLOAD_FORMATS) as image:
        image.draft(None, tile.size)
        # In a tall portrait the face is near the top.
        face = ImageOps.fit(image.convert("RGBA"), tile.size, centering=(0.5, 0.2))
    tile.paste(Image.alpha_composite(tile, face), mask=window.done())
    height = min(round(size * 0.44), 16 + size // 8)
    lettering = _lettering(label, round(size * 0.84), height, round(height * 1.02))
    left, top = (size - lettering.width) // 2, size - height
    plate = (left - 3, top - 1, left + lettering.width + 2, size - 1)
    ImageDraw.Draw(tile).rounded_rectangle(plate, 3, _FILL[side], INK)
    tile.paste(_LETTERING[side], (left, top), lettering)
    return tile


def halo(side: Side, size: int) -> Image.Image:
    """Draw the highlight behind the token whose turn it is. It is larger than a square."""
    sketch = _Sketch(size)
    sketch.body(side, 0, INK)
    sketch.body(side, 3, _ACTIVE)
    sketch.body(side, 22, INK)
    sketch.body(side, 27, PAPER)
    return sketch.done()


def caption(text: str, width: int, height: int, points: int) -> Image.Image:
    """Draw a column's letters or a row's number, centred on the background colour."""
    tile, lettering = Image.new("RGBA", (width, height), PAPER), _lettering(text, width - 3, height, points)
    tile.paste(INK, ((width - lettering.width) // 2, 0), lettering)
    return tile


def _outlined(side: Side, size: int, edge: str, fill: str) -> _Sketch:
    sketch, inset = _Sketch(size), 0 if side is Side.PARTY else 2
    for more, colour in ((0, _WHITE), (3, edge), (6, fill)):
        sketch.body(side, inset + more, colour)
    return sketch


def _labelled(tile: Image.Image, label: str, colour: str) -> Image.Image:
    if label:
        lettering = _lettering(label, round(tile.width * 0.78), tile.height, round(tile.height * 0.64))
        tile.paste(colour, ((tile.width - lettering.width) // 2, 0), lettering)
    return tile


def _lettering(text: str, room: int, height: int, points: int) -> Image.Image:
    """Draw text as a mask at most `room` pixels wide.

    Long text is narrowed before its font is reduced, because height is what keeps it legible.
    """
    points = min(points, int(points * room * _SQUEEZE / font(points).getlength(text)))
    mask = Image.new("L", (round(font(points).getlength(text)) + 2, height))
    ImageDraw.Draw(mask).text((1, height / 2 + points * 0.34), text, 255, font(points), anchor="ls")
    return mask.resize((min(room, mask.width), height), Image.Resampling.LANCZOS)

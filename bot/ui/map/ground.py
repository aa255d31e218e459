"""The background of a map's picture, which moves do not change: the art, the terrain and the coordinates."""

import io
from threading import Lock

from cachetools import LRUCache
from PIL import Image

from bot.ui.map import canvas, tiles
from bot.ui.map.caches import image_bytes
from bot.ui.map.canvas import Mode, sprite
from bot.ui.map.layout import Layout
from rules import Square, Terrain
from rules.model.grid import BattleMap, column_name, rectangle

_latest = LRUCache[tuple[Mode, BattleMap, bool], tuple[Layout, Image.Image]](
    8 << 20, lambda kept: image_bytes(kept[1])
)
"""Cached backgrounds. Each board keeps only its last view, so that one large map cannot fill the cache."""
_lock = Lock()


def ground(mode: Mode, board: BattleMap, layout: Layout, art: bytes | None) -> Image.Image:
    """Draw a map's background. `art` is the board's uploaded picture, if it has one."""
    image = canvas.blank(mode, layout.width, layout.height)
    frame = (layout.left - 2, layout.margin - 2, layout.right + 2, layout.bottom + 2)
    image.paste(sprite(mode, tiles.ink).image.getpixel((0, 0)) or 0, frame)
    if art:
        _paste_art(image, art, board, layout)
    parts = {
        kind: sprite(mode, tiles.overlay if art else tiles.ground, kind, layout.size) for kind in Terrain
    }
    for square in rectangle(*layout.view):
        parts[board[square]].paste(image, *layout.corner(square))
    _write_coordinates(image, mode, layout)
    return image


def kept_ground(mode: Mode, board: BattleMap, layout: Layout, art: bytes | None) -> Image.Image:
    """Like `ground`, but cached until the board's view changes. The image is shared: draw only on a copy."""
    key = mode, board, art is None
    with _lock:
        kept = _latest.get(key)
    if kept is None or kept[0] != layout:
        kept = layout, ground(mode, board, layout, art)
        with _lock:
            _latest[key] = kept
    return kept[1]


def _paste_art(on: Image.Image, art: bytes, board: BattleMap, layout: Layout) -> None:
    """Paste the art under the visible squares, a row at a time, so that no second large image is made.

    The art is stretched over the whole board, so that its own squares match the grid.
    """
    first, last = layout.view
    with Image.open(io.BytesIO(art), formats=tiles.UPLOAD_FORMATS) as image:
        image.draft("RGB", (board.width * layout.size, board.height * layout.size))
        across, down = image.width / board.width, image.height / board.height
        left, right = first.column * across, min(image.width, (last.column + 1) * across)
        for row in layout.view.rows:
            box = left, row * down, right, min(image.height, (row + 1) * down)
            strip = image.resize((layout.right - layout.left, layout.size), Image.Resampling.BILINEAR, box)
            on.paste(strip, layout.corner(Square(first.column, row)))


def _write_coordinates(image: Image.Image, mode: Mode, layout: Layout) -> None:
    size, room, sides = layout.size, layout.margin - 2, 1 + layout.framed
    points = min(room - 4, round(size * 0.72), 34)
    for column in layout.view.columns:
        name = sprite(mode, tiles.caption, column_name(column), size, room, points)
        for y in (0, layout.bottom + 2)[:sides]:
            name.paste(image, layout.corner(Square(column, 0))[0], y)
    for row in layout.view.rows:
        name = sprite(mode, tiles.caption, str(row + 1), room, size, points)
        for x in (layout.left - layout.margin, layout.right + 2)[:sides]:
            name.paste(image, x, layout.corner(Square(0, row))[1])

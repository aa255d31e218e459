"""Drawing a scene of the battle map."""

from collections.abc import Mapping
from threading import Lock

from PIL import Image

from bot.i18n import speaking
from bot.ui.map import canvas, layout, tiles
from bot.ui.map.caches import cached_within
from bot.ui.map.canvas import Mode, Sprite, sprite
from bot.ui.map.ground import ground, kept_ground
from bot.ui.map.layout import Layout
from bot.ui.map.legend import legend
from bot.ui.map.scene import Scene, Token
from rules import Terrain

_SHARED = 0.84
"""The size of each of two tokens that share a square, as a fraction of its side."""
_in_full_colour = Lock()
"""Held while a map with uploads is drawn, since each takes tens of megabytes for a moment."""


def draw(scene: Scene, uploads: Mapping[str, bytes] | None = None) -> bytes:
    """Draw a scene in the format that `canvas.saved` chooses. Several threads may draw at once.

    A picture that the scene names and `uploads` lacks is left out.
    """
    if not uploads:
        return _draw(scene, "P", {})
    with _in_full_colour:
        return _draw(scene, "RGB", uploads)


def _draw(scene: Scene, mode: Mode, uploads: Mapping[str, bytes]) -> bytes:
    places = (layout.large if scene.whole else layout.compact)(scene.view)
    art = uploads.get(scene.board.picture)
    with speaking(scene.language):
        parts, height = legend(scene, places, mode, on_art=art is not None)
    # A whole map is not cached: it is seldom asked for, and would evict several live messages' backgrounds.
    background = (ground if scene.whole else kept_ground)(mode, scene.board, places, art)
    image = canvas.blank(mode, places.width, height)
    image.paste(background)
    reached = tiles.reach_dot if art else tiles.reachable
    marks = {kind: sprite(mode, reached, kind, places.size) for kind in Terrain}
    for square in filter(scene.view.shows, scene.reach):
        marks[scene.board[square]].paste(image, *places.corner(square))
    for part, x, y in parts:
        part.paste(image, x, y)
    _draw_tokens(image, mode, scene, places, uploads)
    return canvas.saved(image, whole=scene.whole)


def _draw_tokens(
    image: Image.Image, mode: Mode, scene: Scene, places: Layout, uploads: Mapping[str, bytes]
) -> None:
    """Draw the tokens in view. Of two on one square, the lower shows only as a grey edge behind the other."""
    shown = [token for token in scene.tokens if scene.view.shows(token.square)]
    uppermost = {token.square: token for token in shown}
    shared = {token.square for token in shown if token is not uppermost[token.square]}
    size, rim = places.size, max(5, places.size // 7)
    halos, bodies = [], []
    for token in shown:
        (x, y), side = places.corner(token.square), round(size * _SHARED) if token.square in shared else size
        if token is not uppermost[token.square]:
            x, y = x + size - side + 1, y + size - side + 1
            bodies.append((sprite(mode, tiles.underneath, token.side, side), x, y))
        else:
            bodies.append((_body(mode, token, side, uploads), x, y))
            if (terrain := scene.board[token.square]) is not Terrain.OPEN:
                bodies.append((sprite(mode, tiles.ground, terrain, round(size * 0.3)), x, y))
        if token.active:
            halos.append((sprite(mode, tiles.halo, token.side, side + 2 * rim), x - rim, y - rim))
    for part, x, y in (*halos, *bodies):
        part.paste(image, x, y)


def _body(mode: Mode, token: Token, size: int, uploads: Mapping[str, bytes]) -> Sprite:
    if token.standing and token.portrait in uploads:
        return _with_portrait(token, size, uploads[token.portrait])
    return sprite(mode, tiles.token if token.standing else tiles.fallen, token.side, token.label, size)


@cached_within(2, canvas.sprite_bytes, key=lambda t, size, portrait: (t.side, t.label, t.portrait, size))
def _with_portrait(token: Token, size: int, portrait: bytes) -> Sprite:
    return canvas.converted("RGB", tiles.portrait_token(token.side, token.label, size, portrait))

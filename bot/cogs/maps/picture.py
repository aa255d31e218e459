"""The battle map as a picture, and in words for those who cannot see it."""

from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.cogs.maps import tiles
from bot.cogs.maps.description import alt_text, terrain_name
from bot.cogs.maps.labels import token_labels
from bot.i18n import Language, _, language, speaking
from bot.ui.font import font
from bot.ui.png import INK, PAPER, png
from rules import Fight, Side, Square, Terrain, positions
from rules.grid import BattleMap

__all__ = ["Scene", "Token", "alt_text", "draw", "scene_of", "token_labels"]

_BOARD_PIXELS = 900
_LARGEST_SQUARE = 96
_NARROWEST = 480
_HALO = 10

Legend = list[tuple[Image.Image, str]]


class Token(NamedTuple):
    square: Square
    standing: bool
    active: bool
    side: Side
    label: str


@dataclass(frozen=True, slots=True)
class Scene:
    """All that is drawn and nothing else: equal scenes give equal pictures."""

    board: BattleMap
    tokens: tuple[Token, ...]
    """From the bottom up: the fallen, those who stand, and the one whose turn it is."""
    reach: frozenset[Square]
    language: Language


def scene_of(fight: Fight) -> Scene:
    """Raises `Refused` if the fight has no map."""
    board, labels, pointed = positions.board_of(fight), token_labels(fight), fight.pointed
    tokens = [
        Token(positions.square_of(c), c.standing, c is pointed, c.side, labels[c.id])
        for c in fight.combatants
    ]
    tokens.sort(key=lambda token: (token.standing, token.active, token))
    reach = positions.reachable(fight, pointed) if pointed and fight.actions_left else {}
    return Scene(board, tuple(tokens), frozenset(reach), language.get())


def draw(scene: Scene) -> bytes:
    """A PNG. Several threads may draw at once."""
    board = scene.board
    size = min(_LARGEST_SQUARE, _BOARD_PIXELS // max(board.width, board.height))
    margin = min(44, size + 4)
    width = max(_NARROWEST, board.width * size + 2 * margin)
    left, bottom = (width - board.width * size) // 2, board.height * size + 2 * margin
    with speaking(scene.language):
        legend = _legend(scene, width)

    image = Image.new("RGB", (width, bottom + legend.height), PAPER)
    image.paste(legend, (0, bottom))
    _draw_board(image, scene, left, margin, size)
    _draw_coordinates(image, board, left, margin, size)
    _draw_tokens(image, scene, left, margin, size)
    return png(image)


def _draw_board(image: Image.Image, scene: Scene, left: int, top: int, size: int) -> None:
    board = scene.board
    for square in board.squares():
        tile = tiles.ground(board[square], size, reachable=square in scene.reach)
        image.paste(tile, (left + square.column * size, top + square.row * size))
    frame = (left - 2, top - 2, left + board.width * size + 1, top + board.height * size + 1)
    ImageDraw.Draw(image).rectangle(frame, outline=INK, width=2)


def _draw_coordinates(image: Image.Image, board: BattleMap, left: int, top: int, size: int) -> None:
    pen, letters = ImageDraw.Draw(image), font(min(30, round(size * 0.72)))
    for column in range(board.width):
        for y in (top // 2, top + board.height * size + top // 2):
            x = left + column * size + size // 2
            pen.text((x, y), str(Square(column, 0))[0], INK, letters, anchor="mm")
    for row in range(board.height):
        for x in (left - top // 2 - 1, left + board.width * size + top // 2):
            pen.text((x, top + row * size + size // 2), str(row + 1), INK, letters, anchor="mm")


def _draw_tokens(image: Image.Image, scene: Scene, left: int, top: int, size: int) -> None:
    def stamp(tile: Image.Image, square: Square, shift: float = 0) -> None:
        offset = round((size - tile.width) / 2 + shift * size)
        image.paste(tile, (left + square.column * size + offset, top + square.row * size + offset), tile)

    uppermost = {token.square: token for token in scene.tokens}
    for token in scene.tokens:
        if token.active:
            stamp(tiles.halo(token.side, size + 2 * max(_HALO, size // 7)), token.square)
    for token in uppermost.values():
        stamp(tiles.token(token.side, token.label, size, standing=token.standing), token.square)
        if (hidden := scene.board[token.square]) is not Terrain.OPEN:
            stamp(tiles.ground(hidden, round(size * 0.34)).convert("RGBA"), token.square, -0.34)
    for token in scene.tokens:
        if token is not uppermost[token.square]:
            stamp(tiles.underfoot(round(size * 0.44)), token.square, 0.38)


def _legend(scene: Scene, width: int) -> Image.Image:
    """Sized by the picture's width, since a phone shows every picture equally wide."""
    size = width // 27
    letters, step = font(round(size * 0.8)), round(size * 1.3)
    placed, x, y = [], size // 2, 0
    for tile, word in _explained(scene, size):
        length = step + round(letters.getlength(word))
        if x + length > width - size // 2:
            x, y = size // 2, y + step
        placed.append((x, y, tile, word))
        x += length + size * 2 // 3
    image = Image.new("RGB", (width, y + step if placed else 0), PAPER)
    pen = ImageDraw.Draw(image)
    for x, y, tile, word in placed:
        image.paste(tile, (x, y), tile)
        pen.text((x + step, y + size // 2), word, INK, letters, anchor="lm")
    return image


def _explained(scene: Scene, size: int) -> Legend:
    """Only what this map shows."""
    sides = {token.side for token in scene.tokens}
    words = {Side.PARTY: _("Characters"), Side.ENEMY: _("Enemies")}
    legend = [(tiles.token(side, "", size), words[side]) for side in Side if side in sides]
    legend += [(tiles.halo(token.side, size), _("Turn")) for token in scene.tokens if token.active]
    if not all(token.standing for token in scene.tokens):
        legend.append((tiles.underfoot(size), _("Has fallen")))
    if scene.reach:
        legend.append((tiles.ground(Terrain.OPEN, size, reachable=True), _("One Move")))
    present = {scene.board[square] for square in scene.board.squares()} - {Terrain.OPEN}
    return legend + [(tiles.ground(kind, size), terrain_name(kind)) for kind in Terrain if kind in present]

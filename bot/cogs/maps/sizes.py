"""Working out a new map's columns and rows from the options, the file's name and the picture's shape."""

import math
import re

from bot.i18n import _
from bot.problem import Problem
from rules.model.grid import LONGEST_SIDE

Size = tuple[int, int]
"""A width and a height, in squares or in pixels."""

_GRID = re.compile(
    r"(?<![0-9])(?<![0-9][a-z])([0-9]{1,2})[ _-]?[x×][ _-]?([0-9]{1,2})(?![.,a-z]?[0-9]|px)", re.IGNORECASE
)
"""Matches columns and rows in a file's name, where Discord turns spaces into `_`.

It does not match `1920x1080`, `22x17.5`, `70x70px`, or a part of a random name such as `k9d2x4qf81`.
"""
_SQUARE = re.compile(r"(?<![0-9])(?<![0-9][x×])([1-9][0-9]{1,2})[ _-]?(?:px|ppi)(?![a-z])", re.IGNORECASE)
"""Matches the side of a square in a file's name, as in `140px` or `140ppi`. `800x600px` does not match."""
_MOST_DISTORTION = 0.05
_MOST_LEFT_OVER = 0.15
"""How far, in squares, a picture's side may be from a whole number of the squares that its name gives."""


def without_picture(width: int | None, height: int | None) -> Size:
    if width is None or height is None:
        raise Problem(_("Give both `width` and `height`, in squares, or attach the map as `image`."))
    return width, height


def require_within_limits(width: int | None, height: int | None) -> None:
    if not all(1 <= side <= LONGEST_SIDE for side in (width, height) if side is not None):
        raise Problem(
            _(
                "A map has from 1 to {most} squares a side. Give a `width` or a `height` within that.",
                most=LONGEST_SIDE,
            )
        )


def with_picture(width: int | None, height: int | None, file_name: str, pixels: Size) -> Size:
    """The columns and rows of a map with a picture of this many `pixels`.

    The options win over a size in the file's name. A missing side follows from the picture's proportions.
    """
    if width is None and height is None:
        width, height = _from_name(file_name, pixels)
    ratio = pixels[0] / pixels[1]
    width, height = (
        width or max(1, round((height or 0) * ratio)),
        height or max(1, round((width or 0) / ratio)),
    )
    if max(width, height) > LONGEST_SIDE:
        raise Problem(
            _(
                "That picture would make a map of {width} × {height} squares, and a side holds {most}. "
                "Give a smaller size, or crop the picture.",
                width=width,
                height=height,
                most=LONGEST_SIDE,
            )
        )
    return width, height


def _from_name(file_name: str, pixels: Size) -> Size:
    """The one size that a file's name gives and that fits the picture.

    Columns and rows win over the side of a square, which is wrong once a picture has been resized.
    """
    grids, by_square = _named_grids(file_name, pixels), _grids_of_named_squares(file_name, pixels)
    sizes = grids & by_square or grids or by_square
    if len(sizes) == 1:
        return sizes.pop()
    if not sizes and (_GRID.search(file_name) or _SQUARE.search(file_name)):
        raise Problem(
            _(
                "The size in that file's name does not fit a picture of {width} × {height} pixels, so I "
                "cannot tell how many squares it has. Give `width` or `height`.",
                width=pixels[0],
                height=pixels[1],
            )
        )
    raise Problem(
        _(
            "I cannot tell how many squares that picture has. Give `width` or `height`, or put one size "
            "in the file's name, as in `tavern_22x17.jpg`."
        )
    )


def _named_grids(file_name: str, pixels: Size) -> set[Size]:
    """The columns and rows in a file's name that have the picture's proportions."""

    def distortion(grid: Size) -> float:
        return abs(math.log(grid[0] * pixels[1] / (grid[1] * pixels[0])))

    named = [(int(first), int(second)) for first, second in _GRID.findall(file_name)]
    # Some mapmakers write the rows first, and some pictures were turned after they were named.
    turned = [min(grid, grid[::-1], key=distortion) for grid in named if all(grid)]
    return {grid for grid in turned if distortion(grid) < _MOST_DISTORTION}


def _grids_of_named_squares(file_name: str, pixels: Size) -> set[Size]:
    """The grids that the sides of a square in a file's name give, where they divide the picture evenly."""
    grids = set()
    for side in map(int, _SQUARE.findall(file_name)):
        columns, rows = pixels[0] / side, pixels[1] / side
        # A single row or column means that the number is the picture's own size, as in `map_800px`.
        if all(round(n) > 1 and abs(n - round(n)) < _MOST_LEFT_OVER for n in (columns, rows)):
            grids.add((round(columns), round(rows)))
    return grids

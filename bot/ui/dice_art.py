"""The dice emojis. A success is solid and a failure hollow, so neither needs colour."""

import io

from PIL import Image, ImageDraw

SIZE = 128
_OVERSAMPLING = 4
_SOLID, _HOLLOW = "#15803d", "#8a8f98"
"""Each stands out from both of Discord's themes."""
_CORNERS = [(29, 29), (71, 71), (71, 29), (29, 71)]
_PIPS = {
    1: [(50, 50)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (50, 50)],
    4: _CORNERS,
    5: [*_CORNERS, (50, 50)],
    6: [(x, y) for x in (30, 70) for y in (25, 50, 75)],
}


def draw(face: int, success: bool) -> bytes:
    """A PNG with a clear background."""
    unit = SIZE * _OVERSAMPLING / 100
    image = Image.new("RGBA", (SIZE * _OVERSAMPLING,) * 2)
    pen = ImageDraw.Draw(image)
    if success:
        pen.rounded_rectangle((0, 0, 100 * unit, 100 * unit), 20 * unit, _SOLID)
    else:
        pen.rounded_rectangle(
            (5 * unit, 5 * unit, 95 * unit, 95 * unit), 18 * unit, None, _HOLLOW, int(6 * unit)
        )
    for x, y in _PIPS[face]:
        pen.circle((x * unit, y * unit), (10 if success else 9) * unit, "white" if success else _HOLLOW)
    file = io.BytesIO()
    image.reduce(_OVERSAMPLING).save(file, "PNG")
    return file.getvalue()

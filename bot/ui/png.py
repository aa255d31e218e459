"""Pictures as small files."""

import io

from PIL import Image

PAPER = "#f7f3e8"
INK = "#1d1f24"


def png(image: Image.Image) -> bytes:
    """With a palette, which takes less time than full colour and a third of the bytes."""
    file = io.BytesIO()
    image.quantize(255, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=4)
    return file.getvalue()

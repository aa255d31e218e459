"""Choosing the quality of a JPEG file so that it stays within a size."""

from collections.abc import Callable

_QUALITIES = (82, 65, 45, 25, 10)


def best_within(most_bytes: int, encode: Callable[[int], bytes]) -> bytes:
    """Call `encode` at the best quality that fits in `most_bytes`, or at the lowest if none fits."""
    for quality in _QUALITIES:
        data = encode(quality)
        if len(data) <= most_bytes:
            break
    return data

"""Discord's limits on channel routes: 50 requests a second in all, and 5 in 5 s for one route."""

import time
from collections.abc import Hashable


class RateLimits:
    def __init__(self) -> None:
        self._windows: dict[Hashable, tuple[float, int]] = {}

    def take(self, key: Hashable, requests: int, seconds: float) -> tuple[int, float]:
        """The requests left after this one, which are negative if it is refused, and for how long."""
        now = time.monotonic()
        ends, used = self._windows.get(key, (0, 0))
        if ends <= now:
            ends, used = now + seconds, 0
        self._windows[key] = ends, used + 1
        return requests - used - 1, ends - now

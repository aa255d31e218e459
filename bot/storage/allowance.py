"""The limit on how much one person adds to the database in an hour, so that nobody fills the host's disk."""

import time

from cachetools import LRUCache

from bot.i18n import _
from bot.problem import Problem

BYTES_AN_HOUR = 5_000_000
HOUR = 3600


class Allowances:
    def __init__(self) -> None:
        self._spent = LRUCache[int, tuple[float, int]](10_000)
        """For each recent person: when their hour began, and the bytes that they have added in it."""

    def has_room(self, user: int, size: int) -> bool:
        return self._current(user)[1] + size <= BYTES_AN_HOUR

    def spend(self, user: int, size: int) -> None:
        began, spent = self._current(user)
        self._spent[user] = began, spent + size

    def refusal(self, user: int) -> Problem:
        return Problem(
            _(
                "You have stored {megabytes} MB in the last hour, which is the limit, so that was not done. "
                "Try again {when}, or ask an admin. You can still end a fight.",
                megabytes=BYTES_AN_HOUR // 1_000_000,
                when=f"<t:{int(self._current(user)[0]) + HOUR}:R>",
            )
        )

    def _current(self, user: int) -> tuple[float, int]:
        now = time.time()
        began, spent = self._spent.get(user, (now, 0))
        return (began, spent) if now - began < HOUR else (now, 0)

"""Waiting for a condition, never for a time."""

import asyncio
import inspect
from collections.abc import Callable

PATIENCE_SECONDS = 60


async def until(condition: Callable[[], object]) -> None:
    """`condition` may be a coroutine function."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            result = condition()
            if await result if inspect.isawaitable(result) else result:
                return
            await asyncio.sleep(0.02)

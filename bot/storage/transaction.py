"""A connection that several commands can share, one after another, without paying for it.

Each statement costs a few trips to the driver's thread, which is most of a command's time. So the writes of
a fight's step are put off and sent together, and a savepoint is set only for a command that needs one.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import CursorResult, Executable, ScalarResult
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncTransaction

from bot.records import StoredFight

Values = Mapping[str, Any]


class Transaction:
    def __init__(self, connection: AsyncConnection) -> None:
        self.prefetched: dict[int, StoredFight] = {}
        """Open fights by channel, read ahead. Any direct write forgets them."""
        self._connection = connection
        self._put_off: list[tuple[Executable, Values]] = []
        self._part_start: int | None = None
        """While a part has written nothing: how many of the writes put off came before it."""
        self._savepoint: AsyncTransaction | None = None

    def put_off(self, statement: Executable, values: Values) -> None:
        """Write later, and before anything else is read or written. Different statements may swap order."""
        self._put_off.append((statement, values))

    async def execute(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[Any]:
        if statement.is_dml:
            self.prefetched.clear()
        if self._part_start is not None:
            await self.flush(self._part_start)
            self._part_start = 0
            if statement.is_dml or self._put_off:
                self._savepoint, self._part_start = await self._connection.begin_nested(), None
        await self.flush()
        return await self._connection.execute(statement, values)

    async def scalar(self, statement: Executable) -> Any:
        return (await self.execute(statement)).scalar()

    async def scalars(self, statement: Executable) -> ScalarResult[Any]:
        return (await self.execute(statement)).scalars()

    async def flush(self, count: int | None = None) -> None:
        """Send the writes put off, or the first `count` of them."""
        grouped: dict[Executable, list[Values]] = {}
        for statement, values in self._put_off[:count]:
            grouped.setdefault(statement, []).append(values)
        del self._put_off[:count]
        for statement, rows in grouped.items():
            await self._connection.execute(statement, rows)

    @asynccontextmanager
    async def part(self) -> AsyncIterator[None]:
        """One command's work: if it raises, it leaves no trace, and the other parts stand."""
        self._part_start, self._savepoint = len(self._put_off), None
        try:
            yield
        except Exception:
            del self._put_off[self._part_start or 0 :]
            if self._savepoint is not None:
                await self._savepoint.rollback()
            raise
        else:
            if self._savepoint is not None:
                await self._savepoint.commit()
        finally:
            self._part_start = self._savepoint = None

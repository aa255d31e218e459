"""A connection that several commands can share, one after another, without paying for it.

Each statement costs a few trips to the driver's thread, which is most of a command's time. So the writes of
a fight's step are put off and sent together, and a savepoint is set only for a command that needs one.
"""

import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import aiosqlite
from sqlalchemy import CursorResult, Executable, ScalarResult
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncTransaction

from bot.models.records import StoredFight
from bot.storage.prepared import Prepared

Values = Mapping[str, Any]
Query = tuple[Prepared, Values]


T = TypeVar("T")


class Transaction:
    def __init__(self, connection: AsyncConnection, sqlite: aiosqlite.Connection | None = None) -> None:
        """`sqlite` is the same connection as its driver has it, for prepared statements."""
        self.prefetched: dict[int, StoredFight] = {}
        """Open fights by channel, read ahead. Any direct write forgets them."""
        self.recovered = False
        """Whether the last part that raised went back to a savepoint, past any statement that failed."""
        self._connection = connection
        self._sqlite = sqlite
        self._put_off: list[tuple[Prepared, Values]] = []
        self._part_start: int | None = None
        """While a part has written nothing: how many of the writes put off came before it."""
        self._savepoint: AsyncTransaction | None = None
        self._ahead: tuple[Query, Any] | None = None

    async def begin_on_sqlite(self, ahead: Query | None) -> None:
        row = await self._in_one_trip(_begin, ahead)
        self._ahead = ahead and (ahead, row)

    async def _in_one_trip(self, work: Callable[[sqlite3.Connection, T], Any], argument: T) -> Any:
        """aiosqlite has no public way to run several statements in one trip to its thread."""
        driver: Any = self._sqlite
        return await driver._execute(work, driver._conn, argument)

    def put_off(self, statement: Prepared, values: Values) -> None:
        """Write later, and before anything else is read or written. Different statements may swap order."""
        self._put_off.append((statement, values))

    async def execute(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        await self._catch_up(writing=statement.is_dml)
        return await self._connection.execute(statement, values)

    async def first(self, query: Prepared, values: Values) -> Any:
        """A prepared query's first row, or None."""
        if self._sqlite is None:
            return (await self.execute(query.statement, values)).first()
        if self._ahead and self._ahead[0] == (query, values) and not self._put_off:
            (_query, row), self._ahead = self._ahead, None
            return row
        await self._catch_up(writing=False)
        rows = await self._sqlite.execute_fetchall(query.sql, query.parameters(values))
        return next(map(query.row._make, rows), None)

    async def scalar(self, statement: Executable) -> Any:
        return (await self.execute(statement)).scalar()

    async def scalars(self, statement: Executable) -> ScalarResult[Any]:
        return (await self.execute(statement)).scalars()

    async def flush(self, count: int | None = None) -> None:
        """Send the writes put off, or the first `count` of them."""
        grouped: dict[Prepared, list[Values]] = {}
        for statement, values in self._put_off[:count]:
            grouped.setdefault(statement, []).append(values)
        del self._put_off[:count]
        if self._sqlite is None:
            for statement, rows in grouped.items():
                await self._connection.execute(statement.statement, rows)
        elif grouped:
            self._ahead = None
            await self._in_one_trip(_write, grouped)

    @asynccontextmanager
    async def part(self) -> AsyncIterator[None]:
        """One command's work: if it raises, it leaves no trace, and the other parts stand."""
        self._part_start, self._savepoint, self.recovered = len(self._put_off), None, False
        try:
            yield
        except Exception:
            del self._put_off[self._part_start or 0 :]
            if self._savepoint is not None:
                await self._savepoint.rollback()
                self.recovered = True
            raise
        else:
            if self._savepoint is not None:
                await self._savepoint.commit()
        finally:
            self._part_start = self._savepoint = None

    async def _catch_up(self, *, writing: bool) -> None:
        """Send what was put off, with a savepoint ahead of the present part's first write."""
        if writing:
            self.prefetched.clear()
            self._ahead = None
        if self._part_start is not None:
            await self.flush(self._part_start)
            self._part_start = 0
            if writing or self._put_off:
                self._savepoint, self._part_start = await self._connection.begin_nested(), None
        await self.flush()


def _begin(connection: sqlite3.Connection, ahead: Query | None) -> Any:
    connection.execute("BEGIN IMMEDIATE")
    if ahead is None:
        return None
    query, values = ahead
    return next(
        map(query.row._make, connection.execute(query.sql, query.parameters(values)).fetchall()), None
    )


def _write(connection: sqlite3.Connection, grouped: Mapping[Prepared, list[Values]]) -> None:
    for statement, rows in grouped.items():
        connection.executemany(statement.sql, map(statement.parameters, rows))

"""A database transaction that several commands can share, one after another.

Each statement costs a trip to SQLite's thread or to the PostgreSQL server, which is most of a command's time.
So the writes of a fight's step are queued and sent together, and a savepoint is set only for a command that
needs one.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import aiosqlite
from sqlalchemy import CursorResult, Executable, ScalarResult
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncTransaction

from bot.models.records import StoredFight
from bot.storage.engine.prepared import Prepared, Values, Write, as_one_statement, batches

_ROW_BYTES = 80
"""The size of a row's small columns and its indexes."""


class Transaction:
    def __init__(self, connection: AsyncConnection, sqlite: aiosqlite.Connection | None = None) -> None:
        """Wrap a connection.

        `sqlite` is its aiosqlite connection, which runs prepared statements directly.
        """
        self.prefetched: dict[int, StoredFight] = {}
        """Open fights by channel, loaded in advance. A write through `execute` clears them."""
        self.added = 0
        """About how many bytes the current command has added to the database, pictures aside."""
        self.recovered = False
        """Whether the last `part` failed and rolled back to its savepoint, leaving the transaction usable."""
        self._connection = connection
        self._sqlite = sqlite
        self._queued: list[Write] = []
        self._part_start: int | None = None
        """How many queued writes belong to earlier parts. None outside a part, or once it has a savepoint."""
        self._savepoint: AsyncTransaction | None = None

    def queue(self, statement: Prepared, values: Values) -> None:
        """Queue a write, to be sent before the next statement or the commit.

        Only writes to the same row are sure to keep their order.
        """
        self._queued.append((statement, values))

    def count_row(self, content: str | bytes) -> None:
        """Add a new row to `added`. `content` is its one large value."""
        self.added += _ROW_BYTES + len(content.encode() if isinstance(content, str) else content)

    def drop_prefetched(self, sheet: int) -> None:
        """Forget the prefetched fights that show a sheet, because it changed, or joined or left a fight."""
        for channel in [channel for channel, stored in self.prefetched.items() if sheet in stored.states]:
            del self.prefetched[channel]

    async def execute(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        await self._send_queued(writing=statement.is_dml)
        return await self._connection.execute(statement, values)

    async def first(self, query: Prepared, values: Values) -> Any:
        """A prepared query's first row, or None."""
        if self._sqlite is None:
            return (await self.execute(query.statement, values)).first()
        await self._send_queued(writing=False)
        rows = await self._sqlite.execute_fetchall(query.sql, query.parameters(values))
        return next(map(query.row._make, rows), None)

    async def scalar(self, statement: Executable) -> Any:
        return (await self.execute(statement)).scalar()

    async def scalars(self, statement: Executable) -> ScalarResult[Any]:
        return (await self.execute(statement)).scalars()

    async def flush(self, count: int | None = None) -> None:
        """Send the queued writes, or the first `count` of them."""
        writes = self._queued[:count]
        del self._queued[:count]
        for batch in batches(writes):
            if self._sqlite is None:
                await self._connection.exec_driver_sql(*as_one_statement(batch, self._connection.dialect))
                continue
            grouped: dict[str, list[Values]] = {}
            for statement, values in batch:
                grouped.setdefault(statement.sql, []).append(statement.parameters(values))
            for sql, rows in grouped.items():
                await self._sqlite.executemany(sql, rows)

    @asynccontextmanager
    async def part(self) -> AsyncIterator[None]:
        """Isolate one command's work: if the block raises, only its own writes are undone."""
        self._part_start, self._savepoint, self.recovered = len(self._queued), None, False
        try:
            yield
        except Exception:
            del self._queued[self._part_start or 0 :]
            if self._savepoint is not None:
                await self._savepoint.rollback()
                self.recovered = True
            raise
        else:
            if self._savepoint is not None:
                await self._savepoint.commit()
        finally:
            self._part_start = self._savepoint = None

    async def _send_queued(self, *, writing: bool) -> None:
        """Send the queued writes, setting a savepoint before the current part's first write."""
        if writing:
            self.prefetched.clear()
        if self._part_start is not None:
            await self.flush(self._part_start)
            self._part_start = 0
            if writing or self._queued:
                self._savepoint, self._part_start = await self._connection.begin_nested(), None
        await self.flush()

"""The few statements that every move runs, compiled once."""

from collections import namedtuple
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Insert, Select, TextClause, Update
from sqlalchemy.dialects import sqlite


class Prepared:
    """On SQLite it goes straight to aiosqlite: one trip to its thread, where a cursor takes three or four.

    No type conversion applies there, so a boolean comes back as 0 or 1. `columns` are those that it writes.
    """

    def __init__(
        self,
        statement: Select[*tuple[Any, ...]] | Insert | Update | TextClause,
        columns: Sequence[str] | None = None,
    ) -> None:
        self.statement = statement
        compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=columns)
        self.sql = str(compiled)
        self._constants = {
            name: value for name, value in (compiled.params or {}).items() if value is not None
        }
        selected = statement.selected_columns.keys() if isinstance(statement, Select) else []
        self.row: Any = namedtuple("Row", selected)  # type: ignore[misc]

    def parameters(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {**self._constants, **values}

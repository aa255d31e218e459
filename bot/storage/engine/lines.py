"""An SQL aggregate with which one query reads a row together with the rows that refer to it."""

from typing import Any

from sqlalchemy import Text
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import GenericFunction


class Lines(GenericFunction[str]):
    """Joins a column's values, one to a line.

    SQLAlchemy's `aggregate_strings` does the same, but cannot be compiled in advance.
    """

    type = Text()
    inherit_cache = True


@compiles(Lines)
def _lines(element: Lines, compiler: Any, **options: Any) -> str:
    name = "group_concat" if compiler.dialect.name == "sqlite" else "string_agg"
    return f"{name}(CAST({compiler.process(element.clauses, **options)} AS TEXT), '\n')"

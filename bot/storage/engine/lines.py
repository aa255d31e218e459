"""An SQL aggregate with which one query reads a row together with the rows that refer to it."""

from typing import Any

from sqlalchemy import ColumnElement, Text, cast, literal_column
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


def spaced(first: ColumnElement[Any], *rest: ColumnElement[Any]) -> ColumnElement[str]:
    """Several columns as one text, with a space between each two."""
    text: ColumnElement[str] = cast(first, Text)
    for column in rest:
        text = text + literal_column("' '", Text) + cast(column, Text)
    return text

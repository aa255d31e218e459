"""Converting every fight's log, and reading one."""

from collections.abc import Iterator
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, Row, Text, bindparam, func, literal, select, tuple_, update

from migrations.format_2 import Json
from migrations.format_2.tables import log

ROWS_AT_A_TIME = 100

_OLD_OPENING, _NEW_OPENING = '{"format":1', '{"format":2'
_DISADVANTAGE = {"cause": "chosen", "mode": "desvantagem"}
_REWRITE = update(log).where(log.c.fight_id == bindparam("fight"), log.c.version == bindparam("step"))


def convert(db: Connection) -> None:
    """Convert all logs. The database raises the format's number, and only two kinds of event are parsed."""
    rest = func.substr(log.c.document, len(_OLD_OPENING) + 1, type_=Text)
    db.execute(
        update(log)
        .where(log.c.document.startswith(_OLD_OPENING))
        .values(document=literal(_NEW_OPENING) + rest)
    )
    for rows in _batches(db, log.c.document.contains('"tested"') | log.c.document.contains('"distracted"')):
        changes = [{"fight": r.fight_id, "step": r.version, "document": _converted(r.document)} for r in rows]
        db.execute(_REWRITE, changes)


def steps(db: Connection, fight: int) -> Iterator[list[Json]]:
    """The events of each step of a fight, oldest first."""
    for rows in _batches(db, log.c.fight_id == fight):
        yield from (orjson.loads(row.document)["events"] for row in rows)


def _batches(db: Connection, condition: ColumnElement[bool]) -> Iterator[list[Row[*tuple[Any, ...]]]]:
    order, last = (log.c.fight_id, log.c.version), (0, 0)
    query = select(*order, log.c.document).where(condition).order_by(*order).limit(ROWS_AT_A_TIME)
    while rows := list(db.execute(query.where(tuple_(*order) > last))):
        yield rows
        last = rows[-1].fight_id, rows[-1].version


def _converted(document: str) -> str:
    return orjson.dumps({"format": 2, "events": list(map(_event, orjson.loads(document)["events"]))}).decode()


def _event(event: Json) -> Json:
    if event["kind"] == "tested":
        return event | {"kind": "rolled", "purpose": "ability"}
    if event["kind"] == "distracted" and not event.get("factors"):
        return event | {"factors": [_DISADVANTAGE]}
    return event

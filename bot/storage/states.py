"""Characters' states as JSON, and the columns that read them along with a fight or a sheet."""

from functools import lru_cache
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Integer, cast, func, select

from bot.models.records import OpenFight
from bot.storage.engine.lines import Lines, spaced
from bot.storage.tables import fighters, fights, sheets
from rules.model.character import CharacterState

_STATE = TypeAdapter(CharacterState)
_LONGEST_CACHED = 600


class InFight(NamedTuple):
    """The fields of `StoredFight` that come from its characters' sheets."""

    states: dict[int, CharacterState]
    shared: frozenset[int]
    away: frozenset[int]


def dump(state: CharacterState) -> str:
    return _STATE.dump_json(state, exclude_defaults=True).decode()


def load(document: str) -> CharacterState:
    return _cached(document) if len(document) <= _LONGEST_CACHED else _STATE.validate_json(document)


_cached = lru_cache(maxsize=2048)(_STATE.validate_json)


_others, _holding = fighters.alias(), fights.alias()
_FIGHTS_HOLDING = select(func.count()).where(_others.c.sheet_id == sheets.c.id).scalar_subquery()

OF_FIGHT = (
    select(Lines(spaced(sheets.c.id, _FIGHTS_HOLDING, cast(sheets.c.away, Integer), sheets.c.state)))
    .join_from(fighters, sheets)
    .where(fighters.c.fight_id == fights.c.id)
    .scalar_subquery()
    .label("states")
)
"""A column for a query of fights, which `in_fight` reads."""

FIGHTS_OF_SHEET = (
    select(Lines(spaced(_holding.c.id, _holding.c.channel_id, _holding.c.gm_id)))
    .join_from(fighters, _holding)
    .where(fighters.c.sheet_id == sheets.c.id)
    .scalar_subquery()
    .label("fights")
)
"""A column for a query of sheets, which `open_fights` reads."""


def in_fight(column: str | None) -> InFight:
    rows = [line.split(" ", 3) for line in column.split("\n")] if column else []
    return InFight(
        {int(sheet): load(state) for sheet, _count, _away, state in rows},
        frozenset(int(sheet) for sheet, count, _away, _state in rows if count != "1"),
        frozenset(int(sheet) for sheet, _count, away, _state in rows if away == "1"),
    )


def open_fights(column: str | None) -> tuple[OpenFight, ...]:
    lines = column.split("\n") if column else []
    return tuple(sorted(OpenFight(*map(int, line.split())) for line in lines))

"""Reading, converting and writing back each campaign's rows.

Memory holds one campaign's entries and sheets, and one fight with its compressed snapshots.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import orjson
from sqlalchemy import Connection, Executable, Row, bindparam, delete, exists, insert, select, update

from migrations.format_2 import Json, fights, log, open_fights, orders, players, potions, tables
from migrations.format_2.compendium import KINDS, Compendium
from migrations.format_2.fights import History
from migrations.format_2.ledger import Account
from migrations.format_2.open_fights import OpenFight
from migrations.format_2.sheets import Sheet

FightRow = Row[*tuple[Any, ...]]

_ENCOUNTERS = ("encounter", "replaced-encounter")
_entries, _fights, _snapshots, _orders = (
    tables.entries.c,
    tables.fights.c,
    tables.snapshots.c,
    tables.orders.c,
)

_ENTRIES = (
    select(_entries.kind, _entries.key, _entries.document)
    .where(_entries.campaign_id == bindparam("campaign"))
    .order_by(_entries.retired)
)
_SHEETS = select(tables.sheets).where(tables.sheets.c.campaign_id == bindparam("campaign"))
_FIGHTS = (
    select(*(column for column in _fights if column is not _fights.document))
    .add_columns(exists().where(_snapshots.fight_id == _fights.id).label("has_snapshots"))
    .add_columns(exists().where(_orders.fight_id == _fights.id).label("has_orders"))
    .where(_fights.campaign_id == bindparam("campaign"))
    .order_by(_fights.updated_at, _fights.id)
)
_DOCUMENT = select(_fights.document).where(_fights.id == bindparam("fight"))
_SNAPSHOTS = (
    select(tables.snapshots, tables.log.c.at)
    .outerjoin(
        tables.log,
        (tables.log.c.fight_id == _snapshots.fight_id) & (tables.log.c.version == _snapshots.version),
    )
    .where(_snapshots.fight_id == bindparam("fight"))
    .order_by(_snapshots.depth.desc())
)
_ORDERS = select(tables.orders).where(_orders.fight_id == bindparam("fight"))

_PUT_ENTRY = update(tables.entries).where(
    _entries.campaign_id == bindparam("campaign"),
    _entries.kind == bindparam("of_kind"),
    _entries.key == bindparam("name"),
)
_PUT_SHEET = update(tables.sheets).where(tables.sheets.c.id == bindparam("sheet"))
_PUT_FIGHT = update(tables.fights).where(_fights.id == bindparam("fight"))
_PUT_SNAPSHOT = update(tables.snapshots).where(
    _snapshots.fight_id == bindparam("fight"), _snapshots.slot == bindparam("place")
)
_PUT_ORDERS = update(tables.orders).where(
    _orders.fight_id == bindparam("fight"), _orders.combatant == bindparam("who")
)


def convert_all(db: Connection) -> None:
    """Convert every campaign. The logs must be converted first."""
    # Older releases kept the snapshots of undone steps, which nothing reads.
    depth = select(_fights.depth).where(_fights.id == _snapshots.fight_id).scalar_subquery()
    db.execute(delete(tables.snapshots).where(_snapshots.depth > depth))
    for campaign, masters in db.execute(select(tables.campaigns)).all():
        _Campaign(db, campaign).convert(orjson.loads(masters).get("members", ()))


class _Campaign:
    def __init__(self, db: Connection, campaign: int) -> None:
        self._db, self._id = db, campaign
        self._entries = db.execute(_ENTRIES, {"campaign": campaign}).all()
        self._compendium = Compendium(
            (row.kind, orjson.loads(row.document)) for row in self._entries if row.kind in KINDS
        )
        rows = db.execute(_SHEETS, {"campaign": campaign})
        self._sheets = {row.id: Sheet.read(row, self._compendium) for row in rows}
        self._players: set[int] = set()
        """Those whose latest fight has been found."""

    def convert(self, gms: Sequence[int]) -> None:
        rows = self._db.execute(_FIGHTS, {"campaign": self._id}).all()
        still_open = (OpenFight(row.id, row.gm_id, self._read_fight(row)) for row in rows if row.is_open)
        accounts = open_fights.settle(still_open, self._sheets, self._compendium, gms)
        sheets = [
            {"sheet": sheet.id, "document": _dump(sheet.entry), "state": _dump(sheet.state.document())}
            for sheet in self._sheets.values()
        ]
        self._write(_PUT_SHEET, sheets)
        self._write(_PUT_ENTRY, list(self._changed_encounters()))
        for row in reversed(rows):
            try:
                self._convert_fight(row, accounts.get(row.id, {}))
            except Exception as error:
                error.add_note(f"While converting the fight with id {row.id}, in channel {row.channel_id}.")
                raise

    def _changed_encounters(self) -> Iterator[Json]:
        for row in self._entries:
            if row.kind in _ENCOUNTERS:
                old = orjson.loads(row.document)
                if (new := potions.converted_encounter(old, self._compendium)) != old:
                    yield {"campaign": self._id, "of_kind": row.kind, "name": row.key, "document": _dump(new)}

    def _read_fight(self, row: FightRow) -> Json:
        return _fight_in(self._db.execute(_DOCUMENT, {"fight": row.id}).scalar_one())

    def _convert_fight(self, row: FightRow, settled: Mapping[int, Account | None]) -> None:
        old = self._read_fight(row)
        history = History(row.id, old, self._compendium, self._sheets, settled)
        new = history.converted()
        if row.is_open:
            new = fights.with_unlocked(new, self._compendium, self._sheets)
            held = {c["origin"]["sheet"] for c, is_out in fights.characters(new) if not is_out}
            index = [{"sheet_id": sheet, "fight_id": row.id} for sheet in held if sheet in self._sheets]
            self._write(insert(tables.fighters), index)
        self._write(
            _PUT_FIGHT, [{"fight": row.id, "document": _document(new), "panel_mark": _live_mark(row)}]
        )
        if row.has_snapshots:
            self._convert_snapshots(row, history)
        if row.has_orders:
            self._convert_orders(row, new)
        self._note_players(row, old)

    def _convert_snapshots(self, row: FightRow, history: History) -> None:
        """Convert a fight's snapshots, newest first, and write the journal rows of their steps."""
        part_of = {"campaign_id": self._id, "fight_id": row.id, "channel_id": row.channel_id, "undone": False}
        snapshots, journal = [], []
        for snapshot in self._db.execute(_SNAPSHOTS, {"fight": row.id}).all():
            step = {"step": snapshot.version, "user_id": snapshot.undoable_by or 0, "at": snapshot.at or 0}
            earlier = _fight_in(zlib.decompress(snapshot.compressed))
            for sheet, change in history.step_back(earlier, snapshot.version):
                line = {"sheet_id": sheet.id, "owner_id": sheet.owner, "document": _dump(change)}
                journal.append(part_of | step | line)
            compressed = zlib.compress(_document(history.converted()).encode(), 1)
            snapshots.append({"fight": row.id, "place": snapshot.slot, "compressed": compressed})
        self._write(_PUT_SNAPSHOT, snapshots)
        self._write(insert(tables.journal), journal[::-1])

    def _convert_orders(self, row: FightRow, fight: Json) -> None:
        for left in self._db.execute(_ORDERS, {"fight": row.id}).all():
            new = orders.converted(orjson.loads(left.document), left.combatant, fight, self._compendium)
            self._write(_PUT_ORDERS, [{"fight": row.id, "who": left.combatant, "document": _dump(new)}])

    def _note_players(self, row: FightRow, fight: Json) -> None:
        """Record this fight for those who played in it and in no later one. An erased GM's id is 0."""
        owners = players.candidates(fight)
        owners = {
            user: own for user, own in owners.items() if user != row.gm_id and user not in self._players
        }
        played = players.who_played(owners, log.steps(self._db, row.id)) if owners else set()
        self._players |= played
        if row.gm_id:
            latest = [{"campaign_id": self._id, "user_id": user, "fight_id": row.id} for user in played]
            self._write(insert(tables.players), latest)

    def _write(self, statement: Executable, rows: Sequence[Json]) -> None:
        if rows:
            self._db.execute(statement, rows)


def _live_mark(row: FightRow) -> str:
    """The record of what a fight's live message shows. An older release's panel counts as up to date."""
    if row.panel_id is None:
        return ""
    return str(row.panel_mark) if row.panel_mark.startswith("{") else _dump({"version": row.version})


def _fight_in(document: str | bytes) -> Json:
    fight: Json = orjson.loads(document)["fight"]
    return fight


def _document(fight: Json) -> str:
    return _dump({"format": 2, "fight": fight})


def _dump(value: Json) -> str:
    return orjson.dumps(value).decode()

"""Years of play, written straight into the SQLite file of a stopped bot."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, NullPool, create_engine, insert, select, update

from bot.storage.tables import fights, journal, log


def lengthen_log(url: str, entries: int) -> None:
    """Repeat the last log entry of the database's newest fight."""
    with _transaction(url) as db:
        last = db.execute(select(log).order_by(log.c.fight_id.desc(), log.c.version.desc()).limit(1)).one()
        copies = [
            last._asdict() | {"version": last.version + n, "interaction_id": -n}
            for n in range(1, entries + 1)
        ]
        db.execute(insert(log), copies)
        db.execute(update(fights).filter_by(id=last.fight_id).values(version=last.version + entries))


def multiply_fight(url: str, copies: int) -> None:
    """Copy the database's one ended fight, with its log. Every tenth copy stays in its channel."""
    with _transaction(url) as db:
        fight, entries = db.execute(select(fights)).one(), db.execute(select(log)).all()
        ids = range(fight.id + 1, fight.id + 1 + copies)
        rows = [fight._asdict() | {"id": n, "channel_id": n if n % 10 else fight.channel_id} for n in ids]
        db.execute(insert(fights), rows)
        logs = [entry._asdict() | {"fight_id": n} for n in ids for entry in entries]
        db.execute(insert(log), [entry | {"interaction_id": n} for n, entry in enumerate(logs)])


def repeat_journal_entry(url: str, copies: int) -> None:
    """Copy the journal's one entry."""
    with _transaction(url) as db:
        rows = db.execute(select(*(column for column in journal.c if column.name != "id"))).all()
        more = [row._asdict() | {"entry": row.entry + n} for n in range(1, copies + 1) for row in rows]
        db.execute(insert(journal), more)


@contextmanager
def _transaction(url: str) -> Iterator[Connection]:
    with create_engine(url, poolclass=NullPool).begin() as db:
        yield db

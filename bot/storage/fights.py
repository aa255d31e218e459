"""Reading and writing fights, and the snapshots that undo restores."""

import time
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Row,
    bindparam,
    column,
    delete,
    exists,
    func,
    insert,
    select,
    text,
    update,
)

from bot.models.records import Campaign, LiveMark, OpenFight, StoredFight, is_secret
from bot.storage import campaigns, documents, fighters, journal, orders, pictures, states, tables, timers
from bot.storage.engine.prepared import Prepared
from bot.storage.engine.transaction import Transaction
from bot.storage.tables import fights, log, snapshots
from rules.changes.renaming import with_later_names
from rules.events import Event, Undone
from rules.events.table import Concealed
from rules.mechanics import characters
from rules.model.fight import Fight

UNDO_DEPTH = 50
_LARGE_SNAPSHOT = 8000

_SELECT = (
    select(*(c for c in fights.c if c is not fights.c.campaign_id), *campaigns.COLUMNS)
    .add_columns(orders.OF_FIGHT, states.OF_FIGHT)
    .join_from(fights, tables.campaigns)
    .where(tables.campaigns.c.guild_id != tables.DELETED)
)
_LOGGED = exists().where(log.c.interaction_id == bindparam("interaction", type_=BigInteger))
_LATEST = Prepared(
    _SELECT.add_columns(_LOGGED.label("logged"))
    .where(fights.c.channel_id == bindparam("channel"))
    .order_by(fights.c.id.desc())
    .limit(1)
)
_BY_ID = _SELECT.where(fights.c.id == bindparam("fight"))
_ANY_LOGGED = exists().where(log.c.interaction_id.in_(bindparam("interactions", expanding=True)))
# The bare `is_open` matches the partial index's condition. SQLite would not use the index for `is_open = 1`.
_OPEN_IN = _SELECT.add_columns(_ANY_LOGGED.label("logged")).where(
    column("is_open"), fights.c.channel_id.in_(bindparam("channels", expanding=True))
)
_UPDATE = update(fights).where(fights.c.id == bindparam("fight"))
_ADVANCE = Prepared(
    _UPDATE, ["gm_id", "is_open", "version", "depth", "updated_at", "changed_in", "document"], key=["fight"]
)
_REWRITE = Prepared(_UPDATE, ["changed_in", "document"], key=["fight"])
_SET_LIVE = Prepared(_UPDATE, ["panel_id", "panel_mark"], key=["fight"])
_APPEND = Prepared(insert(log), log.c.keys())
# Raw SQL, because both databases accept this upsert, whereas SQLAlchemy needs a statement for each.
_SNAPSHOT = Prepared(
    text(
        "INSERT INTO snapshots (fight_id, slot, depth, version, compressed, undoable_by) "
        "VALUES (:fight, :slot, :depth, :version, :compressed, :undoable_by) ON CONFLICT (fight_id, slot) "
        "DO UPDATE SET depth = excluded.depth, version = excluded.version, compressed = excluded.compressed, "
        "undoable_by = excluded.undoable_by"
    ),
    key=["fight", "slot"],
)
_DROP_SNAPSHOT = Prepared(
    delete(snapshots).where(
        snapshots.c.fight_id == bindparam("fight"), snapshots.c.slot == bindparam("slot")
    ),
    key=["fight", "slot"],
)

_parsed = documents.ParsedFights()


def _from_row(row: Row[*tuple[Any, ...]]) -> StoredFight:
    """Build a stored fight, whose characters show the states of their sheets."""
    read = states.in_fight(row.states)
    return StoredFight(
        row.id,
        campaigns.from_row(row),
        row.channel_id,
        row.gm_id,
        row.version,
        row.depth,
        row.updated_at,
        row.panel_id,
        row.panel_mark,
        bool(row.gm_warned),
        row.document,
        characters.apply_states(_parsed.load(row.channel_id, row.document), read.states),
        orders.in_fight(row.orders),
        read.states,
        read.shared,
        row.changed_in,
        read.away,
    )


async def prefetch(db: Transaction, channels: Sequence[int], interactions: Sequence[int]) -> None:
    """Read several channels' open fights in one query, and keep them in the transaction for `latest`.

    If one of `interactions` is already in a log, no fight is kept, so that `latest` checks each for itself.
    """
    rows = await db.execute(_OPEN_IN, {"channels": channels, "interactions": interactions})
    db.prefetched = {row.channel_id: _from_row(row) for row in rows if not row.logged}


async def latest(db: Transaction, channel: int, interaction: int = 0) -> tuple[StoredFight | None, bool]:
    """Return the channel's open or last fight, and whether `interaction` is already in a fight's log."""
    if ahead := db.prefetched.pop(channel, None):
        return ahead, False
    row = await db.first(_LATEST, {"channel": channel, "interaction": interaction})
    return (None, False) if row is None else (_from_row(row), bool(row.logged))


async def by_id(db: Transaction, fight: int) -> StoredFight | None:
    row = (await db.execute(_BY_ID, {"fight": fight})).first()
    return None if row is None else _from_row(row)


async def of_channel(db: Transaction, channel: int) -> list[int]:
    """The ids of a channel's fights, oldest first."""
    query = select(fights.c.id).join_from(fights, tables.campaigns).order_by(fights.c.id)
    return list(
        await db.scalars(
            query.where(fights.c.channel_id == channel, tables.campaigns.c.guild_id != tables.DELETED)
        )
    )


async def previous(db: Transaction, stored: StoredFight) -> StoredFight | None:
    """Read the fight that came before this one in its channel, if there is one."""
    query = _SELECT.where(fights.c.channel_id == stored.channel, fights.c.id < stored.id)
    row = (await db.execute(query.order_by(fights.c.id.desc()).limit(1))).first()
    return None if row is None else _from_row(row)


async def count_open(db: Transaction, campaign: int) -> int:
    return (
        await db.scalar(select(func.count()).where(fights.c.campaign_id == campaign, fights.c.is_open)) or 0
    )


async def open_with_sheets(db: Transaction, sheets: Collection[int], *, but: int = 0) -> list[StoredFight]:
    """Read the open fights that hold any of these sheets, except the one whose id is `but`."""
    index = tables.fighters
    holding = select(index.c.fight_id).where(index.c.sheet_id.in_(list(sheets)), index.c.fight_id != but)
    query = _SELECT.where(fights.c.id.in_(holding))
    return [_from_row(row) for row in await db.execute(query.order_by(fights.c.id))]


async def open_in(db: Transaction, campaign: int) -> list[StoredFight]:
    query = _SELECT.where(fights.c.campaign_id == campaign, fights.c.is_open)
    return [_from_row(row) for row in await db.execute(query)]


async def run_by(db: Transaction, guild: int, gm: int) -> list[OpenFight]:
    """List the open fights of a server that have this GM, oldest first."""
    query = select(fights.c.id, fights.c.channel_id, fights.c.gm_id).join_from(fights, tables.campaigns)
    query = query.where(tables.campaigns.c.guild_id == guild, fights.c.gm_id == gm, fights.c.is_open)
    return [OpenFight(*row) for row in await db.execute(query.order_by(fights.c.id))]


async def open_with_bags(db: Transaction, campaign: int) -> list[StoredFight]:
    """Read a campaign's open fights in which someone carries an item."""
    has_bag = fights.c.document.contains('"bag":')
    query = _SELECT.where(fights.c.campaign_id == campaign, fights.c.is_open, has_bag)
    return [_from_row(row) for row in await db.execute(query)]


async def changed_since(db: Transaction, moment: float, most: int) -> list[tuple[int, int, int]]:
    """List the id, version and server id of up to `most` fights changed after `moment`, the latest first."""
    query = select(fights.c.id, fights.c.version, tables.campaigns.c.guild_id).join_from(
        fights, tables.campaigns
    )
    query = query.where(fights.c.updated_at > int(moment)).order_by(fights.c.updated_at.desc()).limit(most)
    return [(row.id, row.version, row.guild_id) for row in await db.execute(query)]


async def create(
    db: Transaction,
    campaign: Campaign,
    channel: int,
    gm: int,
    fight: Fight,
    events: Sequence[Event],
    interaction: int,
) -> StoredFight:
    """Store a new fight, with `events` as the first step of its log."""
    values = {"campaign_id": campaign.id, "channel_id": channel, "gm_id": gm, "is_open": True, "version": 0}
    values |= {"depth": 0, "updated_at": 0, "gm_warned": False}
    statement = insert(fights).values(**values, panel_mark="", document="").returning(fights.c.id)
    blank = StoredFight(
        (await db.execute(statement)).scalar_one(), campaign, channel, gm, 0, 0, 0, None, "", False, "", fight
    )
    db.count_row(document := documents.dump_fight(fight))
    return await note(db, blank.but(document=document), events, interaction)


async def change(
    db: Transaction,
    before: StoredFight,
    after: StoredFight,
    events: Sequence[Event],
    interaction: int,
    undoable_by: int | None = None,
    *,
    keeps_timers: bool = False,
) -> StoredFight:
    """Store and log a step, with a snapshot for undo. The GM may undo it, and so may `undoable_by`."""
    _save_snapshot(db, before.id, before.depth + 1, before.version + 1, before.document, undoable_by)
    after = after.but(depth=before.depth + 1, document=_parsed.dump(before.channel, after.fight))
    fighters.follow(db, before.id, before.fight, after.fight)
    pictures.keep_for_undo(db, before, after)
    db.added += max(0, len(after.document.encode()) - len(before.document.encode()))
    return await note(db, after, events, interaction, keeps_timers=keeps_timers)


def rewrite(db: Transaction, before: StoredFight, fight: Fight) -> StoredFight:
    """Store a change to a fight without logging a step. Its version and snapshots stay as they are."""
    after = before.but(fight=fight, document=_parsed.dump(before.channel, fight))
    db.prefetched.pop(before.channel, None)
    db.queue(_REWRITE, {"fight": before.id, "changed_in": after.changed_in, "document": after.document})
    fighters.follow(db, before.id, before.fight, fight)
    return after


def _save_snapshot(
    db: Transaction, fight: int, depth: int, step: int, document: str, undoable_by: int | None = None
) -> None:
    """Store `document` as the state that undoing `step` restores. Only the last `UNDO_DEPTH` are kept."""
    ring = {"fight": fight, "slot": depth % UNDO_DEPTH, "depth": depth, "undoable_by": undoable_by}
    compressed = documents.compress(document)
    db.queue(_SNAPSHOT, ring | {"version": step, "compressed": compressed})
    # Once the ring is full, a snapshot replaces another. A large one may still replace a much smaller one.
    if depth <= UNDO_DEPTH or len(compressed) > _LARGE_SNAPSHOT:
        db.count_row(compressed)


class Undoable(NamedTuple):
    """A step that can be undone."""

    step: int
    snapshot: Fight
    """The fight before it. `last_id` is today's, so that an old button cannot refer to a later arrival."""
    rows: Sequence[Row[*tuple[Any, ...]]]
    """Its row of `snapshots`, and then those of the secret steps made since."""


async def undoable(db: Transaction, before: StoredFight, player: int | None = None) -> Undoable | None:
    """Find the fight's last step or, with `player`, its last public step if that player may undo it."""
    standing = (snapshots.c.fight_id == before.id, snapshots.c.depth <= before.depth)
    logged = (log.c.fight_id == snapshots.c.fight_id) & (log.c.version == snapshots.c.version)
    newest = select(func.max(snapshots.c.depth)).join(log, logged).where(*standing)
    target = (newest.where(~log.c.secret) if player else newest).correlate(None).scalar_subquery()
    query = select(snapshots, log.c.secret).join(log, logged).where(*standing, snapshots.c.depth >= target)
    rows = (await db.execute(query.order_by(snapshots.c.depth))).all()
    if not rows or rows[-1].depth != before.depth or player not in (None, rows[0].undoable_by):
        return None
    fight = with_later_names(_fight_in(rows[0].compressed), before.fight)
    return Undoable(rows[0].version, fight.but(last_id=max(fight.last_id, before.fight.last_id)), rows)


async def undo(
    db: Transaction, before: StoredFight, found: Undoable, after: StoredFight, interaction: int
) -> StoredFight:
    """Store and log the undo of a step, which leaves the fight as `after`. Later secret steps stay."""
    step, *secret = rows = found.rows
    fight, depth = after.fight, step.depth - 1
    for row in rows:
        db.queue(_DROP_SNAPSHOT, {"fight": before.id, "slot": row.slot})
    for row in secret:
        rebased = fight.but(hidden=_fight_in(row.compressed).hidden)
        _save_snapshot(db, before.id, depth := depth + 1, row.version, documents.dump_fight(rebased))
    if secret:
        fight = fight.but(hidden=before.fight.hidden)
    after = after.but(depth=depth, document=_parsed.dump(before.channel, fight), fight=fight)
    fighters.follow(db, before.id, before.fight, fight)
    events: list[Event] = [*[Concealed()] * step.secret, Undone(step.version)]
    return await note(db, after, events, interaction, undoes=step.version)


async def can_undo(db: Transaction, stored: StoredFight, player: int | None = None) -> bool:
    """Whether `undo` has a step to take back."""
    logged = (log.c.fight_id == snapshots.c.fight_id) & (log.c.version == snapshots.c.version)
    query = select(snapshots.c.undoable_by).join(log, logged).order_by(snapshots.c.depth.desc()).limit(1)
    query = query.where(snapshots.c.fight_id == stored.id, snapshots.c.depth <= stored.depth)
    row = (await db.execute(query.where(~log.c.secret) if player else query)).first()
    return row is not None and player in (None, row.undoable_by)


def _fight_in(snapshot: bytes) -> Fight:
    return documents.load_fight(documents.decompress(snapshot))


async def note(
    db: Transaction,
    stored: StoredFight,
    events: Sequence[Event],
    interaction: int,
    undoes: int | None = None,
    *,
    keeps_timers: bool = False,
) -> StoredFight:
    """Store a fight with its version raised by one, and append the events to its log, with no snapshot.

    Its reminder and deadline start again, unless the events are secret or `keeps_timers` is set.
    """
    stored = stored.but(version=stored.version + 1, updated_at=int(time.time()))
    if not is_secret(events):
        stored = stored.but(changed_in=None)
    db.prefetched.pop(stored.channel, None)
    row = {"gm_id": stored.gm, "is_open": stored.is_open, "version": stored.version, "depth": stored.depth}
    row |= {"updated_at": stored.updated_at, "fight": stored.id}
    db.queue(_ADVANCE, {**row, "changed_in": stored.changed_in, "document": stored.document})
    entry = {
        "fight_id": stored.id,
        "version": stored.version,
        "interaction_id": interaction,
        "undoes": undoes,
        "secret": is_secret(events),
    }
    logged = documents.dump_events(events)
    db.queue(_APPEND, entry | {"at": stored.updated_at, "document": logged})
    db.count_row(logged)
    if keeps_timers or is_secret(events):
        timers.carry(db, stored)
    elif stored.campaign.preferences.reminder or stored.campaign.preferences.deadline:
        timers.restart(db, stored)
    return stored


async def drop_snapshots(db: Transaction, fight: int) -> None:
    """Give up undoing a fight's steps, because another fight has begun in its channel."""
    await db.execute(delete(snapshots).where(snapshots.c.fight_id == fight))
    await journal.close_fight(db, fight)


async def set_live_message(db: Transaction, fight: int, message: int, mark: LiveMark) -> None:
    db.queue(_SET_LIVE, {"fight": fight, "panel_id": message, "panel_mark": str(mark)})


async def set_warned(db: Transaction, fight: int) -> None:
    await db.execute(_UPDATE, {"fight": fight, "gm_warned": True})

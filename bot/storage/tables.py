"""The schema. Every change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    column,
    event,
    false,
)

DELETED = -1
"""The `guild_id` of a campaign whose rows are being deleted."""

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _belongs_to(parent: str, *, primary_key: bool = False, index: bool = False) -> Column[int]:
    reference = ForeignKey(f"{parent}s.id", ondelete="CASCADE")
    return Column(f"{parent}_id", Integer, reference, nullable=False, primary_key=primary_key, index=index)


# Ids are never reused (sqlite_autoincrement), because buttons and fight documents hold on to them.
# In every table, a `key` is a name without case, accents or spacing, and times are Unix seconds.
campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("key", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("is_default", Boolean, nullable=False),
    Column("preferences", Text, nullable=False),
    Column("masters", Text, nullable=False),
    UniqueConstraint("guild_id", "key"),
    sqlite_autoincrement=True,
)

bindings = Table(
    "bindings",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    _belongs_to("campaign", index=True),
)

entries = Table(
    "entries",
    metadata,
    _belongs_to("campaign", primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("document", Text, nullable=False),
    Column("retired", Boolean, nullable=False),
)

sheets = Table(
    "sheets",
    metadata,
    Column("id", Integer, primary_key=True),
    _belongs_to("campaign"),
    Column("key", Text, nullable=False),
    Column("owner_id", BigInteger, nullable=False),
    Column("document", Text, nullable=False),
    Column("is_current", Boolean, nullable=False),
    # A `CharacterState` as JSON. It holds the maximum HP, Traits included, so a wound needs no other read.
    Column("state", Text, nullable=False),
    Column("companion", Boolean, nullable=False, server_default=false()),
    Column("away", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("campaign_id", "key"),
    sqlite_autoincrement=True,
)

fights = Table(
    "fights",
    metadata,
    Column("id", Integer, primary_key=True),
    _belongs_to("campaign", index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("gm_id", BigInteger, nullable=False),
    Column("is_open", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    # The id of the fight's live message, and the `LiveMark` that records what it shows.
    Column("panel_id", BigInteger),
    Column("panel_mark", Text, nullable=False),
    Column("gm_warned", Boolean, nullable=False),
    # The other channel from which one of its characters was changed since the last step.
    Column("changed_in", BigInteger),
    Column("document", Text, nullable=False),
    Index(None, "channel_id", "id"),
    sqlite_autoincrement=True,
)
_one_open = Index("ix_fights_one_open", fights.c.channel_id, unique=True, sqlite_where=column("is_open"))


@event.listens_for(fights, "before_create")
def _make_index_partial_on_postgres(table: Table, connection: Connection, **options: object) -> None:
    """Limit the unique index on a fight's channel to open fights on PostgreSQL, as it is on SQLite.

    Passing `postgresql_where` to the index would load that whole dialect into a bot that runs on SQLite.
    """
    if connection.dialect.name == "postgresql":
        _one_open.dialect_options["postgresql"]["where"] = column("is_open")


# The sheets in each open fight.
fighters = Table(
    "fighters",
    metadata,
    _belongs_to("sheet", primary_key=True),
    _belongs_to("fight", primary_key=True, index=True),
)

# What each command changed on each sheet. A row has a `fight_id` and a `step`, or else an `entry`.
# The entry that tells of a fight's end has that `fight_id`.
journal = Table(
    "journal",
    metadata,
    Column("id", Integer, primary_key=True),
    _belongs_to("campaign"),
    Column("entry", Integer),
    Column("fight_id", Integer, ForeignKey("fights.id", ondelete="CASCADE")),
    Column("step", Integer),
    Column("sheet_id", Integer, nullable=False, index=True),
    Column("owner_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    # NULL for a row that changed no state, and so has nothing to undo.
    Column("undone", Boolean),
    Column("document", Text, nullable=False),
    Index(None, "campaign_id", "entry"),
    Index(None, "fight_id", "step"),
    sqlite_autoincrement=True,
)

# The latest fight, other than their own, that each player joined or acted in.
players = Table(
    "players",
    metadata,
    _belongs_to("campaign", primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    _belongs_to("fight", index=True),
)

log = Table(
    "log",
    metadata,
    _belongs_to("fight", primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("interaction_id", BigInteger, nullable=False, unique=True),
    Column("at", BigInteger, nullable=False),
    Column("undoes", Integer),
    Column("document", Text, nullable=False),
    Column("secret", Boolean, nullable=False, server_default=false()),
)

snapshots = Table(
    "snapshots",
    metadata,
    _belongs_to("fight", primary_key=True),
    Column("slot", Integer, primary_key=True),
    Column("depth", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("compressed", LargeBinary, nullable=False),
    Column("undoable_by", BigInteger),
)

# Uploaded maps and portraits. Documents refer to one by its `name`, which is a hash of `data`.
pictures = Table(
    "pictures",
    metadata,
    Column("name", Text, primary_key=True),
    _belongs_to("campaign", primary_key=True, index=True),
    Column("data", LargeBinary, nullable=False),
)

# Pictures that a step took out of a fight. Snapshots are compressed, so they cannot be searched for names.
# `depth` is that of the newest snapshot that refers to the picture.
snapshot_pictures = Table(
    "snapshot_pictures",
    metadata,
    _belongs_to("fight", primary_key=True),
    Column("name", Text, primary_key=True),
    Column("depth", Integer, nullable=False),
)

receipts = Table(
    "receipts",
    metadata,
    Column("interaction_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False, index=True),
)

secrets = Table(
    "secrets",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    _belongs_to("fight", index=True),
    Column("roller_id", BigInteger, nullable=False),
    Column("text", Text, nullable=False),
)

timers = Table(
    "timers",
    metadata,
    _belongs_to("fight", primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("due", Double, nullable=False, index=True),
)

# The application whose bot user was last seen in each server, and when the server removed it, if it has.
memberships = Table(
    "memberships",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("application_id", BigInteger, nullable=False),
    Column("left_at", BigInteger),
)

orders = Table(
    "orders",
    metadata,
    _belongs_to("fight", primary_key=True),
    Column("combatant", Integer, primary_key=True),
    Column("owner_id", BigInteger, nullable=False),
    Column("document", Text, nullable=False),
)

# The Tests asked with `/pedir`, and their results so far.
asked_tests = Table(
    "asked_tests",
    metadata,
    Column("id", Integer, primary_key=True),
    _belongs_to("campaign", index=True),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("at", BigInteger, nullable=False, index=True),
    Column("document", Text, nullable=False),
    sqlite_autoincrement=True,
)

"""Keep a character's state on the sheet alone, add the journal, and convert documents to format 2."""

import sqlalchemy as sa
from alembic import op

from migrations.format_2 import campaigns, log

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    # Tables are altered in place: rebuilding one on SQLite would forget the ids of its deleted rows.
    # SQLite adds a required column only with a default.
    op.add_column("sheets", sa.Column("state", sa.Text, nullable=False, server_default=""))
    op.add_column("sheets", sa.Column("away", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("fights", sa.Column("changed_in", sa.BigInteger))
    op.execute("DELETE FROM fighters")
    op.drop_column("fighters", "linked")
    _create_journal()
    op.create_table(
        "players",
        sa.Column("campaign_id", sa.Integer, _reference("campaigns"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("fight_id", sa.Integer, _reference("fights"), nullable=False, index=True),
    )
    # Negative ids were the tokens with which a gift's button was undone.
    op.execute("DELETE FROM receipts WHERE interaction_id < 0")

    log.convert(op.get_bind())
    campaigns.convert_all(op.get_bind())

    for column in ("hp", "max_hp", "spent", "dying", "dead", "bag", "conditions"):
        op.drop_column("sheets", column)


def _create_journal() -> None:
    op.create_table(
        "journal",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("campaign_id", sa.Integer, _reference("campaigns"), nullable=False),
        sa.Column("entry", sa.Integer),
        sa.Column("fight_id", sa.Integer, _reference("fights")),
        sa.Column("step", sa.Integer),
        sa.Column("sheet_id", sa.Integer, nullable=False, index=True),
        sa.Column("owner_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("undone", sa.Boolean),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("ix_journal_campaign_id_entry", "campaign_id", "entry"),
        sa.Index("ix_journal_fight_id_step", "fight_id", "step"),
        sqlite_autoincrement=True,
    )


def _reference(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")

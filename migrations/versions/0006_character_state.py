"""Store a character's whole state on the sheet, and index the open fights that hold each sheet.

Revision 0009 works out each sheet's maximum HP and fills `fighters`.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("sheets", sa.Column("max_hp", sa.Integer, nullable=False, server_default="0"))
    op.add_column("sheets", sa.Column("dying", sa.Integer, nullable=False, server_default="0"))
    op.add_column("sheets", sa.Column("bag", sa.Text))
    op.add_column("sheets", sa.Column("conditions", sa.Text))
    op.add_column("sheets", sa.Column("companion", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "fighters",
        sa.Column("sheet_id", sa.Integer, sa.ForeignKey("sheets.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "fight_id",
            sa.Integer,
            sa.ForeignKey("fights.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
        sa.Column("linked", sa.Boolean, nullable=False),
    )

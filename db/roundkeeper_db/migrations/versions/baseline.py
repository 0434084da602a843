"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ENTRY_TABLES = (
    "campaign",
    "character",
    "monster",
    "weapon",
    "armour",
    "equipment",
    "kindred",
    "spell",
    "maneuver",
    "effect",
    "adventure",
    "room",
    "encounter",
    "award",
    "happening",
    "fight",
)


def upgrade() -> None:
    for name in ENTRY_TABLES:
        op.create_table(
            name,
            sa.Column("id", sa.String, primary_key=True),
            sa.Column("name", sa.String, nullable=False),
            sa.Column("tags", sa.String, nullable=False),
            sa.Column("deleted_at", sa.String),
            sa.Column("body", sa.String, nullable=False),
        )
    op.create_table(
        "step",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("fight_id", sa.String, sa.ForeignKey("fight.id"), nullable=False, index=True),
        sa.Column("parent_id", sa.String, sa.ForeignKey("step.id")),
        sa.Column("command", sa.String),
        sa.Column("answers", sa.String, nullable=False),
        sa.Column("events", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
    )
    op.create_table(
        "position",
        sa.Column("fight_id", sa.String, sa.ForeignKey("fight.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("step_id", sa.String, sa.ForeignKey("step.id"), nullable=False),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("draft", sa.String, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
    )

"""Players and moderation."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, Text

revision = "2"
down_revision = "1"

Serial = BigInteger().with_variant(Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "players",
        Column("id", Serial, primary_key=True),
        Column("fingerprint", Text, nullable=False, unique=True),
        Column("name", Text, nullable=False),
        Column("folded_name", Text, nullable=False, unique=True),
        Column("chosen", Boolean, nullable=False),
        Column("settings", JSON, nullable=False),
        Column("kept", Boolean, nullable=False),
        Column("time", Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("players_by_kept", "players", ["kept", "id"])
    op.create_table(
        "bans",
        Column("target", Text, primary_key=True),
        Column("label", Text, nullable=False),
        Column("reason", Text, nullable=False),
        Column("until", Double),
        Column("admin", Text, nullable=False),
        Column("time", Double, nullable=False),
    )
    op.create_table(
        "admin_log",
        Column("id", Serial, primary_key=True),
        Column("admin", Text, nullable=False),
        Column("action", Text, nullable=False),
        Column("detail", Text, nullable=False),
        Column("time", Double, nullable=False),
        sqlite_autoincrement=True,
    )

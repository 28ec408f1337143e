"""Runs, scores and the daily maze."""

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Text,
    text,
)

revision = "3"
down_revision = "2"

Serial = BigInteger().with_variant(Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "runs",
        Column("id", Serial, primary_key=True),
        Column("token", Text, nullable=False, unique=True),
        Column("digest", Text, ForeignKey("maps.digest"), nullable=False),
        Column("map_name", Text, nullable=False),
        Column("view", Text, nullable=False),
        Column("mode", Text),
        Column("day", Date),
        Column("ms", BigInteger, nullable=False),
        Column("steps", BigInteger, nullable=False),
        Column("previous_ms", BigInteger),
        Column("worth", Double),
        Column("rules", Integer, nullable=False),
        Column("checksum", Text, nullable=False),
        Column("time", Double, nullable=False),
        Column("entrants", JSON, nullable=False),
        Column("recording", LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("runs_by_map", "runs", ["digest", "worth"])
    op.create_index("runs_by_mode", "runs", ["mode", "id"])
    op.create_index("runs_by_worth", "runs", ["worth", "id"])
    op.create_table(
        "bests",
        Column("player", Text, primary_key=True),
        Column("board", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("guest", Boolean, nullable=False),
        Column("ms", BigInteger, nullable=False),
        Column("steps", BigInteger, nullable=False),
        Column(
            "run_id",
            BigInteger,
            ForeignKey("runs.id", ondelete="CASCADE"),
            nullable=False,
            unique=True,
        ),
    )
    op.create_index("bests_by_place", "bests", ["board", "ms", "steps", "run_id"])
    op.create_table(
        "tallies",
        Column("player", Text, primary_key=True),
        Column("mode", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("guest", Boolean, nullable=False),
        Column("wins", Integer, nullable=False),
        Column("rounds", Integer, nullable=False),
        Column("last_win", BigInteger, nullable=False),
    )
    op.create_index(
        "tallies_by_place", "tallies", ["mode", text("wins DESC"), "rounds", "last_win"]
    )
    op.create_table(
        "daily_attempts",
        Column("day", Date, primary_key=True),
        Column("fingerprint", Text, primary_key=True),
        Column("time", Double, nullable=False),
    )
    op.create_table(
        "guest_usage",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("runs", BigInteger, nullable=False),
        Column("bytes", BigInteger, nullable=False),
    )

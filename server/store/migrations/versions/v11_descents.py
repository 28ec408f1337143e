"""The Descent: runs that are under way, results, and tries at the daily one."""

from typing import Any

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Text,
)

revision = "11"
down_revision = "10"


def _required(name: str, *details: Any) -> Column[Any]:
    return Column(name, *details, nullable=False)


def upgrade() -> None:
    op.create_table(
        "saved_descents",
        Column("token", Text, primary_key=True),
        Column("player_id", BigInteger, ForeignKey("players.id")),
        Column("code", Text),
        _required("holder", Text),
        _required("ranked", Boolean),
        Column("day", Date),
        _required("address", Text),
        _required("kind", Text),
        _required("size", BigInteger),
        _required("time", Double),
        _required("expires", Double),
        _required("view", Text),
        _required("floor", Integer),
        _required("recording", LargeBinary),
    )
    op.create_index("saved_descents_by_player", "saved_descents", ["player_id"])
    op.create_index("saved_descents_by_code", "saved_descents", ["code"])
    op.create_index("saved_descents_by_address", "saved_descents", ["address", "expires"])
    op.create_index("saved_descents_by_expiry", "saved_descents", ["expires"])
    op.create_table(
        "descents",
        Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("board", Text),
        Column("day", Date),
        _required("score", Integer),
        _required("turns", Integer),
        _required("floor", Integer),
        _required("x", Integer),
        _required("y", Integer),
        _required("won", Boolean),
        _required("died", Boolean),
        _required("fate", Text),
    )
    op.create_index("descents_by_place", "descents", ["board", "score"])
    op.create_index("descents_by_floor", "descents", ["floor", "run_id"])
    op.create_table(
        "descent_tries",
        Column("fingerprint", Text, primary_key=True),
        Column("day", Date, primary_key=True),
        _required("token", Text),
        _required("address", Text),
        _required("time", Double),
    )
    op.create_index("descent_tries_by_address", "descent_tries", ["address", "time"])
    op.create_index("descent_tries_by_time", "descent_tries", ["time"])

"""Players' drafts, the maps that they publish, and the names that they have published under."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text

revision = "10"
down_revision = "9"


def _required(name: str, *details: Any, unique: bool = False) -> Column[Any]:
    return Column(name, *details, nullable=False, unique=unique)


def _charge() -> list[Column[Any]]:
    return [
        _required("address", Text),
        _required("kind", Text),
        _required("size", BigInteger),
        _required("time", Double),
    ]


def upgrade() -> None:
    op.create_table(
        "drafts",
        Column("player_id", BigInteger, ForeignKey("players.id"), primary_key=True),
        Column("draft", Text, primary_key=True),
        *_charge(),
        _required("revision", BigInteger),
        Column("run_revision", BigInteger),
        Column("run_ms", BigInteger),
        _required("text", Text),
        _required("recording", LargeBinary),
    )
    op.create_table(
        "player_maps",
        Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        _required("map_name", Text, unique=True),
        _required("owner", Text),
        _required("player_id", BigInteger, ForeignKey("players.id")),
        _required("draft", Text),
        _required("version", Integer),
        _required("featured", Boolean),
        _required("withdrawn", Boolean),
        _required("removed", Boolean),
        _required("purges", Integer),
        _required("tried", LargeBinary),
        _required("finished", LargeBinary),
        sqlite_autoincrement=True,
    )
    op.create_index("player_maps_by_player", "player_maps", ["player_id", "draft"])
    op.create_index("player_maps_by_featured", "player_maps", ["featured"])
    op.create_table(
        "player_map_versions",
        Column("map_id", BigInteger, ForeignKey("player_maps.id"), primary_key=True),
        Column("version", Integer, primary_key=True),
        *_charge(),
        _required("digest", Text, ForeignKey("maps.digest")),
        _required("revision", BigInteger),
        _required("view", Text),
        _required("author_ms", BigInteger),
        _required("approved", Boolean),
    )
    op.create_index("player_map_versions_by_digest", "player_map_versions", ["digest"])
    op.create_index("player_map_versions_by_time", "player_map_versions", ["time"])
    op.create_table(
        "pen_names",
        Column("name_hash", Text, primary_key=True),
        Column("player_id", BigInteger, ForeignKey("players.id")),
        *_charge(),
    )
    op.create_index("pen_names_by_player", "pen_names", ["player_id"])

"""Maps, admins and secrets."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "maps",
        Column("digest", Text, primary_key=True),
        Column("title", Text, nullable=False),
        Column("width", Integer, nullable=False),
        Column("height", Integer, nullable=False),
        Column("par", Integer),
        Column("is_dungeon", Boolean, nullable=False),
        Column("packed", LargeBinary, nullable=False),
    )
    op.create_table(
        "map_versions",
        Column("name", Text, primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("digest", Text, ForeignKey("maps.digest"), nullable=False),
        Column("format", Text, nullable=False),
        Column("admin", Text, nullable=False),
        Column("time", Double, nullable=False),
    )
    op.create_index("map_versions_by_digest", "map_versions", ["digest"])
    op.create_table(
        "map_names",
        Column("name", Text, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("removed", Boolean, nullable=False),
    )
    op.create_table(
        "admins",
        Column("fingerprint", Text, primary_key=True),
        Column("public_key", Text, nullable=False),
        Column("comment", Text, nullable=False),
        Column("time", Double, nullable=False),
    )
    op.create_table(
        "secrets",
        Column("name", Text, primary_key=True),
        Column("value", LargeBinary, nullable=False),
    )

"""Whether a saved game was begun by `maze` or `dungeon`, so that it resumes on the same screen."""

from alembic import op
from sqlalchemy import Boolean, Column, true

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("saved_games", Column("original", Boolean, nullable=False, server_default=true()))
    op.execute("UPDATE saved_games SET original = false WHERE day IS NOT NULL")

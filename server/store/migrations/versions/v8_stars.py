"""Players' stars in the campaign."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text

revision = "8"
down_revision = "7"


def upgrade() -> None:
    player = ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "stars",
        Column("player_id", BigInteger, player, primary_key=True),
        Column("level", Text, primary_key=True),
        Column("earned", Integer, nullable=False),
    )

"""Private rounds, and mutes."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, ForeignKey, Text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "private_rounds",
        Column(
            "run_id",
            BigInteger,
            ForeignKey("runs.id", ondelete="CASCADE"),
            primary_key=True,
            autoincrement=False,
        ),
        Column("code", Text, nullable=False),
    )
    op.create_table(
        "mutes",
        Column("target", Text, primary_key=True),
        Column("until", Double, nullable=False),
    )

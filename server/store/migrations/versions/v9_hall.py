"""What purges, takedowns, linked keys and forgetting need. A run's entrants become rows.

Earlier bans hide nothing and spare nobody, and earlier removals are no takedowns.
"""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    select,
)

revision = "9"
down_revision = "8"


def upgrade() -> None:
    _create_entrants()
    _alter_players()
    _rebuild_bans()
    op.add_column("mutes", Column("time", Double, nullable=False, server_default="0"))
    op.add_column("map_versions", Column("takedown", Integer))
    for name in ("tallies", "stars"):
        op.add_column(name, Column("charged_to", Text))
    for name in ("purged_wins", "purged_rounds"):
        op.add_column("tallies", Column(name, Integer, nullable=False, server_default="0"))
    op.create_table(
        "purged_bests",
        Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("board", Text, primary_key=True),
    )
    _create_passing_tables()


def _reflected(name: str) -> Table:
    return Table(name, MetaData(), autoload_with=op.get_bind())


def _create_entrants() -> None:
    table = op.create_table(
        "entrants",
        Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("owner", Text, nullable=False),
        Column("player_id", BigInteger),
        Column("name", Text, nullable=False),
        Column("bot", Boolean, nullable=False),
        Column("won", Boolean, nullable=False),
        Column("address", Text),
        Column("purges", Integer, nullable=False, server_default="0"),
    )
    runs, last = _reflected("runs"), 0
    query = select(*runs.c["id", "mode", "address", "entrants"]).order_by(runs.c.id).limit(2000)
    while page := op.get_bind().execute(query.where(runs.c.id > last)).all():
        rows = [
            {"run_id": run.id, "seat": seat, "player_id": id, "name": name, "bot": bot, "won": won}
            | {"owner": "" if bot else f"player {id}" if id else f"guest {name.casefold()}"}
            | {"address": None if run.mode else run.address}
            for run in page
            for seat, (name, id, bot, won) in enumerate(run.entrants)
        ]
        op.bulk_insert(table, rows)
        last = page[-1].id
    op.create_index("entrants_by_owner", "entrants", ["owner", "run_id"])
    op.drop_column("runs", "entrants")


def _alter_players() -> None:
    op.add_column("player_keys", Column("linked", Double))
    op.add_column("players", Column("main_key", Text, nullable=False, server_default=""))
    op.add_column("players", Column("first_result", Double))
    op.add_column("players", Column("charged_to", Text))
    op.execute(
        """
        UPDATE players SET
            main_key = (SELECT min(fingerprint) FROM player_keys WHERE player_id = players.id),
            first_result = (
                SELECT min(runs.time) FROM entrants JOIN runs ON runs.id = run_id
                WHERE owner = 'player ' || players.id
            )
        """
    )
    op.execute(
        "UPDATE players SET first_result = time"
        " WHERE first_result IS NULL AND id IN (SELECT player_id FROM tallies)"
    )


def _rebuild_bans() -> None:
    """One address may now have a ban for each of several guests."""
    rows = [row._asdict() for row in op.get_bind().execute(select(_reflected("bans")))]
    op.drop_table("bans")
    table = op.create_table(
        "bans",
        Column("target", Text, primary_key=True),
        Column("label", Text, nullable=False),
        Column("reason", Text, nullable=False),
        Column("until", Double),
        Column("admin", Text, nullable=False),
        Column("time", Double, nullable=False),
        Column("owner", Text, primary_key=True),
        Column("spares", Boolean, nullable=False, server_default=false()),
    )
    op.bulk_insert(table, [row | {"owner": ""} for row in rows])


def _create_passing_tables() -> None:
    op.create_table(
        "visitors",
        Column("name_hash", Text, primary_key=True),
        Column("address", Text, primary_key=True),
        Column("guest_name", Text),
        Column("fingerprint", Text),
        Column("time", Double, nullable=False),
    )
    op.create_table(
        "departed_keys",
        Column("fingerprint", Text, primary_key=True),
        Column("address", Text, nullable=False),
        Column("time", Double, nullable=False),
        Column("day", Date),
        Column("tried", Double),
        Column("player_id", BigInteger),
    )
    op.create_table(
        "link_codes",
        Column(
            "player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
        ),
        Column("hash", Text, nullable=False, unique=True),
        Column("time", Double, nullable=False),
    )
    op.create_table(
        "link_guesses",
        Column("address", Text, nullable=False),
        Column("time", Double, nullable=False),
    )
    for name in ("visitors", "departed_keys"):
        op.create_index(f"{name}_by_address", name, ["address", "time"])
        op.create_index(f"{name}_by_time", name, ["time"])

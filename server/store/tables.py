"""The tables as they are today. Each change here needs a module in migrations/versions."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)


class AnyText(TypeDecorator[str]):
    """Takes any string. NUL and lone surrogates, which a database may refuse, become `?`."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "?").encode(errors="replace").decode()


# SQLite counts up only a column that is called INTEGER, which has 64 bits there.
Serial = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()


def _required(name: str, *details: Any, unique: bool = False) -> Column[Any]:
    return Column(name, *details, nullable=False, unique=unique)


# Blobs come last, so that SQLite reads the other columns without passing through them.
maps = Table(
    "maps",
    metadata,
    Column("digest", AnyText, primary_key=True),
    _required("title", AnyText),
    _required("width", Integer),
    _required("height", Integer),
    Column("par", Integer),
    _required("is_dungeon", Boolean),
    _required("packed", LargeBinary),
)

map_versions = Table(
    "map_versions",
    metadata,
    Column("name", AnyText, primary_key=True),
    Column("version", Integer, primary_key=True),
    _required("digest", AnyText, ForeignKey("maps.digest")),
    _required("format", AnyText),
    _required("admin", AnyText),
    _required("time", Double),
    Index("map_versions_by_digest", "digest"),
)

map_names = Table(
    "map_names",
    metadata,
    Column("name", AnyText, primary_key=True),
    _required("version", Integer),
    _required("removed", Boolean),
)

admins = Table(
    "admins",
    metadata,
    Column("fingerprint", AnyText, primary_key=True),
    _required("public_key", AnyText),
    _required("comment", AnyText),
    _required("time", Double),
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", AnyText, primary_key=True),
    _required("value", LargeBinary),
)

players = Table(
    "players",
    metadata,
    Column("id", Serial, primary_key=True),
    _required("fingerprint", AnyText, unique=True),
    _required("name", AnyText),
    _required("folded_name", AnyText, unique=True),
    _required("chosen", Boolean),
    _required("settings", JSON),
    _required("kept", Boolean),  # known to hold more than a generated name
    _required("time", Double),
    Index("players_by_kept", "kept", "id"),
    sqlite_autoincrement=True,
)

bans = Table(
    "bans",
    metadata,
    Column("target", AnyText, primary_key=True),
    _required("label", AnyText),
    _required("reason", AnyText),
    Column("until", Double),
    _required("admin", AnyText),
    _required("time", Double),
)

mutes = Table(
    "mutes",
    metadata,
    Column("target", AnyText, primary_key=True),
    _required("until", Double),
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Serial, primary_key=True),
    _required("admin", AnyText),
    _required("action", AnyText),
    _required("detail", AnyText),
    _required("time", Double),
    sqlite_autoincrement=True,
)

runs = Table(
    "runs",
    metadata,
    Column("id", Serial, primary_key=True),
    _required("token", AnyText, unique=True),
    _required("digest", AnyText, ForeignKey("maps.digest")),
    _required("map_name", AnyText),
    _required("view", AnyText),
    Column("mode", AnyText),  # null for a solo run
    Column("day", Date),
    _required("ms", BigInteger),
    _required("steps", BigInteger),
    Column("previous_ms", BigInteger),  # the player's best until then
    Column("worth", Double),  # null unless only guests played: see guests.py
    _required("rules", Integer),
    _required("checksum", AnyText),
    _required("time", Double),
    _required("entrants", JSON),
    _required("recording", LargeBinary),
    Index("runs_by_map", "digest", "worth"),
    Index("runs_by_mode", "mode", "id"),
    Index("runs_by_worth", "worth", "id"),
    sqlite_autoincrement=True,
)

# The rounds of private lobbies, each with the code that its replay needs.
private_rounds = Table(
    "private_rounds",
    metadata,
    Column(
        "run_id",
        BigInteger,
        ForeignKey("runs.id", ondelete="CASCADE"),
        primary_key=True,
        autoincrement=False,
    ),
    _required("code", AnyText),
)

# Each player's best run on each board, so that opening a board reads only the rows it shows.
bests = Table(
    "bests",
    metadata,
    Column("player", AnyText, primary_key=True),
    Column("board", AnyText, primary_key=True),
    _required("name", AnyText),
    _required("guest", Boolean),
    _required("ms", BigInteger),
    _required("steps", BigInteger),
    _required("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), unique=True),
    Index("bests_by_place", "board", "ms", "steps", "run_id"),
)

tallies = Table(
    "tallies",
    metadata,
    Column("player", AnyText, primary_key=True),
    Column("mode", AnyText, primary_key=True),
    _required("name", AnyText),
    _required("guest", Boolean),
    _required("wins", Integer),
    _required("rounds", Integer),
    _required("last_win", BigInteger),  # a run's id, to settle ties
)
Index(
    "tallies_by_place", tallies.c.mode, tallies.c.wins.desc(), tallies.c.rounds, tallies.c.last_win
)

daily_attempts = Table(
    "daily_attempts",
    metadata,
    Column("day", Date, primary_key=True),
    Column("fingerprint", AnyText, primary_key=True),
    _required("time", Double),
)

# At most one row: what guests' runs take up.
guest_usage = Table(
    "guest_usage",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("runs", BigInteger),
    _required("bytes", BigInteger),
)

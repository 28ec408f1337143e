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
    false,
    true,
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
    Column("takedown", Integer),  # while it is taken down: the latest version at that time
    Index("map_versions_by_digest", "digest"),
)

map_names = Table(
    "map_names",
    metadata,
    Column("name", AnyText, primary_key=True),
    _required("version", Integer),
    _required("removed", Boolean),
    # Higher for each later change, so that a node can read only what is new to it.
    Column("change", BigInteger, nullable=False, server_default="1"),
    Index("map_names_by_change", "change"),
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
    _required("name", AnyText),
    _required("folded_name", AnyText, unique=True),
    _required("chosen", Boolean),
    _required("settings", JSON),
    Column("newcomer_address", AnyText),  # null once the player is kept for good
    _required("time", Double),
    # The key that stands for all of theirs, wherever a node tells one player from another.
    Column("main_key", AnyText, nullable=False, server_default=""),
    Column("first_result", Double),  # when it was stored
    Column("charged_to", AnyText),  # the address that pays for keeping them
    Index("players_by_newcomer_address", "newcomer_address", "id"),
    sqlite_autoincrement=True,
)

player_keys = Table(
    "player_keys",
    metadata,
    Column("fingerprint", AnyText, primary_key=True),
    _required("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE")),
    Column("linked", Double),  # null for the key that they began with
    Index("player_keys_by_player", "player_id"),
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
    Column("owner", AnyText, primary_key=True),  # whose results it hides; "" for nobody's
    Column("spares", Boolean, nullable=False, server_default=false()),  # see moderation.Ban
)

mutes = Table(
    "mutes",
    metadata,
    Column("target", AnyText, primary_key=True),
    _required("until", Double),
    Column("time", Double, nullable=False, server_default="0"),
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
    _required("rules", Integer),
    _required("checksum", AnyText),
    _required("time", Double),
    _required("recording", LargeBinary),
    Column("code", AnyText),  # which the replay needs, if it is private
    # See quota.py. A run with no address is from before there were quotas, and is never dropped.
    Column("address", AnyText),
    Column("size", BigInteger),
    Column("kind", AnyText),
    Column("drop_order", Integer),  # null for never
    Index("runs_by_map", "digest"),
    Index("runs_by_mode", "mode", "id"),
    Index("runs_by_drop_order", "drop_order", "id"),
    Index("runs_by_address", "address", "drop_order", "id"),
    sqlite_autoincrement=True,
)

entrants = Table(
    "entrants",
    metadata,
    Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    _required("owner", AnyText),  # as in bests; "" for a bot, or someone who is forgotten
    Column("player_id", BigInteger),  # no foreign key, since a round outlasts a newcomer
    _required("name", AnyText),
    _required("bot", Boolean),
    _required("won", Boolean),
    Column("address", AnyText),
    Column("purges", Integer, nullable=False, server_default="0"),  # a bit for each purges.By
    Index("entrants_by_owner", "owner", "run_id"),
)

# Each player's best run on each board, so that opening a board reads only the rows it shows.
bests = Table(
    "bests",
    metadata,
    Column("owner", AnyText, primary_key=True),  # "player ID" or "guest NAME"
    Column("board", AnyText, primary_key=True),
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE")),  # null: a guest
    _required("name", AnyText),
    _required("ms", BigInteger),
    _required("steps", BigInteger),
    _required("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE")),
    Index("bests_by_place", "board", "ms", "steps", "run_id"),
    Index("bests_by_run", "run_id"),
    Index("bests_by_player", "player_id"),
)

# The boards that a purged run was taken off.
purged_bests = Table(
    "purged_bests",
    metadata,
    Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("board", AnyText, primary_key=True),
)

# Each board of schema 4, and the names that have been given its bests.
released_boards = Table(
    "released_boards",
    metadata,
    Column("digest", AnyText, primary_key=True),
    Column("view", AnyText, primary_key=True),
    Column("name", AnyText, primary_key=True),
    _required("layout", AnyText),
)

tallies = Table(
    "tallies",
    metadata,
    Column("owner", AnyText, primary_key=True),
    Column("mode", AnyText, primary_key=True),
    Column("private", Boolean, primary_key=True),
    Column("player_id", BigInteger, ForeignKey("players.id")),
    _required("name", AnyText),
    _required("wins", Integer),
    _required("rounds", Integer),
    _required("last_win", BigInteger),  # a run's id, to settle ties
    Column("charged_to", AnyText),
    Column("purged_wins", Integer, nullable=False, server_default="0"),  # not among `wins`
    Column("purged_rounds", Integer, nullable=False, server_default="0"),
    Index("tallies_by_player", "player_id"),
)
Index(
    "tallies_by_place",
    *tallies.c["mode", "private"],
    tallies.c.wins.desc(),
    *tallies.c["rounds", "last_win"],
)

stars = Table(
    "stars",
    metadata,
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("level", AnyText, primary_key=True),
    _required("earned", Integer),  # a bit for each star, so two players' rows merge by OR
    Column("charged_to", AnyText),
)

daily_attempts = Table(
    "daily_attempts",
    metadata,
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("day", Date, primary_key=True),
    _required("time", Double),
    Index("daily_attempts_by_day", "day"),
)

saved_games = Table(
    "saved_games",
    metadata,
    Column("slot", AnyText, primary_key=True),
    Column("player_id", BigInteger, ForeignKey("players.id")),
    Column("day", Date),  # of a ranked attempt at the daily maze
    _required("address", AnyText),
    _required("size", BigInteger),
    _required("kind", AnyText),
    _required("digest", AnyText, ForeignKey("maps.digest")),
    _required("map_name", AnyText),
    _required("view", AnyText),
    _required("rules", Integer),
    Column("began", Double),  # when its clock read zero; null before the first move
    _required("time", Double),
    _required("expires", Double),
    _required("recording", LargeBinary),
    Column("original", Boolean, nullable=False, server_default=true()),  # by `maze` or `dungeon`
    Index("saved_games_by_player", "player_id"),
    Index("saved_games_by_map", "digest"),
    Index("saved_games_by_address", "address", "expires"),
    Index("saved_games_by_expiry", "expires"),
)


def _charge() -> list[Column[Any]]:
    """Who pays for a row, as what, how much, and since when. See quota.py."""
    return [
        _required("address", AnyText),
        _required("kind", AnyText),
        _required("size", BigInteger),
        _required("time", Double),
    ]


drafts = Table(
    "drafts",
    metadata,
    Column("player_id", BigInteger, ForeignKey("players.id"), primary_key=True),
    Column("draft", AnyText, primary_key=True),
    *_charge(),
    _required("revision", BigInteger),
    Column("run_revision", BigInteger),  # which the recording finished
    Column("run_ms", BigInteger),
    _required("text", AnyText),
    _required("recording", LargeBinary),
)

player_maps = Table(
    "player_maps",
    metadata,
    Column("id", Serial, primary_key=True),
    _required("map_name", AnyText, unique=True),
    _required("owner", AnyText),
    _required("player_id", BigInteger, ForeignKey("players.id")),
    _required("draft", AnyText),  # no foreign key, since a map outlasts its draft
    _required("version", Integer),  # the latest
    _required("featured", Boolean),  # that version
    _required("withdrawn", Boolean),  # by its author
    _required("removed", Boolean),  # by an admin
    _required("purges", Integer),  # a bit for each purges.By
    _required("tried", LargeBinary),  # see audience.py
    _required("finished", LargeBinary),
    Index("player_maps_by_player", "player_id", "draft"),
    Index("player_maps_by_featured", "featured"),
    sqlite_autoincrement=True,
)

player_map_versions = Table(
    "player_map_versions",
    metadata,
    Column("map_id", BigInteger, ForeignKey("player_maps.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    *_charge(),
    _required("digest", AnyText, ForeignKey("maps.digest")),
    _required("revision", BigInteger),
    _required("view", AnyText),
    _required("author_ms", BigInteger),
    _required("approved", Boolean),  # whether an admin featured it, when it was the latest
    Index("player_map_versions_by_digest", "digest"),
    Index("player_map_versions_by_time", "time"),
)

pen_names = Table(
    "pen_names",
    metadata,
    Column("name_hash", AnyText, primary_key=True),
    Column("player_id", BigInteger, ForeignKey("players.id")),  # null once they are forgotten
    *_charge(),
    Index("pen_names_by_player", "player_id"),
)

saved_descents = Table(
    "saved_descents",
    metadata,
    Column("token", AnyText, primary_key=True),
    Column("player_id", BigInteger, ForeignKey("players.id")),
    Column("code", AnyText),  # in place of a player, for a guest
    _required("holder", AnyText),
    _required("ranked", Boolean),
    Column("day", Date),
    *_charge(),
    _required("expires", Double),
    _required("view", AnyText),
    _required("floor", Integer),
    _required("recording", LargeBinary),
    Index("saved_descents_by_player", "player_id"),
    Index("saved_descents_by_code", "code"),
    Index("saved_descents_by_address", "address", "expires"),
    Index("saved_descents_by_expiry", "expires"),
)

descents = Table(
    "descents",
    metadata,
    Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("board", AnyText),  # null if it is unranked
    Column("day", Date),  # of a daily descent, ranked or not
    *(_required(name, Integer) for name in ("score", "turns", "floor", "x", "y")),
    _required("won", Boolean),
    _required("died", Boolean),
    _required("fate", AnyText),
    Index("descents_by_place", "board", "score"),
    Index("descents_by_floor", "floor", "run_id"),
)

# At most one row: when a node last said that it was running.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("time", Double),
)

# The bytes of each `quota.Kind` that are charged to each address, and to the whole hall.
usage = Table(
    "usage",
    metadata,
    Column("address", AnyText, primary_key=True),
    Column("kind", AnyText, primary_key=True),
    _required("bytes", BigInteger),
)

# The rest are kept only for a while: see expiring.py.

visitors = Table(
    "visitors",
    metadata,
    Column("name_hash", AnyText, primary_key=True),
    Column("address", AnyText, primary_key=True),
    Column("guest_name", AnyText),  # null for a player, whose name is found by their key
    Column("fingerprint", AnyText),
    _required("time", Double),
    Index("visitors_by_address", "address", "time"),
    Index("visitors_by_time", "time"),
)

departed_keys = Table(
    "departed_keys",
    metadata,
    Column("fingerprint", AnyText, primary_key=True),
    _required("address", AnyText),
    _required("time", Double),
    Column("day", Date),  # of its player's latest ranked attempt
    Column("tried", Double),  # when that was begun
    Column("player_id", BigInteger),  # whom it left; null if they are forgotten
    Index("departed_keys_by_address", "address", "time"),
    Index("departed_keys_by_time", "time"),
)

descent_tries = Table(
    "descent_tries",
    metadata,
    Column("fingerprint", AnyText, primary_key=True),
    Column("day", Date, primary_key=True),
    _required("token", AnyText),  # of its run
    _required("address", AnyText),
    _required("time", Double),
    Index("descent_tries_by_address", "address", "time"),
    Index("descent_tries_by_time", "time"),
)

link_codes = Table(
    "link_codes",
    metadata,
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    _required("hash", AnyText, unique=True),
    _required("time", Double),
)

link_guesses = Table(
    "link_guesses",
    metadata,
    _required("address", AnyText),
    _required("time", Double),
)

"""Rows belong to players, boards to a map's name and layout, and new runs to an address's quota."""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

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
    MetaData,
    Table,
    Text,
    bindparam,
    select,
    text,
)

revision = "5"
down_revision = "4"

Serial = BigInteger().with_variant(Integer, "sqlite")

Rows = list[dict[str, Any]]
REBUILT = ("players", "bests", "tallies", "daily_attempts")


def upgrade() -> None:
    old = MetaData()
    old.reflect(op.get_bind(), only=[*REBUILT, "runs", "private_rounds", "map_versions"])
    players, bests, _, attempts = (_read(old.tables[name]) for name in REBUILT)
    runs, private = (
        old.tables["runs"],
        {row["run_id"] for row in _read(old.tables["private_rounds"])},
    )
    for name in (*REBUILT, "guest_usage"):
        op.drop_table(name)

    ids = _create_players(players, _names_by_key(runs, attempts))
    boards = _named_boards(bests, old)
    _create_released_boards(boards)
    _create_bests(_rekeyed_bests(bests, boards), ids)
    _create_tallies(_counted_rounds(runs, ids, private))
    _create_daily_attempts(attempts, ids)
    _alter_runs(runs, ids)
    _create_saved_games()
    op.add_column("map_names", Column("change", BigInteger, nullable=False, server_default="1"))
    op.create_index("map_names_by_change", "map_names", ["change"])
    op.create_table(
        "usage",
        Column("address", Text, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("bytes", BigInteger, nullable=False),
    )


def _read(table: Table) -> Rows:
    rows = op.get_bind().execute(select(table).order_by(*table.primary_key))
    return [row._asdict() for row in rows]


def _pages(runs: Table) -> Iterator[list[Any]]:
    """All the runs in order, without their recordings."""
    query, last = select(*runs.c["id", "mode", "entrants"]).order_by(runs.c.id).limit(2000), 0
    while page := list(op.get_bind().execute(query.where(runs.c.id > last))):
        yield page
        last = page[-1].id


def _owner(name: str, player_id: int | None) -> dict[str, Any]:
    owner = f"player {player_id}" if player_id else f"guest {name.casefold()}"
    return {"owner": owner, "player_id": player_id, "name": name}


def _names_by_key(runs: Table, attempts: Rows) -> dict[str, str]:
    """The name that each key last played under. A key could play with no row in `players`."""
    names = {attempt["fingerprint"]: "player" for attempt in attempts}
    for page in _pages(runs):
        names |= {key: name for run in page for name, key, *_ in run.entrants if key}
    return names


def _create_players(players: Rows, played_as: dict[str, str]) -> dict[str, int]:
    """Gives each key's player id."""
    table = op.create_table(
        "players",
        Column("id", Serial, primary_key=True),
        Column("name", Text, nullable=False),
        Column("folded_name", Text, nullable=False, unique=True),
        Column("chosen", Boolean, nullable=False),
        Column("settings", JSON, nullable=False),
        Column("newcomer_address", Text),
        Column("time", Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("players_by_newcomer_address", "players", ["newcomer_address", "id"])
    keys = op.create_table(
        "player_keys",
        Column("fingerprint", Text, primary_key=True),
        Column(
            "player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), nullable=False
        ),
    )
    op.create_index("player_keys_by_player", "player_keys", ["player_id"])

    by_name = {row["folded_name"]: row for row in players}
    for key in sorted(played_as.keys() - {row["fingerprint"] for row in players}):
        name, number = played_as[key], 1
        while name.casefold() in by_name:
            number += 1
            name = f"{played_as[key][:9]}-{number}"
        by_name[name.casefold()] = {
            "fingerprint": key,
            "name": name,
            "folded_name": name.casefold(),
            "chosen": False,
            "settings": {},
            "time": 0,
        }
    kept = ("name", "folded_name", "chosen", "settings", "time")
    op.bulk_insert(table, [{column: row[column] for column in kept} for row in by_name.values()])
    ids = {by_name[row["folded_name"]]["fingerprint"]: row["id"] for row in _read(table)}
    op.bulk_insert(keys, [{"fingerprint": key, "player_id": id} for key, id in ids.items()])
    return ids


def _named_boards(bests: Rows, old: MetaData) -> Rows:
    """A board belonged to a digest. It becomes one for each name that the digest has had."""
    bind, names = op.get_bind(), defaultdict(set)
    runs, versions, maps = (old.tables[name] for name in ("runs", "map_versions", "maps"))
    for query in (select(*runs.c["digest", "map_name"]), select(*versions.c["digest", "name"])):
        for digest, name in bind.execute(query.distinct()):
            names[digest].add(name)

    @cache
    def layout(digest: str) -> str:
        packed = bind.execute(select(maps.c.packed).where(maps.c.digest == digest)).scalar_one()
        line, _, cells = zlib.decompress(packed).partition(b"\n")
        map = json.loads(line)
        head = [map["width"], map["height"], map["start"], map["facing"], bool(map["rows"])]
        return hashlib.sha256(json.dumps(head).encode() + cells).hexdigest()

    return [
        {"digest": digest, "view": view, "name": name, "layout": layout(digest)}
        for view, digest in {tuple(best["board"].split()) for best in bests}
        if view != "daily"
        for name in names[digest]
    ]


def _create_released_boards(boards: Rows) -> None:
    """For the names in the `--maps` folder, which only the server knows."""
    table = op.create_table(
        "released_boards",
        Column("digest", Text, primary_key=True),
        Column("view", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("layout", Text, nullable=False),
    )
    op.bulk_insert(table, boards)


def _rekeyed_bests(bests: Rows, boards: Rows) -> Rows:
    """Each name's board gets all the bests of its digest. Daily boards stay as they are."""
    successors = defaultdict(list)
    for row in boards:
        board = f"{row['view']} {row['name']} {row['layout']}"
        successors[f"{row['view']} {row['digest']}"].append(board)
    rekeyed: dict[tuple[str, str], dict[str, Any]] = {}
    for best in sorted(bests, key=lambda best: (best["ms"], best["steps"], best["run_id"])):
        for board in successors.get(best["board"], [best["board"]]):
            rekeyed.setdefault((best["player"], board), best | {"board": board})
    return list(rekeyed.values())


def _create_bests(bests: Rows, ids: dict[str, int]) -> None:
    table = op.create_table(
        "bests",
        Column("owner", Text, primary_key=True),
        Column("board", Text, primary_key=True),
        Column("player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE")),
        Column("name", Text, nullable=False),
        Column("ms", BigInteger, nullable=False),
        Column("steps", BigInteger, nullable=False),
        Column("run_id", BigInteger, ForeignKey("runs.id", ondelete="CASCADE"), nullable=False),
    )
    op.create_index("bests_by_place", "bests", ["board", "ms", "steps", "run_id"])
    op.create_index("bests_by_run", "bests", ["run_id"])
    op.create_index("bests_by_player", "bests", ["player_id"])
    kept = ("board", "ms", "steps", "run_id")
    rows = [
        _owner(best["name"], ids.get(best["player"])) | {column: best[column] for column in kept}
        for best in bests
    ]
    op.bulk_insert(table, rows)


def _counted_rounds(runs: Table, ids: dict[str, int], private: set[int]) -> Rows:
    """The tallies afresh, since those of public and private rounds were one."""
    tallies: dict[tuple[str, str, bool], dict[str, Any]] = {}
    for run in (run for page in _pages(runs) for run in page if run.mode):
        people = {}
        for name, key, bot, won in sorted(run.entrants, key=lambda entrant: entrant[3]):
            if not bot:
                who = _owner(name, ids.get(key))
                people[who["owner"]] = who, won
        for owner, (who, won) in people.items():
            blank = {"mode": run.mode, "private": run.id in private, "wins": 0, "rounds": 0}
            tally = tallies.setdefault(
                (owner, run.mode, run.id in private), blank | {"last_win": 0}
            )
            tally |= who | {"rounds": tally["rounds"] + 1}
            if won:
                tally |= {"wins": tally["wins"] + 1, "last_win": run.id}
    return list(tallies.values())


def _create_tallies(tallies: Rows) -> None:
    table = op.create_table(
        "tallies",
        Column("owner", Text, primary_key=True),
        Column("mode", Text, primary_key=True),
        Column("private", Boolean, primary_key=True),
        Column("player_id", BigInteger, ForeignKey("players.id")),
        Column("name", Text, nullable=False),
        Column("wins", Integer, nullable=False),
        Column("rounds", Integer, nullable=False),
        Column("last_win", BigInteger, nullable=False),
    )
    op.create_index("tallies_by_player", "tallies", ["player_id"])
    op.create_index(
        "tallies_by_place", "tallies", ["mode", "private", text("wins DESC"), "rounds", "last_win"]
    )
    op.bulk_insert(table, tallies)


def _create_daily_attempts(attempts: Rows, ids: dict[str, int]) -> None:
    table = op.create_table(
        "daily_attempts",
        Column(
            "player_id", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
        ),
        Column("day", Date, primary_key=True),
        Column("time", Double, nullable=False),
    )
    op.create_index("daily_attempts_by_day", "daily_attempts", ["day"])
    rows = [
        {"player_id": ids[attempt["fingerprint"]], "day": attempt["day"], "time": attempt["time"]}
        for attempt in attempts
    ]
    op.bulk_insert(table, rows)


def _alter_runs(runs: Table, ids: dict[str, int]) -> None:
    rewrite = runs.update().where(runs.c.id == bindparam("run"))
    for page in _pages(runs):
        changes = [
            {"run": id, "entrants": [[name, ids.get(key), *rest] for name, key, *rest in entrants]}
            for id, _, entrants in page
        ]
        op.get_bind().execute(rewrite, changes)
    op.drop_index("runs_by_worth")
    op.drop_index("runs_by_map")
    op.drop_column("runs", "worth")
    op.add_column("runs", Column("code", Text))
    op.add_column("runs", Column("address", Text))
    op.add_column("runs", Column("size", BigInteger))
    op.add_column("runs", Column("kind", Text))
    op.add_column("runs", Column("drop_order", Integer))
    op.execute(
        "UPDATE runs SET code = private_rounds.code FROM private_rounds WHERE run_id = runs.id"
    )
    op.drop_table("private_rounds")
    op.create_index("runs_by_map", "runs", ["digest"])
    op.create_index("runs_by_drop_order", "runs", ["drop_order", "id"])
    op.create_index("runs_by_address", "runs", ["address", "drop_order", "id"])


def _create_saved_games() -> None:
    op.create_table(
        "saved_games",
        Column("slot", Text, primary_key=True),
        Column("player_id", BigInteger, ForeignKey("players.id")),
        Column("day", Date),
        Column("address", Text, nullable=False),
        Column("size", BigInteger, nullable=False),
        Column("kind", Text, nullable=False),
        Column("digest", Text, ForeignKey("maps.digest"), nullable=False),
        Column("map_name", Text, nullable=False),
        Column("view", Text, nullable=False),
        Column("rules", Integer, nullable=False),
        Column("began", Double),
        Column("time", Double, nullable=False),
        Column("expires", Double, nullable=False),
        Column("recording", LargeBinary, nullable=False),
    )
    op.create_index("saved_games_by_player", "saved_games", ["player_id"])
    op.create_index("saved_games_by_map", "saved_games", ["digest"])
    op.create_index("saved_games_by_address", "saved_games", ["address", "expires"])
    op.create_index("saved_games_by_expiry", "saved_games", ["expires"])
    op.create_table(
        "heartbeat",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("time", Double, nullable=False),
    )

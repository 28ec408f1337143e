"""Finished solo runs and lobby rounds, each stored with its map and all that a replay needs.

A token names one run: saving it again stores nothing and gives the same answer, so a save whose
outcome is unknown can always be tried again.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, exists, insert, select

from mazehall.maps.model import Map
from mazehall.server.store import boards, guests, maps, sql
from mazehall.server.store.boards import Entrant as Entrant
from mazehall.server.store.errors import Refused
from mazehall.server.store.guests import Bonus
from mazehall.server.store.tables import bests, private_rounds, runs

MAX_RECORDING = 2 * 2**20


class Saved(NamedTuple):
    id: int
    place: int  # of the player's best on the board; 0 if this run is unranked
    players: int  # on the board
    best: bool  # whether this run is that best
    previous_ms: int | None  # the player's best before it


class StoredRun(NamedTuple):
    id: int
    digest: str
    map_name: str
    view: str
    mode: str | None  # None for a solo run
    entrants: tuple[Entrant, ...]  # in seat order, named as they were then
    ms: int  # 0 for a round, like steps
    steps: int
    rules: int
    recording: bytes
    checksum: str
    day: date | None  # of a ranked attempt at the daily maze
    time: float


_BY_TOKEN = select(runs.c.id, runs.c.previous_ms).where(runs.c.token == bindparam("token"))
_BEST = select(*bests.c["ms", "steps", "run_id"]).where(
    bests.c.board == bindparam("board"), bests.c.player == bindparam("player")
)
_INSERT = insert(runs).returning(runs.c.id)


def save_solo(
    connection: Connection,
    token: str,
    map: Map,
    map_name: str,
    view: str,
    entrant: Entrant,
    ms: int,
    steps: int,
    rules: int,
    recording: bytes,
    checksum: str,
    now: float,
    day: date | None = None,
    ranked: bool = True,
) -> Saved:
    """Stores a run, and ranks it on its map's board or, given a `day`, on that day's alone."""
    _prepare(connection, map, recording, [entrant])
    board = boards.of_day(day) if day else boards.of_map(map.digest, view)
    ranked = ranked and not entrant.bot and bool(entrant.fingerprint or not day)
    if earlier := connection.execute(_BY_TOKEN, {"token": token}).first():
        return _outcome(connection, board, entrant, ranked, *earlier)

    old = connection.execute(_BEST, {"board": board, "player": entrant.player}).first()
    previous_ms = old.ms if old else None
    run = StoredRun(
        0, map.digest, map_name, view, None, (entrant,), ms, steps, rules, recording, checksum,
        day, now,
    )  # fmt: skip
    run_id = _insert(connection, run, Bonus.NONE, token=token, previous_ms=previous_ms)
    # A day's first result stands.
    if ranked and (old is None or (not day and (ms, steps) < (old.ms, old.steps))):
        boards.enter(connection, board, entrant, ms, steps, run_id)

    saved = _outcome(connection, board, entrant, ranked, run_id, previous_ms)
    if saved.best and old is None and saved.players == 2:
        guests.contest(connection, board)
    if not entrant.fingerprint:
        if saved.best:
            guests.appraise(connection, run_id, guests.bonus_for(saved.place, saved.players))
            if old:
                guests.appraise(connection, old.run_id, Bonus.NONE)
        guests.admit(connection, run_id, map.digest, recording)
    return saved


def save_round(
    connection: Connection,
    token: str,
    map: Map,
    map_name: str,
    view: str,
    mode: str,
    entrants: Sequence[Entrant],
    rules: int,
    recording: bytes,
    checksum: str,
    now: float,
    code: str = "",
) -> int:
    """Stores a round, counts it for everyone but its bots, and gives its id.

    With the `code` of a private lobby, it is never listed, and is loaded only with that code.
    """
    _prepare(connection, map, recording, entrants)
    if earlier := connection.execute(_BY_TOKEN, {"token": token}).first():
        return int(earlier.id)
    run = StoredRun(
        0, map.digest, map_name, view, mode, tuple(entrants), 0, 0, rules, recording, checksum,
        None, now,
    )  # fmt: skip
    run_id = _insert(connection, run, Bonus.ROUND, token=token)
    if code:
        connection.execute(insert(private_rounds).values(run_id=run_id, code=code))
    boards.tally(connection, mode, entrants, run_id, +1)
    if _only_guests(run):
        guests.admit(connection, run_id, map.digest, recording)
    return run_id


def load(connection: Connection, id: int, code: str = "") -> StoredRun | None:
    if not 0 < id < 2**63:
        return None
    hidden = exists().where(private_rounds.c.run_id == id, private_rounds.c.code != code.upper())
    wanted = select(*runs.c[StoredRun._fields]).where(runs.c.id == id, ~hidden)
    row = connection.execute(wanted).first()
    if row is None:
        return None
    return StoredRun(*row)._replace(entrants=tuple(Entrant(*seat) for seat in row.entrants))


def _prepare(
    connection: Connection, map: Map, recording: bytes, entrants: Sequence[Entrant]
) -> None:
    if len(recording) > MAX_RECORDING:
        raise Refused("This run is too long to be saved.")
    maps.keep(connection, map)
    keys = sorted({one.fingerprint for one in entrants if one.fingerprint})
    guested = not keys or any(not (one.fingerprint or one.bot) for one in entrants)
    # Always in this order, so that saves can't deadlock, and with the busiest lock last.
    for lock in keys + [guests.LOCK] * guested:
        sql.lock(connection, lock)


def _insert(connection: Connection, run: StoredRun, bonus: Bonus, **more: Any) -> int:
    row = run._asdict() | more | {"worth": run.time + bonus if _only_guests(run) else None}
    del row["id"]
    return int(connection.execute(_INSERT, row).scalar_one())


def _only_guests(run: StoredRun) -> bool:
    return not any(entrant.fingerprint for entrant in run.entrants)


def _outcome(
    connection: Connection,
    board: str,
    entrant: Entrant,
    ranked: bool,
    run_id: int,
    previous_ms: int | None,
) -> Saved:
    score = boards.score(connection, board, entrant) if ranked else None
    place, best = (score.place, score.run_id == run_id) if score else (0, False)
    return Saved(run_id, place, boards.size(connection, board), best, previous_ms)

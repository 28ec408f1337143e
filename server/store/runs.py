"""Finished solo runs and lobby rounds, each stored with its map and all that a replay needs.

A token names one run: saving it again stores nothing and gives the same answer, so a save whose
outcome is unknown can always be tried again.
"""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, insert, select, update

from mazehall.maps.model import Map
from mazehall.maps.packing import pack
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import boards, maps, players, quota, saved_games, sql
from mazehall.server.store.boards import Entrant as Entrant
from mazehall.server.store.quota import Account, DropOrder
from mazehall.server.store.saved_games import Slot
from mazehall.server.store.tables import bests, runs

MAX_RECORDING = 2 * 2**20


class Participant(NamedTuple):
    """Someone in a run that is yet to be stored, known by their key."""

    name: str
    fingerprint: str | None  # None for a guest or a bot
    bot: bool = False
    won: bool = False


class NewRun(NamedTuple):
    token: str
    map: Map
    map_name: str
    generated: bool  # whether the map is a random or a daily one, and not the host's
    view: str
    participants: Sequence[Participant]
    rules: int
    recording: bytes
    checksum: str
    time: float
    mode: str | None = None  # None for a solo run
    ms: int = 0  # 0 for a round, like steps
    steps: int = 0
    day: date | None = None  # of a ranked attempt at the daily maze
    code: str = ""  # with one, it is never listed, and is loaded only with that code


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
    mode: str | None
    entrants: tuple[Entrant, ...]  # in seat order, named as they were then
    ms: int
    steps: int
    rules: int
    recording: bytes
    checksum: str
    day: date | None
    time: float


_BY_TOKEN = select(*runs.c["id", "previous_ms", "day"]).where(runs.c.token == bindparam("token"))
_BEST = select(*bests.c["ms", "steps", "run_id"]).where(
    bests.c.board == bindparam("board"), bests.c.owner == bindparam("owner")
)
_INSERT = insert(runs).returning(runs.c.id)
_ALLOW_DROP = update(runs).where(runs.c.id == bindparam("run"), runs.c.address.is_not(None))
_AS_GIVEN = ("token", "map_name", "view", "mode", "day", "ms", "steps", "rules", "checksum", "time")


def save_solo(connection: Connection, run: NewRun, account: Account, *, ranked: bool) -> Saved:
    """Stores a run, and ranks it on its map's board or, if it ends an attempt, on its day's."""
    (entrant,) = _entrants(connection, run, account)
    board = boards.of_day(run.day) if run.day else boards.of_map(run.map_name, run.map, run.view)
    if earlier := connection.execute(_BY_TOKEN, {"token": run.token}).first():
        ranked = ranked and earlier.day == run.day
        return _outcome(connection, board, entrant, ranked, earlier.id, earlier.previous_ms)

    freed = 0
    if run.day:
        slot = Slot(run.participants[0].fingerprint, day=run.day)
        account, freed = saved_games.take_back(connection, slot, account)
        if not freed:
            run, ranked = run._replace(day=None), False
    old = connection.execute(_BEST, {"board": board, "owner": entrant.owner}).first()
    is_best = ranked and (old is None or (run.ms, run.steps) < (old.ms, old.steps))
    if is_best and old:
        connection.execute(_ALLOW_DROP, {"run": old.run_id, "drop_order": DropOrder.FIRST})
    lasting = is_best and (run.day or not run.generated)
    previous_ms = old.ms if old else None
    row = {"previous_ms": previous_ms, "drop_order": None if lasting else DropOrder.FIRST}
    run_id = _insert(connection, run, [entrant], account, row, freed)
    if is_best:
        boards.enter(connection, board, entrant, run.ms, run.steps, run_id)
    return _outcome(connection, board, entrant, ranked, run_id, previous_ms)


def save_round(connection: Connection, run: NewRun, account: Account) -> int:
    """Stores a round, counts it for everyone but its bots, and gives its id."""
    assert run.mode
    entrants = _entrants(connection, run, account)
    if earlier := connection.execute(_BY_TOKEN, {"token": run.token}).first():
        return int(earlier.id)
    run_id = _insert(connection, run, entrants, account, {"drop_order": None})
    new_tallies = boards.tally(connection, run.mode, bool(run.code), entrants, run_id)
    quota.charge(connection, account, new_tallies * quota.TALLY_OVERHEAD)
    # Only now, or that charge could drop the round itself.
    order = DropOrder.FIRST if run.generated else DropOrder.ROUND
    connection.execute(_ALLOW_DROP, {"run": run_id, "drop_order": order})
    return run_id


def load(connection: Connection, id: int, code: str = "") -> StoredRun | None:
    if not 0 < id < 2**63:
        return None
    allowed = runs.c.code.is_(None) | (runs.c.code == code.upper())
    wanted = select(*runs.c[StoredRun._fields]).where(runs.c.id == id, allowed)
    row = connection.execute(wanted).first()
    if row is None:
        return None
    return StoredRun(*row)._replace(entrants=tuple(Entrant(*seat) for seat in row.entrants))


def _entrants(connection: Connection, run: NewRun, account: Account) -> list[Entrant]:
    if len(run.recording) > MAX_RECORDING:
        raise Refusal("It is too long to record.")
    sql.lock(connection, sql.GAME_DATA)
    entrants = []
    for name, key, bot, won in run.participants:
        id = players.enrol(connection, key, account.address, run.time).id if key else None
        entrants.append(Entrant(name, id, bot, won))
    return entrants


def _insert(
    connection: Connection,
    run: NewRun,
    entrants: list[Entrant],
    account: Account,
    more: dict[str, Any],
    freed: int = 0,
) -> int:
    size = quota.RUN_OVERHEAD + len(run.recording) + len(json.dumps(entrants))
    if run.generated:
        size += len(pack(run.map))
    newcomers = players.keep(connection, [one.player_id for one in entrants if one.player_id])
    whole = size + newcomers * quota.PLAYER_OVERHEAD
    quota.charge(connection, account, whole, freed=freed, ranked=bool(run.day))
    maps.keep(connection, run.map)
    row = {name: getattr(run, name) for name in _AS_GIVEN}
    row |= {"digest": run.map.digest, "entrants": entrants, "recording": run.recording}
    row |= {"code": run.code or None, "address": account.address, "size": size}
    return int(connection.execute(_INSERT, row | more).scalar_one())


def _outcome(
    connection: Connection,
    board: str,
    entrant: Entrant,
    ranked: bool,
    run_id: int,
    previous_ms: int | None,
) -> Saved:
    score = boards.score(connection, board, entrant.owner) if ranked else None
    place, best = (score.place, score.run_id == run_id) if score else (0, False)
    return Saved(run_id, place, boards.size(connection, board), best, previous_ms)

"""Finished solo runs and lobby rounds, each stored with its map and all that a replay needs.

A token names one run: saving it again stores nothing and gives the same answer, so a save whose
outcome is unknown can always be tried again.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, insert, select

from mazehall.maps.model import Map
from mazehall.maps.packing import pack
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import (
    audience,
    boards,
    departures,
    entrants,
    maps,
    players,
    quota,
    saved_games,
    sql,
    visibility,
)
from mazehall.server.store.entrants import Entrant as Entrant
from mazehall.server.store.quota import Account, DropOrder, Kind
from mazehall.server.store.saved_games import Slot
from mazehall.server.store.tables import bests, runs
from mazehall.server.store.visibility import STRANGER, Viewer

MAX_RECORDING = 2 * 2**20


class Participant(NamedTuple):
    """Someone in a run that is yet to be stored, known by their key."""

    name: str
    fingerprint: str | None  # None for a guest or a bot
    bot: bool = False
    won: bool = False
    address: str = ""  # if it is not the one that is charged
    finished: bool = False  # whether they reached a goal in a round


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
    began: float | None = None  # of a round, which may outlast a player who has left it


class Saved(NamedTuple):
    """How a solo run ranks, once it is stored."""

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
_STORED = select(*(runs.c[name] for name in StoredRun._fields if name != "entrants"))
_INSERT = insert(runs).returning(runs.c.id)
_AS_GIVEN = ("token", "map_name", "view", "mode", "day", "ms", "steps", "rules", "checksum", "time")


def save_solo(connection: Connection, run: NewRun, account: Account, *, ranked: bool) -> Saved:
    """Stores a run, and ranks it on its map's board or, if it ends an attempt, on its day's."""
    (entrant,) = _entrants(connection, run, account)
    if not entrant.owner:
        raise Refusal("Its key was unlinked or forgotten meanwhile.")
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
    replaced = quota.allow_drop(connection, old.run_id, account.address) if is_best and old else 0
    size, kind = size_of(run, [entrant]), Kind.DROPPABLE
    name_size = quota.PLAYER_OVERHEAD if players.is_newcomer(connection, entrant.player_id) else 0
    if is_best and (run.day or not run.generated):
        kind = _kind_of_best(connection, run, entrant, account, size + name_size, freed + replaced)
    if name_size and (
        kind is Kind.PLAYERS or quota.has_room(connection, account, Kind.PLAYERS, name_size)
    ):
        players.keep(connection, entrant.player_id, account.address)
        quota.charge(connection, account, Kind.PLAYERS, name_size, freed)
    previous_ms = old.ms if old else None
    order = DropOrder.FIRST if kind is Kind.DROPPABLE else None
    quota.charge(connection, account, kind, size, freed)
    row = {"previous_ms": previous_ms, "size": size, "kind": kind, "drop_order": order}
    run_id = add(connection, run, [entrant], account, row)
    if is_best:
        boards.enter(connection, board, entrant, run.ms, run.steps, run_id)
    return _outcome(connection, board, entrant, ranked, run_id, previous_ms)


def save_round(connection: Connection, run: NewRun, account: Account) -> int:
    """Stores a round, counts it for each person whose tally has room, and gives its id."""
    assert run.mode
    people = _entrants(connection, run, account)
    if earlier := connection.execute(_BY_TOKEN, {"token": run.token}).first():
        return int(earlier.id)
    uncounted = set()
    for entrant in boards.untallied(connection, run.mode, bool(run.code), people):
        if not pay_for_tally(connection, entrant.player_id, account):
            uncounted.add(entrant.owner)
    size = size_of(run, people)
    quota.charge(connection, account, Kind.DROPPABLE, size)
    order = DropOrder.FIRST if run.generated else DropOrder.ROUND
    row = {"size": size, "kind": Kind.DROPPABLE, "drop_order": order}
    run_id = add(connection, run, people, account, row)
    counted = [entrant for entrant in people if entrant.owner not in uncounted]
    boards.tally(connection, run.mode, bool(run.code), counted, run_id, account.address)
    return run_id


def load(
    connection: Connection, id: int, code: str = "", viewer: Viewer = STRANGER
) -> StoredRun | None:
    """A run that this viewer may see, given the code that a private one needs."""
    if not 0 < id < 2**63:
        return None
    row = connection.execute(
        _STORED.where(runs.c.id == id, visibility.run_shown_to(viewer, code))
    ).first()
    if row is None or not (people := entrants.of_runs(connection, [id])[id]):
        return None
    runner = None if row.mode else people[0].player_id
    if runner and players.is_forgotten(connection, runner):
        return None  # their settings are gone, and may have made it private
    return StoredRun(**row._asdict(), entrants=people)


def _entrants(connection: Connection, run: NewRun, account: Account) -> list[Entrant]:
    if len(run.recording) > MAX_RECORDING:
        raise Refusal("It is too long to record.")
    sql.lock(connection, sql.GAME_DATA)
    return [_entrant(connection, one, run, account) for one in run.participants]


def _entrant(connection: Connection, one: Participant, run: NewRun, account: Account) -> Entrant:
    if not (key := one.fingerprint):
        return Entrant(one.name, None, one.bot, one.won)
    if departures.has_left_since(connection, key, run.began or run.time):
        return Entrant(entrants.NOBODY, None, won=one.won)
    player = players.enrol(connection, key, account.address, run.time)
    if player.first_result is None:
        players.note_first_result(connection, player.id, run.time)
    # An admin may have renamed them while they played.
    return Entrant(player.name if player.chosen else one.name, player.id, won=one.won)


def size_of(run: NewRun, people: list[Entrant]) -> int:
    size = quota.RUN_OVERHEAD + len(run.recording) + quota.ENTRANT_OVERHEAD * (len(people) - 1)
    return size + (len(pack(run.map)) if run.generated else 0)


def _kind_of_best(
    connection: Connection, run: NewRun, entrant: Entrant, account: Account, size: int, freed: int
) -> Kind:
    """With no room for it to last, a guest's best is droppable, and a player's is refused."""
    if entrant.player_id is None:
        lasts = size <= freed or quota.has_room(connection, account, Kind.GUESTS, size)
        return Kind.GUESTS if lasts else Kind.DROPPABLE
    if size > freed:
        quota.check_room(connection, account, Kind.PLAYERS, size, ranked=bool(run.day))
    return Kind.PLAYERS


def pay_for_tally(connection: Connection, player_id: int | None, account: Account) -> bool:
    """Charges for a new row of wins or stars, and a newcomer's name. False if there is no room."""
    kind = Kind.GUESTS if player_id is None else Kind.PLAYERS
    newcomer = players.is_newcomer(connection, player_id)
    size = quota.TALLY_OVERHEAD + (quota.PLAYER_OVERHEAD if newcomer else 0)
    if not quota.has_room(connection, account, kind, size):
        return False
    if newcomer:
        players.keep(connection, player_id, account.address)
    quota.charge(connection, account, kind, size)
    return True


def add(
    connection: Connection,
    run: NewRun,
    people: list[Entrant],
    account: Account,
    more: dict[str, Any],
) -> int:
    maps.keep_played(connection, run.map_name, run.map)
    if maps.is_players(run.map_name):
        for one, entrant in zip(run.participants, people, strict=True):
            finished = one.finished or not run.mode
            audience.note(connection, run.map_name, entrant.owner, finished=finished)
    row = {name: getattr(run, name) for name in _AS_GIVEN}
    row |= {"digest": run.map.digest, "recording": run.recording}
    row |= {"code": run.code or None, "address": account.address}
    run_id = int(connection.execute(_INSERT, row | more).scalar_one())
    addresses = [one.address or account.address for one in run.participants]
    entrants.add(connection, run_id, people, addresses)
    return run_id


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

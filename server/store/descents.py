"""Finished descents: their boards and their graves.

Each is a solo run too, which gives it its replay, its owner, its charge and its purges. A board
shows each player's best that is public, by score. Equal scores share a place.
"""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, exists, func, insert, select

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import boards, players, quota, runs, saved_descents, sql, tables
from mazehall.server.store.entrants import Entrant
from mazehall.server.store.quota import Account, DropOrder, Kind
from mazehall.server.store.saved_descents import SavedDescent
from mazehall.server.store.tables import descents, entrants
from mazehall.server.store.visibility import ENTRANT_SHOWN

ALL_TIME = "all time"  # the board of every ranked run that is not a daily one
GRAVES_READ = 12  # for each floor


class Epitaph(NamedTuple):
    score: int
    turns: int
    floor: int
    x: int
    y: int
    won: bool
    died: bool  # one who gave up has no grave
    fate: str


class Kept(NamedTuple):
    id: int
    owner: str
    board: str | None


class DescentScore(NamedTuple):
    place: int
    name: str
    guest: bool
    score: int
    floor: int
    turns: int
    won: bool
    fate: str
    run_id: int


class Public(NamedTuple):
    """A run that may be shown unasked, if its player doesn't mind an audience."""

    name: str
    guest: bool
    owner: str
    settings: dict[str, str] | None
    time: float
    ending: Epitaph


def save(
    connection: Connection, saved: SavedDescent, run: runs.NewRun, ending: Epitaph, account: Account
) -> Kept:
    """Puts a result in place of its saved run. Saving it again gives the same answer."""
    sql.lock(connection, sql.GAME_DATA)
    own = select(descents.c.run_id, entrants.c.owner, descents.c.board).select_from(_RUNS)
    same = own.where(tables.runs.c.token == run.token, tables.runs.c.checksum == run.checksum)
    if earlier := connection.execute(same).first():
        return Kept(*earlier)
    held = select(*tables.saved_descents.c["player_id", "address"]).where(
        saved_descents.held(saved)
    )
    if not (row := connection.execute(held).first()):
        raise Refusal("It went to another connection meanwhile, or its time ran out.")
    account, entrant = account._replace(address=row.address), _entrant(connection, row, run)
    freed = quota.release(connection, tables.saved_descents, saved_descents.held(saved))
    board = board_of(saved.day) if saved.ranked else None
    size, kind = runs.size_of(run, [entrant]), Kind.DROPPABLE
    best = _best(connection, board, entrant.owner) if board else None
    if board and (not best or ending.score > best.score):
        if best:
            quota.allow_drop(connection, best.run_id)
        kind = _kind_of_best(connection, entrant, account, size)
    quota.charge(connection, account, kind, size, freed)
    order = DropOrder.FIRST if kind is Kind.DROPPABLE else None
    charge = {"size": size, "kind": kind, "drop_order": order}
    id = runs.add(connection, run, [entrant], account, charge)
    place = {"run_id": id, "board": board, "day": saved.day}
    connection.execute(insert(descents), ending._asdict() | place)
    return Kept(id, entrant.owner, board)


def board_of(day: date | None) -> str:
    return day.isoformat() if day else ALL_TIME


_RUNS = descents.join(tables.runs).join(entrants)
_RANKS = descents.join(entrants, entrants.c.run_id == descents.c.run_id)
_ORDER = descents.c.score.desc(), descents.c.run_id
_SCORES = (
    select(*boards.name_and_guest(entrants), *descents.c[DescentScore._fields[3:]])
    .select_from(_RANKS)
    .where(ENTRANT_SHOWN)
    .order_by(*_ORDER)
)
_SETTINGS = select(tables.players.c.settings).where(tables.players.c.id == entrants.c.player_id)
_PUBLIC = (
    select(*boards.name_and_guest(entrants), entrants.c.owner, _SETTINGS.scalar_subquery())
    .add_columns(tables.runs.c.time, *descents.c[Epitaph._fields])
    .select_from(_RUNS)
    .where(ENTRANT_SHOWN, tables.runs.c.code.is_(None))
)


def top(connection: Connection, board: str, limit: int, viewer: str = "") -> list[DescentScore]:
    """The first rows and, if it is further down, the row whose owner is the viewer."""
    other, theirs = descents.alias(), entrants.alias()
    tied = (other.c.score == descents.c.score) & (other.c.run_id < descents.c.run_id)
    outdone = exists().where(
        theirs.c.owner == entrants.c.owner,
        theirs.c.purges == 0,
        other.c.run_id == theirs.c.run_id,
        other.c.board == board,
        (other.c.score > descents.c.score) | tied,
    )
    rows = connection.execute(_SCORES.where(descents.c.board == board, ~outdone).limit(limit)).all()
    shared = boards.places(row.score for row in rows)
    found = [DescentScore(place, *row) for place, row in zip(shared, rows, strict=True)]
    own = score(connection, board, viewer) if viewer and len(found) == limit else None
    return [*found, own] if own and own not in found else found


def score(connection: Connection, board: str, owner: str) -> DescentScore | None:
    if not (best := _best(connection, board, owner)):
        return None
    ahead = _players_on(board).where(descents.c.score > best.score)
    return DescentScore._make((connection.execute(ahead).scalar_one() + 1, *best))


def size(connection: Connection, board: str) -> int:
    return int(connection.execute(_players_on(board)).scalar_one())


def record(connection: Connection) -> Public | None:
    """The run that leads the board of all time, unless it is private."""
    leader = _SCORES.with_only_columns(descents.c.run_id).where(descents.c.board == ALL_TIME)
    id = connection.scalar(leader.where(descents.c.score > 0).limit(1))
    return next(iter(_public(connection, _PUBLIC.where(descents.c.run_id == id))), None)


def deaths(connection: Connection, digest: str, floors: int) -> list[Public]:
    """The latest on this map, and then on each floor of any other. None is in a daily descent."""
    dead = _PUBLIC.where(descents.c.died, descents.c.day.is_(None))
    latest = dead.order_by(descents.c.run_id.desc()).limit(GRAVES_READ)
    queries = [latest.where(descents.c.floor == floor) for floor in range(1, floors + 1)]
    same_map = latest.where(tables.runs.c.digest == digest)
    return [one for query in (same_map, *queries) for one in _public(connection, query)]


def _public(connection: Connection, query: Select[Any]) -> list[Public]:
    rows = connection.execute(query)
    return [Public._make((*row[:5], Epitaph._make(row[5:]))) for row in rows]


def _players_on(board: str) -> Select[Any]:
    count = select(func.count(entrants.c.owner.distinct())).select_from(_RANKS)
    return count.where(descents.c.board == board, ENTRANT_SHOWN)


def _best(connection: Connection, board: str, owner: str) -> Row[Any] | None:
    own = _SCORES.where(descents.c.board == board, entrants.c.owner == owner)
    return connection.execute(own.limit(1)).first()


def _entrant(connection: Connection, saved: Row[Any], run: runs.NewRun) -> Entrant:
    """The player whose run it is, whatever has become of the key that began it."""
    (one,) = run.participants
    if saved.player_id is None:
        return Entrant(one.name, None, won=one.won)
    player = connection.execute(select(tables.players).filter_by(id=saved.player_id)).one()
    if player.first_result is None:
        players.note_first_result(connection, player.id, run.time)
    return Entrant(player.name, player.id, won=one.won)


def _kind_of_best(connection: Connection, entrant: Entrant, account: Account, size: int) -> Kind:
    """With no room for it to last, it is droppable: a death is stored in any case."""
    kind = Kind.GUESTS if entrant.player_id is None else Kind.PLAYERS
    name_size = quota.PLAYER_OVERHEAD if players.is_newcomer(connection, entrant.player_id) else 0
    if not quota.has_room(connection, account, kind, size + name_size):
        return Kind.DROPPABLE
    if name_size:
        players.keep(connection, entrant.player_id, account.address)
        quota.charge(connection, account, kind, name_size)
    return kind

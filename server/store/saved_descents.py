"""Descents that are under way. Only a run's latest holder can change it, so none goes back a turn.

A player, or a guest's code, has one ranked run, one unranked, and one for each day's ranked try.
"""

from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from mazehall.server.store import descent_tries, players, quota, sql
from mazehall.server.store.quota import Account, Kind
from mazehall.server.store.tables import saved_descents

RESERVE = 8 << 10  # the least that a run is charged, which covers most runs and their results
MAX_LISTED = 6  # linking two players keeps the runs of both


class DescentOwner(NamedTuple):
    fingerprint: str | None
    code: str = ""  # in place of a key, for a guest


class SavedDescent(NamedTuple):
    token: str  # which its result keeps
    holder: str  # new each time that a connection takes it up
    ranked: bool
    day: date | None  # of a daily descent
    view: str = ""
    floor: int = 1
    recording: bytes = b""  # which holds the seed, and so the map
    time: float = 0
    expires: float = 0

    @property
    def is_daily_try(self) -> bool:
        return self.ranked and self.day is not None


_RUNS = select(*saved_descents.c[SavedDescent._fields])
# Checkpoints are frequent, and building a statement takes longer than running it.
_HELD = (saved_descents.c.token == bindparam("run")) & (saved_descents.c.holder == bindparam("by"))
_CHARGE = select(*saved_descents.c["address", "kind", "size"]).where(_HELD)
_CHECKPOINT = update(saved_descents).where(_HELD)


def begin(connection: Connection, owner: DescentOwner, run: SavedDescent, account: Account) -> bool:
    """False if a ranked run of this sort waits, or the day's try is spent."""
    sql.lock(connection, sql.GAME_DATA)
    key, kind = owner.fingerprint, Kind.DROPPABLE
    player_id = players.enrol(connection, key, account.address, run.time).id if key else None
    same_sort = _of(connection, owner) & (saved_descents.c.ranked == run.ranked)
    if not run.ranked:
        quota.release(connection, saved_descents, same_sort)
    elif run.day:
        assert key
        if not descent_tries.spend(connection, key, run.day, run.token, account.address, run.time):
            return False
        kind = Kind.NEWCOMERS if players.is_newcomer(connection, player_id) else Kind.PLAYERS
        quota.check_room(connection, account, kind, RESERVE, ranked=True)
    elif any(one.ranked and not one.day for one in waiting(connection, owner, run.time)):
        return False
    quota.charge(connection, account, kind, RESERVE)
    row = {"player_id": player_id, "code": None if key else owner.code}
    row |= {"address": account.address, "kind": kind, "size": RESERVE}
    connection.execute(insert(saved_descents), run._asdict() | row)
    return True


def waiting(connection: Connection, owner: DescentOwner, now: float) -> list[SavedDescent]:
    """The one that was played last comes first."""
    theirs = _RUNS.where(_of(connection, owner), saved_descents.c.expires > now)
    rows = connection.execute(theirs.order_by(saved_descents.c.time.desc()).limit(MAX_LISTED))
    return [SavedDescent(*row) for row in rows]


def load(connection: Connection, token: str) -> SavedDescent | None:
    row = connection.execute(_RUNS.filter_by(token=token)).first()
    return SavedDescent(*row) if row else None


def take(connection: Connection, run: SavedDescent, holder: str) -> bool:
    """Gives a run to a new holder, unless it has changed since it was read."""
    unchanged = held(run) & (saved_descents.c.recording == run.recording)
    taking = update(saved_descents).where(unchanged).values(holder=holder)
    return connection.execute(taking).rowcount > 0


def checkpoint(connection: Connection, run: SavedDescent, ceiling: int) -> bool:
    """False if the run has another holder now, or is gone."""
    sql.lock(connection, sql.GAME_DATA)
    which = {"run": run.token, "by": run.holder}
    if not (paid := connection.execute(_CHARGE, which).first()):
        return False
    size = max(paid.size, quota.RUN_OVERHEAD + len(run.recording))
    connection.execute(_CHECKPOINT, run._asdict() | which | {"size": size})
    if size > paid.size:
        quota.charge(connection, Account(paid.address, ceiling), paid.kind, size - paid.size)
    return True


def remove(connection: Connection, run: SavedDescent) -> None:
    sql.lock(connection, sql.GAME_DATA)
    quota.release(connection, saved_descents, held(run))


def sweep(connection: Connection, now: float) -> None:
    sql.lock(connection, sql.GAME_DATA)
    token = saved_descents.c.token
    expired = select(token).where(saved_descents.c.expires <= now).limit(200)
    quota.release(connection, saved_descents, token.in_(expired))


def held(run: SavedDescent) -> ColumnElement[bool]:
    return (saved_descents.c.token == run.token) & (saved_descents.c.holder == run.holder)


def _of(connection: Connection, owner: DescentOwner) -> ColumnElement[bool]:
    if owner.fingerprint:
        return saved_descents.c.player_id == players.id_of(connection, owner.fingerprint)
    return saved_descents.c.code == owner.code

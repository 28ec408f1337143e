"""Bounds what guests can make the server store. A run with a keyed player is never dropped.

Guests' runs are charged for their recordings, and once for each map that they were played on.
Past either limit, the runs of least worth go first, with their scores and any map that nothing
else refers to. A run's worth is its time plus a bonus, so a dull run outlives a better one only
by being much newer. Whoever stores a guests' run holds LOCK.
"""

from enum import IntEnum

from sqlalchemy import Connection, delete, exists, func, select, update

from mazehall.server.store import boards, maps, sql, tables
from mazehall.server.store.boards import Entrant
from mazehall.server.store.tables import bests, guest_usage, runs

MAX_RUNS = 100_000
MAX_BYTES = 256 * 2**20
LOCK = "guests"

_DAY = 86_400
_LEADERS = 10
_RECORDING_SIZE = func.length(runs.c.recording)


class Bonus(IntEnum):
    NONE = 0  # on no board
    ROUND = _DAY
    UNCONTESTED = 7 * _DAY  # alone on its board, as on most generated maps
    PLACED = 90 * _DAY
    LEADING = 3650 * _DAY


def bonus_for(place: int, players: int) -> Bonus:
    if players == 1:
        return Bonus.UNCONTESTED
    return Bonus.LEADING if place <= _LEADERS else Bonus.PLACED


def appraise(connection: Connection, run_id: int, bonus: Bonus) -> None:
    """Sets the worth of a run, if it is a guest's."""
    run = update(runs).where(runs.c.id == run_id, runs.c.worth.is_not(None))
    connection.execute(run.values(worth=runs.c.time + bonus.value))


def contest(connection: Connection, board: str) -> None:
    """Notes that a board has its second player, so its first is no longer alone."""
    leaders = select(bests.c.run_id).where(bests.c.board == board, bests.c.guest)
    # A keyed player's save doesn't hold LOCK, and must not wait for one that does.
    free = select(runs.c.id).where(runs.c.id.in_(leaders)).with_for_update(skip_locked=True)
    for run_id in connection.scalars(free).all():
        appraise(connection, run_id, Bonus.LEADING)


def admit(connection: Connection, run_id: int, digest: str, recording: bytes) -> None:
    """Charges for a run that was just stored, and drops others to make room for it."""
    usage = connection.execute(select(guest_usage)).first()
    count, size = (usage.runs, usage.bytes) if usage else (0, 0)
    count += 1
    size += len(recording) + _map_charge(connection, digest, run_id)
    while count > MAX_RUNS or size > MAX_BYTES:
        freed = _drop_least(connection, sparing=run_id)
        if freed is None:
            break
        count -= 1
        size -= freed
    sql.upsert(connection, guest_usage, id=1, runs=count, bytes=size)


def _drop_least(connection: Connection, sparing: int) -> int | None:
    """Drops one run, and gives the bytes freed. None if there is no run to drop."""
    run = connection.execute(
        select(runs.c.id, runs.c.digest, runs.c.mode, runs.c.entrants, _RECORDING_SIZE)
        .where(runs.c.worth.is_not(None), runs.c.id != sparing)
        .order_by(runs.c.worth, runs.c.id)
        .limit(1)
    ).first()
    if run is None:
        return None
    run_id, digest, mode, entrants, size = run
    if mode is not None:
        boards.tally(connection, mode, (Entrant(*seat) for seat in entrants), run_id, -1)
    connection.execute(delete(runs).where(runs.c.id == run_id))
    if map_size := _map_charge(connection, digest, run_id):
        maps.discard(connection, digest)
    return int(size) + map_size


def _map_charge(connection: Connection, digest: str, run_id: int) -> int:
    """The size of a map, or 0 if another guests' run pays for it."""
    paid = exists().where(runs.c.digest == digest, runs.c.worth.is_not(None), runs.c.id != run_id)
    size = select(func.length(tables.maps.c.packed)).where(tables.maps.c.digest == digest, ~paid)
    return connection.scalar(size) or 0

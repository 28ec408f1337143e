"""Who has had their ranked try at a day's descent.

A try is noted against each of its player's keys, so that no key sheds it by leaving or by being
forgotten. It is open for as long as its run is saved.
"""

from datetime import date
from enum import Enum, auto

from sqlalchemy import Connection, exists, select, update

from mazehall.server.store import expiring, players, quota, sql
from mazehall.server.store.entrants import owner_of_player
from mazehall.server.store.tables import (
    descent_tries,
    descents,
    entrants,
    player_keys,
    runs,
    saved_descents,
)


class TryState(Enum):
    UNSPENT = auto()
    OPEN = auto()
    OPEN_ELSEWHERE = auto()  # with a player whom one of these keys has left
    OVER = auto()


def state(connection: Connection, key: str, day: date, now: float) -> TryState:
    id, saved = players.id_of(connection, key), saved_descents.c
    theirs = descent_tries.c.fingerprint.in_(_keys(connection, key))
    noted = select(descent_tries.c.token).where(theirs, descent_tries.c.day == day)
    open_with = select(saved.player_id).where(saved.ranked, saved.day == day, saved.expires > now)
    holders = connection.scalars(open_with.where((saved.player_id == id) | saved.token.in_(noted)))
    if found := set(holders):
        return TryState.OPEN if id in found else TryState.OPEN_ELSEWHERE
    ended = exists().where(
        entrants.c.owner == owner_of_player(id),
        descents.c.run_id == entrants.c.run_id,
        descents.c.board == day.isoformat(),
    )
    return TryState.OVER if connection.scalar(select(noted.exists() | ended)) else TryState.UNSPENT


def spend(
    connection: Connection, key: str, day: date, token: str, address: str, now: float
) -> bool:
    """False if it has been spent already."""
    if state(connection, key, day, now) is not TryState.UNSPENT:
        return False
    note = {"day": day, "token": token, "address": address, "time": now}
    for one in _keys(connection, key):
        sql.upsert(connection, descent_tries, fingerprint=one, **note)
    expiring.trim(connection, descent_tries, address)
    return True


def settle(connection: Connection, key: str) -> None:
    """Once keys are linked, only the first try of each day counts, and every key has its note."""
    id, keys = players.id_of(connection, key), _keys(connection, key)
    theirs = select(descent_tries).where(descent_tries.c.fingerprint.in_(keys))
    notes = connection.execute(theirs.order_by(descent_tries.c.time.desc())).all()
    results = connection.execute(
        select(descents.c.day, *runs.c["token", "id"])
        .select_from(descents.join(runs).join(entrants))
        .where(entrants.c.owner == owner_of_player(id))
        .where(descents.c.day.is_not(None), descents.c.board.is_not(None))
        .order_by(runs.c.id.desc())
    ).all()
    first = {one.day: one for one in (*results, *notes)}  # a later entry replaces an earlier
    for result in results:
        if result.token != first[result.day].token:
            connection.execute(update(descents).filter_by(run_id=result.id).values(board=None))
            quota.allow_drop(connection, result.id)
    saved = saved_descents.c
    for day in {note.day for note in notes}:
        later = (saved.player_id == id) & (saved.day == day) & (saved.token != first[day].token)
        quota.release(connection, saved_descents, later & saved.ranked)
        for one in keys:
            sql.upsert(connection, descent_tries, **first[day]._asdict() | {"fingerprint": one})


def _keys(connection: Connection, key: str) -> list[str]:
    own = select(player_keys.c.fingerprint).filter_by(player_id=players.id_of(connection, key))
    return list(connection.scalars(own)) or [key]

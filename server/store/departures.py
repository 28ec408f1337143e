"""Keys that have lately been unlinked or forgotten, and the daily attempt that each had used."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from mazehall.server.store import expiring, sql
from mazehall.server.store.tables import departed_keys


class Try(NamedTuple):
    """A ranked attempt at a daily maze."""

    day: date
    time: float  # when it was begun


_TIME = select(departed_keys.c.time).where(departed_keys.c.fingerprint == bindparam("key"))


def add(
    connection: Connection, key: str, player_id: int, tried: Try | None, address: str, now: float
) -> None:
    row = {"fingerprint": key, "player_id": player_id, "address": address, "time": now}
    day, time = tried or (None, None)
    sql.upsert(connection, departed_keys, **row, day=day, tried=time)
    expiring.trim(connection, departed_keys, address)


def has_left_since(connection: Connection, key: str, time: float) -> bool:
    left = connection.scalar(_TIME, {"key": key})
    return left is not None and left > time


def tries(connection: Connection, keys: list[str]) -> list[Try]:
    theirs = departed_keys.c.fingerprint.in_(keys) & departed_keys.c.day.is_not(None)
    rows = connection.execute(select(*departed_keys.c["day", "tried"]).where(theirs))
    return [Try(*row) for row in rows]

"""Rows that are kept only for a while, and only so many. They are outside the storage quota."""

from sqlalchemy import ColumnElement, Connection, Table, delete, select, true

from mazehall.server.store import sql
from mazehall.server.store.tables import (
    departed_keys,
    descent_tries,
    link_codes,
    link_guesses,
    visitors,
)

DAY = 86_400
LINK_SECONDS = 600
MAX_ROWS, MAX_ROWS_PER_ADDRESS = 100_000, 500

_LIFETIMES = {
    visitors: DAY,
    departed_keys: DAY,
    descent_tries: DAY + 3600,  # for as long as a try can be open
    link_codes: LINK_SECONDS,
    link_guesses: LINK_SECONDS,
}


def current(table: Table, now: float) -> ColumnElement[bool]:
    return table.c.time > now - _LIFETIMES[table]


def trim(connection: Connection, table: Table, address: str) -> None:
    _keep_newest(connection, table, table.c.address == address, MAX_ROWS_PER_ADDRESS)


def sweep(connection: Connection, now: float) -> None:
    sql.lock(connection, sql.GAME_DATA)
    for table in _LIFETIMES:
        connection.execute(delete(table).where(~current(table, now)))
    for table in (visitors, departed_keys, descent_tries):
        _keep_newest(connection, table, true(), MAX_ROWS)


def _keep_newest(
    connection: Connection, table: Table, which: ColumnElement[bool], keep: int
) -> None:
    newest = select(table.c.time).where(which).order_by(table.c.time.desc())
    if (first_too_many := connection.scalar(newest.limit(1).offset(keep))) is not None:
        connection.execute(delete(table).where(which, table.c.time <= first_too_many))

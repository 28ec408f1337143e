"""The ceiling on what players can make the server store, and each address's share of it.

Runs and saved games are charged to the address that they came from. To make room, runs go in their
`DropOrder`, oldest first, and then unranked saved games. The caller holds `sql.GAME_DATA`.
"""

from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, select

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import maps, sql
from mazehall.server.store.tables import runs, saved_games, usage

SHARES = 64  # an address may have the ceiling divided by this
UNRANKED_PART = 7 / 8  # of a share and of the ceiling; the rest is for ranked daily attempts

# Bytes for the rows and index entries around the data.
RUN_OVERHEAD = 1024
PLAYER_OVERHEAD = 512
TALLY_OVERHEAD = 256

_HALL = "*"  # in place of an address
_USED = select(usage.c.bytes).where(usage.c.address == bindparam("address"))


class DropOrder(IntEnum):
    FIRST = 1  # on a random map, superseded or unranked
    ROUND = 2  # on a named map; its wins stay counted


class Account(NamedTuple):
    address: str
    ceiling: int  # the whole hall's, in bytes


def charge(
    connection: Connection, account: Account, size: int, *, freed: int = 0, ranked: bool = False
) -> None:
    """Makes room for so many bytes, or refuses. It is always enough to have freed as many."""
    address, ceiling = account
    part = 1 if ranked else UNRANKED_PART
    _add(connection, address, size)
    for scope, limit in ((address, ceiling // SHARES), (_HALL, ceiling)):
        while freed < size and used(connection, scope) > limit * part:
            if not (dropped := _drop_one(connection, scope)):
                raise Refusal(
                    "The server's storage is full."
                    if scope == _HALL
                    else "Your address has used up its share of the server's storage."
                )
            freed += dropped


def release(connection: Connection, table: Table, which: ColumnElement[bool]) -> int:
    """Deletes runs or saved games, with any maps that only they used. Gives the bytes freed."""
    removal = delete(table).where(which).returning(*table.c["address", "size", "digest"])
    rows = connection.execute(removal).all()
    for address, size, digest in rows:
        _add(connection, address, -size)
        maps.discard(connection, digest)
    return sum(row.size for row in rows)


def used(connection: Connection, address: str = _HALL) -> int:
    return connection.scalar(_USED, {"address": address}) or 0


def _add(connection: Connection, address: str, size: int) -> None:
    for scope in (address, _HALL):
        if total := used(connection, scope) + size:
            sql.upsert(connection, usage, address=scope, bytes=total)
        else:
            connection.execute(delete(usage).where(usage.c.address == scope))


def _drop_one(connection: Connection, scope: str) -> int:
    """The bytes freed, which is 0 if there is nothing that may be dropped."""
    run = select(runs.c.id).where(runs.c.drop_order.is_not(None)).order_by("drop_order", "id")
    game = select(saved_games.c.slot).where(saved_games.c.day.is_(None)).order_by("expires")
    for table, candidates in ((runs, run), (saved_games, game)):
        if scope != _HALL:
            candidates = candidates.where(table.c.address == scope)
        if (first := connection.scalar(candidates.limit(1))) is not None:
            return release(connection, table, candidates.selected_columns[0] == first)
    return 0

"""Who has been here in the last day, and from where, so that one who has left can be banned.

A name is looked up by its hash, and only a guest's is stored. So a player who has had themselves
forgotten leaves no name here, and can still be banned by it.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from mazehall.server.store import expiring, sql
from mazehall.server.store.pen_names import hashed
from mazehall.server.store.tables import player_keys, players, visitors


class Visit(NamedTuple):
    name: str
    guest: bool
    fingerprint: str | None  # a guest has one if they are a key under a second name
    address: str  # as limits count it
    time: float


def note(connection: Connection, visits: Iterable[Visit]) -> None:
    sql.lock(connection, sql.GAME_DATA)
    addresses = set()
    for name, guest, key, address, time in visits:
        row = {"guest_name": name if guest else None, "fingerprint": key, "time": time}
        sql.upsert(connection, visitors, name_hash=hashed(name), address=address, **row)
        addresses.add(address)
    for address in addresses:
        expiring.trim(connection, visitors, address)


def last_called(connection: Connection, name: str, now: float) -> Visit | None:
    theirs = select(visitors).where(
        visitors.c.name_hash == hashed(name), expiring.current(visitors, now)
    )
    row = connection.execute(theirs.order_by(visitors.c.time.desc())).first()
    if row is None:
        return None
    return Visit(
        row.guest_name or name, bool(row.guest_name), row.fingerprint, row.address, row.time
    )


def addresses(connection: Connection, now: float) -> list[str]:
    return list(
        connection.scalars(
            select(visitors.c.address).where(expiring.current(visitors, now)).distinct()
        )
    )


def at(connection: Connection, where: list[str], now: float) -> list[Visit]:
    """The latest visits from these addresses, newest first. Players have their names of today."""
    name = func.coalesce(visitors.c.guest_name, players.c.name)
    by_key = visitors.outerjoin(player_keys, player_keys.c.fingerprint == visitors.c.fingerprint)
    rows = connection.execute(
        select(
            name, visitors.c.guest_name.is_not(None), *visitors.c["fingerprint", "address", "time"]
        )
        .select_from(by_key.outerjoin(players))
        .where(visitors.c.address.in_(where), expiring.current(visitors, now), name.is_not(None))
        .order_by(visitors.c.time.desc())
        .limit(expiring.MAX_ROWS_PER_ADDRESS)
    )
    return [Visit(*row) for row in rows]

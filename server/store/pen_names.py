"""Names that have published a map. Nobody else may have one, even once its player is forgotten.

Only a hash is kept, so that forgetting leaves no name behind.
"""

import hashlib

from sqlalchemy import Connection, bindparam, select, update

from mazehall.server.store import quota, sql
from mazehall.server.store.quota import Account, Kind
from mazehall.server.store.tables import pen_names, player_keys

_OWN = select(player_keys.c.player_id).where(player_keys.c.fingerprint == bindparam("key"))
_HOLDER = select(pen_names.c.player_id, _OWN.scalar_subquery()).where(
    pen_names.c.name_hash == bindparam("hash")
)


def hashed(name: str) -> str:
    return hashlib.sha256(name.casefold().encode(errors="replace")).hexdigest()


def is_anothers(connection: Connection, name: str, key: str | None) -> bool:
    """Whether anyone but this key's player has published under the name."""
    row = connection.execute(_HOLDER, {"hash": hashed(name), "key": key or ""}).first()
    return row is not None and (row[0] is None or row[0] != row[1])


def claim(connection: Connection, name: str, player_id: int, account: Account, now: float) -> None:
    if grant(connection, name, player_id, now, account.address, quota.TALLY_OVERHEAD):
        quota.charge_built(connection, account, quota.TALLY_OVERHEAD)


def grant(
    connection: Connection,
    name: str,
    player_id: int,
    now: float,
    payer: str = quota.HALL,
    size: int = 0,
) -> bool:
    """A name that an admin gives costs nobody anything. False if they had it already."""
    charge = {"address": payer, "kind": Kind.BUILT, "size": size, "time": now}
    return sql.insert_new(
        connection, pen_names, name_hash=hashed(name), player_id=player_id, **charge
    )


def retire(connection: Connection, player_id: int) -> None:
    """Keeps a forgotten player's names from everyone, with no trace of who had them or where."""
    theirs = pen_names.c.player_id == player_id
    for row in connection.execute(select(pen_names).where(theirs)).all():
        quota.leave_to_hall(connection, row.address, row.kind, row.size)
    connection.execute(update(pen_names).where(theirs).values(player_id=None, address=quota.HALL))

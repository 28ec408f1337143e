"""Each player's stars in the campaign. They refer to no run, and so outlast every run."""

from sqlalchemy import Connection, bindparam, select

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import departures, players, runs, sql
from mazehall.server.store.quota import Account
from mazehall.server.store.tables import player_keys, stars

_OF_KEY = (
    select(*stars.c["level", "earned"])
    .join(player_keys, player_keys.c.player_id == stars.c.player_id)
    .where(player_keys.c.fingerprint == bindparam("fingerprint"))
)


def of_key(connection: Connection, fingerprint: str | None) -> dict[str, int]:
    """The stars of this key's player, as bits, by level. A guest has none."""
    if not fingerprint:
        return {}
    rows = connection.execute(_OF_KEY, {"fingerprint": fingerprint})
    return {row.level: row.earned for row in rows}


def award(
    connection: Connection, fingerprint: str, level: str, earned: int, account: Account, now: float
) -> None:
    """Adds to a player's stars. A level's first are charged for, and later ones are free."""
    sql.lock(connection, sql.GAME_DATA)
    if departures.has_left_since(connection, fingerprint, now):
        return
    id = players.enrol(connection, fingerprint, account.address, now).id
    before = of_key(connection, fingerprint).get(level, 0)
    if not before and not runs.pay_for_tally(connection, id, account):
        raise Refusal("The server has no room to store them.")
    payer = {} if before else {"charged_to": account.address}
    sql.upsert(connection, stars, player_id=id, level=level, earned=before | earned, **payer)

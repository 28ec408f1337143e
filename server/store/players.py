"""The name and settings of each SSH key. No two keys share a name, in any letter case.

Keys are free, so one with only a generated name (no settings, no score) is forgotten once
MAX_PASSERS_BY newer keys have been named.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from mazehall.server.store import sql
from mazehall.server.store.errors import Refused
from mazehall.server.store.tables import bests, players, tallies

MAX_PASSERS_BY = 100_000


class Player(NamedTuple):
    fingerprint: str
    name: str
    chosen: bool  # by the player, not generated
    settings: dict[str, str]


# Built once, because every connection asks.
_OF_KEY = players.c.fingerprint == bindparam("fingerprint")
_OF_NAME = players.c.folded_name == bindparam("folded_name")
_GET = select(*players.c[Player._fields]).where(_OF_KEY)
_OWNER = select(players.c.fingerprint).where(_OF_NAME)
_GIVEN = [column for column in players.c if not column.primary_key]
# Not ON CONFLICT, which would use up an id, and ids are what counts the passers-by.
_NEW = select(*[bindparam(column.name, type_=column.type) for column in _GIVEN])
_ADD = insert(players).from_select(_GIVEN, _NEW.where(~exists().where(_OF_KEY | _OF_NAME)))
_ADD = _ADD.returning(players.c.id)


def get(connection: Connection, fingerprint: str) -> Player | None:
    row = connection.execute(_GET, {"fingerprint": fingerprint}).first()
    return Player(*row) if row else None


def owner(connection: Connection, name: str) -> str | None:
    """The fingerprint of the key that has this name."""
    fingerprint: str | None = connection.scalar(_OWNER, {"folded_name": name.casefold()})
    return fingerprint


def name(connection: Connection, fingerprint: str, name: str, now: float, *, chosen: bool) -> bool:
    """Names or renames a key. False if another key has the name."""
    sql.lock(connection, "players")
    if owner(connection, name) not in (None, fingerprint):
        return False
    naming = {"name": name, "folded_name": name.casefold(), "chosen": chosen, "time": now}
    if get(connection, fingerprint):
        renaming = update(players).where(players.c.fingerprint == fingerprint)
        connection.execute(renaming.values(**naming, kept=players.c.kept | chosen))
    else:
        _add(connection, Player(fingerprint, name, chosen, {}), now)
    return True


def enrol(connection: Connection, fingerprint: str, names: Iterable[str], now: float) -> Player:
    """A key's player, who is given the first of these names that is free if they are new."""
    if known := get(connection, fingerprint):
        return known
    sql.lock(connection, "players")
    for name in names:
        if _add(connection, new := Player(fingerprint, name, False, {}), now):
            return new
        if known := get(connection, fingerprint):  # another connection has just enrolled it
            return known
    raise Refused("No name is free just now.")


def save_settings(connection: Connection, fingerprint: str, settings: dict[str, str]) -> None:
    """Replaces the settings of a key that has a name."""
    connection.execute(
        update(players)
        .where(players.c.fingerprint == fingerprint)
        .values(settings=settings, kept=players.c.kept | bool(settings))
    )


def _add(connection: Connection, player: Player, now: float) -> bool:
    """False if the key or the name is taken."""
    row = {"folded_name": player.name.casefold(), "time": now, "kept": player.chosen}
    newest = connection.scalar(_ADD, player._asdict() | row)
    if newest and newest > MAX_PASSERS_BY:
        _forget_passers_by(connection, newest - MAX_PASSERS_BY)
    return newest is not None


def _forget_passers_by(connection: Connection, up_to_id: int) -> None:
    old = ~players.c.kept & (players.c.id <= up_to_id)
    for table in (bests, tallies):
        scored = exists().where(table.c.player == players.c.fingerprint)
        connection.execute(update(players).where(old, scored).values(kept=True))
    connection.execute(delete(players).where(old))

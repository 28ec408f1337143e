"""Players, and the SSH keys that point to them. No two share a name, in any letter case.

Keys are free, so a player is a newcomer until they finish something while there is room to keep
their name. Past either limit on newcomers, the oldest are forgotten.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, insert, select, update
from sqlalchemy.sql.dml import Delete

from mazehall.server.runtime import random_names
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import departures, pen_names, sql
from mazehall.server.store.tables import player_keys, players, saved_descents, saved_games

MAX_NEWCOMERS = 100_000
MAX_NEWCOMERS_PER_ADDRESS = 500
COUNT_EVERY = 100  # new players; counting all the newcomers is too slow to do for each


class StoredPlayer(NamedTuple):
    id: int
    name: str
    chosen: bool  # by the player, not generated
    settings: dict[str, str]
    main_key: str  # which stands for all of their keys
    first_result: float | None  # when it was stored


def _forgetting(which: ColumnElement[bool]) -> Delete:
    newest = select(players.c.id).where(which).order_by(players.c.id.desc())
    first_too_many = newest.limit(1).offset(bindparam("keep")).correlate(None).scalar_subquery()
    playing = exists().where(saved_games.c.player_id == players.c.id)
    descending = exists().where(saved_descents.c.player_id == players.c.id)
    return delete(players).where(which, players.c.id <= first_too_many, ~playing, ~descending)


# Built once, because every connection asks.
_OF_NAME = players.c.folded_name == bindparam("folded_name")
_PLAYERS = select(*players.c[StoredPlayer._fields])
_GET = _PLAYERS.join(player_keys).where(player_keys.c.fingerprint == bindparam("fingerprint"))
_KEYS = select(player_keys.c.fingerprint).join(players).where(_OF_NAME)
_NEWCOMER_ADDRESS = select(players.c.newcomer_address).where(players.c.id == bindparam("id"))
_ADD, _ADD_KEY = insert(players).returning(players.c.id), insert(player_keys)
_FORGET_AT_ADDRESS = _forgetting(players.c.newcomer_address == bindparam("address"))
_FORGET_ANYWHERE = _forgetting(players.c.newcomer_address.is_not(None))


def get(connection: Connection, fingerprint: str) -> StoredPlayer | None:
    row = connection.execute(_GET, {"fingerprint": fingerprint}).first()
    return StoredPlayer(*row) if row else None


def named(connection: Connection, name: str) -> StoredPlayer | None:
    row = connection.execute(_PLAYERS.where(_OF_NAME), {"folded_name": name.casefold()}).first()
    return StoredPlayer(*row) if row else None


def id_of(connection: Connection, fingerprint: str) -> int:
    """0, which matches no row, for a key that has no player."""
    player = get(connection, fingerprint)
    return player.id if player else 0


def keys_of(connection: Connection, name: str) -> list[str]:
    """The fingerprints of the player who has this name. Empty if the name is free."""
    return list(connection.scalars(_KEYS, {"folded_name": name.casefold()}))


def settings_of(connection: Connection, id: int) -> dict[str, str]:
    return connection.scalar(select(players.c.settings).where(players.c.id == id)) or {}


def enrol(connection: Connection, fingerprint: str, address: str, now: float) -> StoredPlayer:
    """A key's player, who is given a generated name if the key is new."""
    sql.lock(connection, sql.GAME_DATA)
    if known := get(connection, fingerprint):
        return known
    for name in random_names.several(random_names.for_player):
        if not keys_of(connection, name) and not pen_names.is_anothers(connection, name, None):
            return _add(connection, fingerprint, name, False, address, now)
    raise Refusal("No name is free just now.")


def choose_name(
    connection: Connection, fingerprint: str, name: str, address: str, now: float, *, replace: bool
) -> bool:
    """False if another player has the name or, without `replace`, this one has chosen another."""
    sql.lock(connection, sql.GAME_DATA)
    owners, player = keys_of(connection, name), get(connection, fingerprint)
    if fingerprint not in owners and (owners or (player and player.chosen and not replace)):
        return False
    if pen_names.is_anothers(connection, name, fingerprint):
        return False
    if player:
        set_name(connection, player.id, name, now)
    else:
        _add(connection, fingerprint, name, True, address, now)
    return True


def save_settings(
    connection: Connection, key: str, changes: Mapping[str, str | None], address: str, now: float
) -> None:
    """Changes these settings and leaves the rest. None removes one."""
    sql.lock(connection, sql.GAME_DATA)
    if not departures.has_left_since(connection, key, now):
        player = enrol(connection, key, address, now)
        merged = {**player.settings, **changes}
        kept = {name: value for name, value in merged.items() if value is not None}
        change(connection, player.id, settings=kept)


def is_forgotten(connection: Connection, id: int) -> bool:
    return connection.scalar(select(players.c.id).where(players.c.id == id)) is None


def is_newcomer(connection: Connection, id: int | None) -> bool:
    """False for a guest, who has no id."""
    return id is not None and connection.scalar(_NEWCOMER_ADDRESS, {"id": id}) is not None


def keep(connection: Connection, id: int | None, payer: str) -> None:
    """Keeps a newcomer for good."""
    change(connection, id, newcomer_address=None, charged_to=payer)


def note_first_result(connection: Connection, id: int, now: float) -> None:
    change(connection, id, first_result=now)


def set_name(connection: Connection, id: int, name: str, now: float) -> None:
    change(connection, id, name=name, folded_name=name.casefold(), chosen=True, time=now)


def change(connection: Connection, id: int | None, **columns: object) -> None:
    connection.execute(update(players).where(players.c.id == id), columns)


def _add(
    connection: Connection, fingerprint: str, name: str, chosen: bool, address: str, now: float
) -> StoredPlayer:
    row = {"name": name, "folded_name": name.casefold(), "chosen": chosen, "settings": {}}
    row |= {"main_key": fingerprint, "newcomer_address": address, "time": now}
    id = connection.execute(_ADD, row).scalar_one()
    connection.execute(_ADD_KEY, {"fingerprint": fingerprint, "player_id": id})
    connection.execute(_FORGET_AT_ADDRESS, {"address": address, "keep": MAX_NEWCOMERS_PER_ADDRESS})
    if id % COUNT_EVERY == 0:
        connection.execute(_FORGET_ANYWHERE, {"keep": MAX_NEWCOMERS})
    return StoredPlayer(id, name, chosen, {}, fingerprint, None)

"""The daily maze's secret, and who has begun a ranked attempt: it is open while it is saved."""

import hashlib
from datetime import date, timedelta

from sqlalchemy import Connection, delete, exists, select

from mazehall.maps.model import Map
from mazehall.server.store import boards, departures, players, saved_games, secrets, sql, tables
from mazehall.server.store.boards import Score
from mazehall.server.store.quota import Account
from mazehall.server.store.saved_games import SavedGame, Slot
from mazehall.server.store.tables import daily_attempts, departed_keys, player_keys


def seeding(connection: Connection, new_secret: bytes, tomorrow: date) -> tuple[bytes, date]:
    """The secret that seeds the mazes, and the first day that has a twist. Neither ever changes.

    A secret that is older than twists keeps its plain mazes until tomorrow. The day is filed under
    its secret, since a copy of one store into another may replace that.
    """
    secret = secrets.keep(connection, "daily", new_secret)
    first = date.min if secret == new_secret else tomorrow
    name = f"twists-{hashlib.sha256(secret).hexdigest()[:8]}"
    stored = secrets.keep(connection, name, first.isoformat().encode())
    return secret, date.fromisoformat(stored.decode())


def begin(connection: Connection, slot: Slot, game: SavedGame, map: Map, account: Account) -> bool:
    """Spends a player's attempt and saves its game. False if they have begun one already."""
    assert slot.fingerprint and slot.day
    id = players.enrol(connection, slot.fingerprint, account.address, game.time).id
    if has_begun(connection, slot.day, slot.fingerprint):
        return False
    sql.insert_new(connection, daily_attempts, player_id=id, day=slot.day, time=game.time)
    saved_games.save(connection, slot, game, map, account, generated=True)
    connection.execute(delete(daily_attempts).where(daily_attempts.c.day < slot.day - timedelta(1)))
    return True


def has_begun(connection: Connection, day: date, fingerprint: str) -> bool:
    """As this player, or as one whom the key has left."""
    if any(one.day == day for one in departures.tries(connection, [fingerprint])):
        return True
    id = players.id_of(connection, fingerprint)
    own = exists().where(daily_attempts.c.day == day, daily_attempts.c.player_id == id)
    return bool(connection.scalar(select(own)))


def is_open_elsewhere(connection: Connection, day: date, fingerprint: str) -> bool:
    """Whether a key of this player has left another, whose attempt is still open."""
    id, left, games = players.id_of(connection, fingerprint), departed_keys.c, tables.saved_games.c
    keys = select(player_keys.c.fingerprint).filter_by(player_id=id)
    own = (left.fingerprint == fingerprint) | left.fingerprint.in_(keys)
    still_open = exists().where(
        own,
        left.day == day,
        left.player_id != id,
        games.player_id == left.player_id,
        games.day == day,
    )
    return bool(connection.scalar(select(still_open)))


def board(connection: Connection, day: date, limit: int, viewer: str = "") -> list[Score]:
    return boards.top(connection, boards.of_day(day), limit, viewer)

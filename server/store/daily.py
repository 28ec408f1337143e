"""The daily maze's secret, and who has begun a ranked attempt: it is open while it is saved."""

import hashlib
from datetime import date, timedelta

from sqlalchemy import Connection, delete, exists, select

from mazehall.maps.model import Map
from mazehall.server.store import boards, players, saved_games, secrets, sql
from mazehall.server.store.boards import Score
from mazehall.server.store.quota import Account
from mazehall.server.store.saved_games import SavedGame, Slot
from mazehall.server.store.tables import daily_attempts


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
    if not sql.insert_new(connection, daily_attempts, player_id=id, day=slot.day, time=game.time):
        return False
    saved_games.save(connection, slot, game, map, account, generated=True)
    connection.execute(delete(daily_attempts).where(daily_attempts.c.day < slot.day - timedelta(1)))
    return True


def has_begun(connection: Connection, day: date, fingerprint: str) -> bool:
    id = players.id_of(connection, fingerprint)
    own = exists().where(daily_attempts.c.day == day, daily_attempts.c.player_id == id)
    return bool(connection.scalar(select(own)))


def board(connection: Connection, day: date, limit: int) -> list[Score]:
    return boards.top(connection, boards.of_day(day), limit)

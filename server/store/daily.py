"""Who has begun their one ranked attempt at a day's maze. It is open while its game is saved."""

from datetime import date, timedelta

from sqlalchemy import Connection, delete, exists, select

from mazehall.maps.model import Map
from mazehall.server.store import boards, players, saved_games, sql
from mazehall.server.store.boards import Score
from mazehall.server.store.quota import Account
from mazehall.server.store.saved_games import SavedGame, Slot
from mazehall.server.store.tables import daily_attempts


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

"""Who has had their one ranked attempt at a day's maze, and how they did."""

from datetime import date

from sqlalchemy import Connection, exists, select

from mazehall.server.store import boards, sql
from mazehall.server.store.boards import Score
from mazehall.server.store.tables import daily_attempts


def attempt(connection: Connection, day: date, fingerprint: str, now: float) -> bool:
    """Notes the start of an attempt. True for the key's first, which counts even if abandoned."""
    return sql.insert_new(connection, daily_attempts, day=day, fingerprint=fingerprint, time=now)


def played(connection: Connection, day: date, fingerprint: str) -> bool:
    """Whether the key has begun its attempt."""
    own = exists().where(daily_attempts.c.day == day, daily_attempts.c.fingerprint == fingerprint)
    return bool(connection.scalar(select(own)))


def board(connection: Connection, day: date, limit: int) -> list[Score]:
    return boards.top(connection, boards.of_day(day), limit)

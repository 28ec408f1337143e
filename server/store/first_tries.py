"""When two players become one, the earliest ranked try at each daily maze counts."""

from collections import defaultdict
from datetime import date

from sqlalchemy import Connection, delete, select, update

from mazehall.server.store import departures, quota, sql
from mazehall.server.store.departures import Try
from mazehall.server.store.entrants import owner_of_player
from mazehall.server.store.tables import (
    bests,
    daily_attempts,
    entrants,
    purged_bests,
    runs,
    saved_games,
)


def latest(connection: Connection, id: int, keys: list[str]) -> Try | None:
    """That of a player, or of any player whom one of their keys has left."""
    return max([*_attempts(connection, id), *departures.tries(connection, keys)], default=None)


def settle(connection: Connection, kept: int, joining: int, keys: list[str]) -> None:
    """Unranks all but the first try of each day. One that a key brings along ranks nothing."""
    tries: dict[date, dict[int | None, float]] = defaultdict(dict)
    for id in (kept, joining):
        for day, time in (*_results(connection, id), *_attempts(connection, id)):
            tries[day][id] = time
    for day, time in sorted(departures.tries(connection, keys), reverse=True):
        tries[day][None] = time
    for day, times in tries.items():
        # Of equals the first is taken, and so a try itself and not a key's memory of it.
        first = min(times, key=times.__getitem__)
        for later in times:
            if later and later != first:
                _unrank(connection, later, day)
        if first is None:
            sql.upsert(connection, daily_attempts, player_id=kept, day=day, time=times[first])


def _attempts(connection: Connection, id: int) -> list[Try]:
    """Finished or not, but only of the last two days."""
    rows = connection.execute(select(*daily_attempts.c["day", "time"]).filter_by(player_id=id))
    return [Try(*row) for row in rows]


def _results(connection: Connection, id: int) -> list[Try]:
    own = select(*runs.c["day", "time", "ms"]).join(entrants).filter_by(owner=owner_of_player(id))
    rows = connection.execute(own.where(runs.c.day.is_not(None)))
    return [Try(day, time - ms / 1000) for day, time, ms in rows]


def _unrank(connection: Connection, id: int, day: date) -> None:
    connection.execute(delete(daily_attempts).filter_by(player_id=id, day=day))
    still_open = (saved_games.c.player_id == id) & (saved_games.c.day == day)
    quota.release(connection, saved_games, still_open)
    own = select(runs.c.id).filter_by(day=day).join(entrants).filter_by(owner=owner_of_player(id))
    for run_id in connection.scalars(own).all():
        for table in (bests, purged_bests):
            connection.execute(delete(table).filter_by(run_id=run_id))
        connection.execute(update(runs).filter_by(id=run_id).values(day=None))
        quota.allow_drop(connection, run_id)

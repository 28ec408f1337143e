"""Leaderboards and personal pages. A keyed player has their current name; bots have no score."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from mazehall.server.store import boards
from mazehall.server.store.boards import Entrant
from mazehall.server.store.boards import Score as Score
from mazehall.server.store.tables import bests, maps, private_rounds, runs, tallies

MAX_PERSONAL_BESTS = 200


class Wins(NamedTuple):
    place: int
    name: str
    guest: bool
    wins: int
    rounds: int


class Round(NamedTuple):
    id: int
    map_name: str
    entrants: tuple[Entrant, ...]
    time: float

    @property
    def winners(self) -> tuple[str, ...]:
        """Their names at the time, bots included."""
        return tuple(entrant.name for entrant in self.entrants if entrant.won)


class Best(NamedTuple):
    map_name: str
    view: str
    ms: int
    steps: int
    par: int | None
    run_id: int


class Personal(NamedTuple):
    bests: list[Best]  # newest first, without the daily mazes
    wins: dict[str, int]  # by mode, for each mode played, like rounds
    rounds: dict[str, int]
    streak: int  # daily mazes finished in a row, up to today or yesterday
    longest_streak: int


def board(connection: Connection, digest: str, view: str, limit: int) -> list[Score]:
    """Each player's best on one map in one view, by time, then steps."""
    return boards.top(connection, boards.of_map(digest, view), limit)


def best(
    connection: Connection, digest: str, view: str, fingerprint: str | None, name: str
) -> Score | None:
    """The best of this key or, with no key, of the guest of this name."""
    return boards.score(connection, boards.of_map(digest, view), Entrant(name, fingerprint))


def wins(connection: Connection, mode: str, limit: int) -> list[Wins]:
    """Those who have won in this mode, by most wins, then fewest rounds."""
    rows = connection.execute(
        select(boards.current_name(tallies), *tallies.c["guest", "wins", "rounds"])
        .where(tallies.c.mode == mode, tallies.c.wins > 0)
        .order_by(tallies.c.wins.desc(), tallies.c.rounds, tallies.c.last_win)
        .limit(limit)
    )
    return [Wins(place, *row) for place, row in enumerate(rows, 1)]


def latest_rounds(connection: Connection, mode: str, limit: int) -> list[Round]:
    """The public ones, newest first."""
    rows = connection.execute(
        select(*runs.c[Round._fields])
        .where(runs.c.mode == mode, ~exists().where(private_rounds.c.run_id == runs.c.id))
        .order_by(runs.c.id.desc())
        .limit(limit)
    )
    return [
        Round(id, map_name, tuple(Entrant(*seat) for seat in seats), time)
        for id, map_name, seats, time in rows
    ]


def personal(connection: Connection, fingerprint: str | None, name: str, today: date) -> Personal:
    player = Entrant(name, fingerprint).player
    own = select().select_from(bests.join(runs)).where(bests.c.player == player)
    latest = (
        own.add_columns(*runs.c["map_name", "view", "ms", "steps"], maps.c.par, runs.c.id)
        .join(maps)
        .where(runs.c.day.is_(None))
        .order_by(bests.c.run_id.desc())
        .limit(MAX_PERSONAL_BESTS)
    )
    days = own.add_columns(runs.c.day).where(runs.c.day.is_not(None)).order_by(runs.c.day)
    modes = connection.execute(
        select(tallies).where(tallies.c.player == player).order_by(tallies.c.mode)
    ).all()
    return Personal(
        [Best(*row) for row in connection.execute(latest)],
        {row.mode: row.wins for row in modes},
        {row.mode: row.rounds for row in modes},
        *_streaks(connection.scalars(days).all(), today),
    )


def _streaks(days: Sequence[date], today: date) -> tuple[int, int]:
    """The current and the longest run of consecutive days, which come in order."""
    streak = longest = 0
    last = date.min
    for day in days:
        streak = streak + 1 if (day - last).days == 1 else 1
        longest = max(longest, streak)
        last = day
    return streak if (today - last).days <= 1 else 0, longest

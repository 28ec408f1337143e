"""Leaderboards and personal pages. A keyed player has their current name; bots have no score."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, false, func, select

from mazehall.maps.model import Map
from mazehall.server.store import boards, entrants, visibility
from mazehall.server.store.boards import Score as Score
from mazehall.server.store.entrants import Entrant
from mazehall.server.store.tables import bests, maps, runs, tallies

MAX_PERSONAL_BESTS = 200
MAX_MAP_BESTS = 1000


class Wins(NamedTuple):
    place: int
    name: str
    guest: bool
    wins: int
    rounds: int


class RoundSummary(NamedTuple):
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


class MapBest(NamedTuple):
    view: str
    map_name: str
    layout: str
    digest: str
    ms: int
    steps: int


class DailyResult(NamedTuple):
    day: date
    ms: int
    steps: int
    par: int


class Personal(NamedTuple):
    """A player's own page of bests, wins and streaks."""

    bests: list[Best]  # newest first, without the daily mazes
    wins: dict[str, int]  # by mode, for each mode played, like rounds
    rounds: dict[str, int]
    streak: int  # daily mazes finished in a row, up to today or yesterday
    longest_streak: int


# Built once, because every returning player's home screen asks.
_OF_OWNER = bests.c.owner == bindparam("owner")
_MAP_BESTS = (
    select(bests.c.board, runs.c.digest, bests.c.ms, runs.c.steps)
    .join_from(bests, runs)
    .where(_OF_OWNER, runs.c.day.is_(None), runs.c.map_name != "random")
    .order_by(bests.c.run_id.desc())
    .limit(MAX_MAP_BESTS)
)
_DAILIES = (
    select(*runs.c["day", "ms", "steps"], maps.c.par)
    .select_from(bests.join(runs).join(maps))
    .where(_OF_OWNER, runs.c.day.is_not(None))
    .order_by(runs.c.day)
)


def board(
    connection: Connection, name: str, map: Map, view: str, limit: int, viewer: str = ""
) -> list[Score]:
    """Each player's best on one map in one view, by time, then steps."""
    return boards.top(connection, boards.of_map(name, map, view), limit, viewer)


def best(
    connection: Connection, name: str, map: Map, view: str, fingerprint: str | None, guest: str
) -> Score | None:
    """The best of this key's player or, with no key, of the guest of this name."""
    owner = boards.owner_of(connection, fingerprint, guest)
    return boards.score(connection, boards.of_map(name, map, view), owner)


def wins(connection: Connection, mode: str, limit: int, viewer: str = "") -> list[Wins]:
    """Those who have won a public round in this mode, by most wins, then fewest rounds.

    As on a board, equals share a place, and the viewer's row follows if it is further down.
    """
    won, played = tallies.c["wins", "rounds"]
    listed = tallies.c.mode == mode, tallies.c.private == false(), visibility.shown(tallies)
    winners = select(*boards.name_and_guest(tallies), won, played).where(*listed, won > 0)
    rows = connection.execute(winners.order_by(won.desc(), played, "last_win").limit(limit)).all()
    shared = boards.places((row.wins, row.rounds) for row in rows)
    found = [Wins(place, *row) for place, row in zip(shared, rows, strict=True)]
    own = connection.execute(winners.where(tallies.c.owner == viewer)).first()
    if own and own not in rows:
        better = (won > own.wins) | ((won == own.wins) & (played < own.rounds))
        ahead = select(func.count()).where(*listed, won >= own.wins, better)
        found.append(Wins(connection.execute(ahead).scalar_one() + 1, *own))
    return found


def latest_rounds(connection: Connection, mode: str, limit: int) -> list[RoundSummary]:
    """The public ones, newest first."""
    rows = connection.execute(
        select(*runs.c["id", "map_name", "time"])
        .where(runs.c.mode == mode, runs.c.code.is_(None), visibility.RUN_SHOWN)
        .order_by(runs.c.id.desc())
        .limit(limit)
    ).all()
    people = entrants.of_runs(connection, [row.id for row in rows])
    return [RoundSummary(id, map_name, people[id], time) for id, map_name, time in rows]


def personal(connection: Connection, fingerprint: str | None, name: str, today: date) -> Personal:
    owner = boards.owner_of(connection, fingerprint, name)
    own = runs.c.id.in_(select(bests.c.run_id).where(bests.c.owner == owner))
    # Anyone can take a guest's name, and so see their page.
    shown = visibility.MAP_SHOWN_TO_RUNNER if fingerprint else visibility.MAP_SHOWN
    latest = (
        select(*runs.c["map_name", "view", "ms", "steps"], maps.c.par, runs.c.id)
        .join_from(runs, maps)
        .where(own, runs.c.day.is_(None), shown)
        .order_by(runs.c.id.desc())
        .limit(MAX_PERSONAL_BESTS)
    )
    days = [result.day for result in daily_results(connection, fingerprint, name)]
    won: Counter[str] = Counter()
    played: Counter[str] = Counter()
    counted = select(tallies).where(tallies.c.owner == owner, tallies.c.rounds > 0)
    for tally in connection.execute(counted.order_by("mode")):
        won[tally.mode] += tally.wins
        played[tally.mode] += tally.rounds
    return Personal(
        [Best._make(row) for row in connection.execute(latest)],
        dict(won),
        dict(played),
        *streaks(days, today),
    )


def map_bests(connection: Connection, fingerprint: str | None, name: str) -> list[MapBest]:
    """A player's newest bests on named maps, whatever version each was."""
    rows = connection.execute(_MAP_BESTS, {"owner": boards.owner_of(connection, fingerprint, name)})
    return [MapBest(*boards.parts_of(board), *rest) for board, *rest in rows]


def daily_results(connection: Connection, fingerprint: str | None, name: str) -> list[DailyResult]:
    """A player's finished ranked attempts, oldest first."""
    rows = connection.execute(_DAILIES, {"owner": boards.owner_of(connection, fingerprint, name)})
    return [DailyResult._make(row) for row in rows]


def streaks(days: Sequence[date], today: date) -> tuple[int, int]:
    """The current and the longest run of consecutive days, which come in order."""
    streak = longest = 0
    last = date.min
    for day in days:
        streak = streak + 1 if (day - last).days == 1 else 1
        longest = max(longest, streak)
        last = day
    return streak if (today - last).days <= 1 else 0, longest

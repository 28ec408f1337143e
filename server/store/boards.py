"""How boards are kept: a row for each player's best run, and a tally of each player's rounds.

Both change in the transaction that stores or drops a run, so they always agree with the runs.
A board is in order of time, then steps, then who got there first.
"""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    bindparam,
    delete,
    func,
    select,
    tuple_,
)

from mazehall.server.store import sql
from mazehall.server.store.tables import bests, players, tallies


class Entrant(NamedTuple):
    name: str
    fingerprint: str | None  # None for a guest or a bot
    bot: bool = False
    won: bool = False

    @property
    def player(self) -> str:
        """Who this is on a board: a key, or else a guest's name in any letter case."""
        return self.fingerprint or f"guest {self.name.casefold()}"


class Score(NamedTuple):
    place: int
    name: str
    guest: bool
    ms: int
    steps: int
    run_id: int


def of_map(digest: str, view: str) -> str:
    return f"{view} {digest}"


def of_day(day: date) -> str:
    return f"daily {day}"


def current_name(table: Table) -> ColumnElement[Any]:
    """A key's name as it is now. A guest's stays as it was."""
    now = select(players.c.name).where(players.c.fingerprint == table.c.player)
    return func.coalesce(now.scalar_subquery(), table.c.name)


_ORDER = bests.c["ms", "steps", "run_id"]
_ON_BOARD = bests.c.board == bindparam("board")
_SCORES = select(current_name(bests), bests.c.guest, *_ORDER).where(_ON_BOARD)
_TOP = _SCORES.order_by(*_ORDER).limit(bindparam("limit"))
_OWN = _SCORES.where(bests.c.player == bindparam("player"))
_SIZE = select(func.count()).where(_ON_BOARD)
_AHEAD = _SIZE.where(tuple_(*_ORDER) < tuple_(*(bindparam(c.name, type_=c.type) for c in _ORDER)))


def top(connection: Connection, board: str, limit: int) -> list[Score]:
    rows = connection.execute(_TOP, {"board": board, "limit": limit})
    return [Score(place, *row) for place, row in enumerate(rows, 1)]


def score(connection: Connection, board: str, entrant: Entrant) -> Score | None:
    row = connection.execute(_OWN, {"board": board, "player": entrant.player}).first()
    if row is None:
        return None
    mark = {"board": board, "ms": row.ms, "steps": row.steps, "run_id": row.run_id}
    return Score(connection.execute(_AHEAD, mark).scalar_one() + 1, *row)


def size(connection: Connection, board: str) -> int:
    return connection.execute(_SIZE, {"board": board}).scalar_one()


def enter(
    connection: Connection, board: str, entrant: Entrant, ms: int, steps: int, run_id: int
) -> None:
    """Makes a run its player's best."""
    sql.upsert(connection, bests, **_who(entrant), board=board, ms=ms, steps=steps, run_id=run_id)


def tally(
    connection: Connection, mode: str, entrants: Iterable[Entrant], run_id: int, change: int
) -> None:
    """Counts a round in (+1) or out (-1), once for each player. The caller locks them."""
    winners_last = sorted(entrants, key=lambda entrant: entrant.won)
    people = {entrant.player: entrant for entrant in winners_last if not entrant.bot}
    theirs = (tallies.c.mode == mode) & tallies.c.player.in_(people)
    before = {row.player: row for row in connection.execute(select(tallies).where(theirs))}
    rows = []
    for player, entrant in people.items():
        row = {**_who(entrant), "mode": mode, "wins": 0, "rounds": 0, "last_win": 0}
        if player in before:
            row |= before[player]._asdict()
        row["rounds"] += change
        row["wins"] += change * entrant.won
        if change > 0:
            row |= {"name": entrant.name, "last_win": run_id if entrant.won else row["last_win"]}
        if row["rounds"]:
            rows.append(row)
    connection.execute(delete(tallies).where(theirs))
    if rows:
        connection.execute(tallies.insert(), rows)


def _who(entrant: Entrant) -> dict[str, Any]:
    return {"player": entrant.player, "name": entrant.name, "guest": not entrant.fingerprint}

"""How boards are kept: a row for each player's best run, and a tally of each player's rounds.

Both change in the transaction that stores a run. A board is in order of time, then steps, then who
got there first.
"""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, bindparam, func, select, tuple_

from mazehall.maps.model import Map
from mazehall.server.store import players, sql, tables
from mazehall.server.store.tables import bests, tallies


class Entrant(NamedTuple):
    """Someone in a run, as it is stored."""

    name: str
    player_id: int | None  # None for a guest or a bot
    bot: bool = False
    won: bool = False

    @property
    def owner(self) -> str:
        """Who this is on a board: a player, or else a guest's name in any letter case."""
        if self.player_id is None:
            return f"guest {self.name.casefold()}"
        return f"player {self.player_id}"


class Score(NamedTuple):
    place: int
    name: str
    guest: bool
    ms: int
    steps: int
    run_id: int


def of_map(name: str, map: Map, view: str) -> str:
    return of_layout(name, map.layout, view)


def of_layout(name: str, layout: str, view: str) -> str:
    return f"{view} {name} {layout}"


def parts_of(board: str) -> tuple[str, str, str]:
    """The view, name and layout of a map's board."""
    view, _, rest = board.partition(" ")
    name, _, layout = rest.rpartition(" ")
    return view, name, layout


def of_day(day: date) -> str:
    return f"daily {day}"


def owner_of(connection: Connection, fingerprint: str | None, name: str) -> str:
    """Of this key's rows or, with no key, of those of the guest of this name."""
    return Entrant(name, players.id_of(connection, fingerprint) if fingerprint else None).owner


def name_and_guest(table: FromClause) -> tuple[ColumnElement[Any], ColumnElement[bool]]:
    """A player's name is as it is now. A guest's stays as it was."""
    now = select(tables.players.c.name).where(tables.players.c.id == table.c.player_id)
    return func.coalesce(now.scalar_subquery(), table.c.name), table.c.player_id.is_(None)


_ORDER = bests.c["ms", "steps", "run_id"]
_ON_BOARD = bests.c.board == bindparam("board")
_SCORES = select(*name_and_guest(bests), *_ORDER).where(_ON_BOARD)
_TOP = _SCORES.order_by(*_ORDER).limit(bindparam("limit"))
_OWN = _SCORES.where(bests.c.owner == bindparam("owner"))
_SIZE = select(func.count()).where(_ON_BOARD)
_AHEAD = _SIZE.where(tuple_(*_ORDER) < tuple_(*(bindparam(c.name, type_=c.type) for c in _ORDER)))


def top(connection: Connection, board: str, limit: int) -> list[Score]:
    rows = connection.execute(_TOP, {"board": board, "limit": limit})
    return [Score(place, *row) for place, row in enumerate(rows, 1)]


def score(connection: Connection, board: str, owner: str) -> Score | None:
    row = connection.execute(_OWN, {"board": board, "owner": owner}).first()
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


def untallied(
    connection: Connection, mode: str, private: bool, entrants: Iterable[Entrant]
) -> list[Entrant]:
    """The people for whom this kind of round is their first, once each."""
    people = {entrant.owner: entrant for entrant in entrants if not entrant.bot}
    theirs = select(tallies.c.owner).filter_by(mode=mode, private=private)
    known = set(connection.scalars(theirs.where(tallies.c.owner.in_(people))))
    return [entrant for owner, entrant in people.items() if owner not in known]


def tally(
    connection: Connection, mode: str, private: bool, entrants: Iterable[Entrant], run_id: int
) -> None:
    """Counts a round once for each person in it."""
    winners_last = sorted(entrants, key=lambda entrant: entrant.won)
    people = {entrant.owner: entrant for entrant in winners_last if not entrant.bot}
    theirs = select(tallies).filter_by(mode=mode, private=private)
    before = {r.owner: r for r in connection.execute(theirs.where(tallies.c.owner.in_(people)))}
    for owner, entrant in people.items():
        row: dict[str, Any] = {
            "mode": mode,
            "private": private,
            "wins": 0,
            "rounds": 0,
            "last_win": 0,
        }
        if owner in before:
            row = before[owner]._asdict()
        row["rounds"] += 1
        if entrant.won:
            row |= {"wins": row["wins"] + 1, "last_win": run_id}
        sql.upsert(connection, tallies, **row | _who(entrant))


def _who(entrant: Entrant) -> dict[str, Any]:
    return {"owner": entrant.owner, "player_id": entrant.player_id, "name": entrant.name}

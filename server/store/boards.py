"""How boards are kept: a row for each player's best run, and a tally of each player's rounds.

Both change in the transaction that stores a run. A board is in order of time, then steps, then who
got there first. Equal results share a place.
"""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Select,
    bindparam,
    exists,
    func,
    select,
    tuple_,
)

from mazehall.maps.model import Map
from mazehall.server.store import players, sql, tables, visibility
from mazehall.server.store.entrants import Entrant
from mazehall.server.store.tables import bests, tallies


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


def places(results: Iterable[object]) -> Iterator[int]:
    """The place of each result of a board, from its top: 1, 2, 2, 4."""
    first_with: dict[object, int] = {}
    return (first_with.setdefault(result, row) for row, result in enumerate(results, 1))


def _count(*which: ColumnElement[bool]) -> Select[Any]:
    """Of the rows shown. Looking up the few that are hidden is quicker than testing each row."""
    banned = visibility.BANNED_OWNERS.distinct().subquery()
    has_row = exists().where(bests.c.owner == banned.c.owner, *which)
    hidden = select(func.count()).select_from(banned).where(has_row)
    return select(select(func.count()).where(*which).scalar_subquery() - hidden.scalar_subquery())


_ORDER, _RESULT = bests.c["ms", "steps", "run_id"], bests.c["ms", "steps"]
_ON_BOARD = bests.c.board == bindparam("board")
_SCORES = select(*name_and_guest(bests), *_ORDER).where(_ON_BOARD, visibility.shown(bests))
_TOP = _SCORES.order_by(*_ORDER).limit(bindparam("limit"))
_OWN = _SCORES.where(bests.c.owner == bindparam("owner"))
_SIZE = _count(_ON_BOARD)
_AHEAD = _count(
    _ON_BOARD, tuple_(*_RESULT) < tuple_(*(bindparam(c.name, type_=c.type) for c in _RESULT))
)


def top(connection: Connection, board: str, limit: int, viewer: str = "") -> list[Score]:
    """The first rows and, if it is further down, the row whose owner is the viewer."""
    rows = connection.execute(_TOP, {"board": board, "limit": limit}).all()
    shared = places((row.ms, row.steps) for row in rows)
    found = [Score(place, *row) for place, row in zip(shared, rows, strict=True)]
    own = score(connection, board, viewer) if viewer and len(found) == limit else None
    return [*found, own] if own and own not in found else found


def score(connection: Connection, board: str, owner: str) -> Score | None:
    row = connection.execute(_OWN, {"board": board, "owner": owner}).first()
    if row is None:
        return None
    mark = {"board": board, "ms": row.ms, "steps": row.steps}
    return Score(connection.execute(_AHEAD, mark).scalar_one() + 1, *row)


def size(connection: Connection, board: str) -> int:
    return int(connection.execute(_SIZE, {"board": board}).scalar_one())


def enter(
    connection: Connection, board: str, entrant: Entrant, ms: int, steps: int, run_id: int
) -> None:
    """Makes a run its player's best."""
    sql.upsert(connection, bests, **entrant.columns, board=board, ms=ms, steps=steps, run_id=run_id)


def untallied(
    connection: Connection, mode: str, private: bool, entrants: Iterable[Entrant]
) -> list[Entrant]:
    """The people for whom this kind of round is their first, once each."""
    people = {entrant.owner: entrant for entrant in entrants if entrant.owner}
    theirs = select(tallies.c.owner).filter_by(mode=mode, private=private)
    known = set(connection.scalars(theirs.where(tallies.c.owner.in_(people))))
    return [entrant for owner, entrant in people.items() if owner not in known]


def tally(
    connection: Connection,
    mode: str,
    private: bool,
    entrants: Iterable[Entrant],
    run_id: int,
    payer: str,
) -> None:
    """Counts a round once for each person in it."""
    winners_last = sorted(entrants, key=lambda entrant: entrant.won)
    people = {entrant.owner: entrant for entrant in winners_last if entrant.owner}
    theirs = select(tallies).filter_by(mode=mode, private=private)
    before = {r.owner: r for r in connection.execute(theirs.where(tallies.c.owner.in_(people)))}
    for owner, entrant in people.items():
        row: dict[str, Any] = {
            "mode": mode,
            "private": private,
            "wins": 0,
            "rounds": 0,
            "last_win": 0,
            "charged_to": payer,
        }
        if owner in before:
            row = before[owner]._asdict()
        row["rounds"] += 1
        if entrant.won:
            row |= {"wins": row["wins"] + 1, "last_win": run_id}
        sql.upsert(connection, tallies, **row | entrant.columns)

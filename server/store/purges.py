"""Taking results off every public listing, and putting them back. Nothing is deleted.

A purge marks entrants. A marked solo run leaves its boards, where its player's next best takes its
place, and a marked entrant of a round loses that round from their tally.
"""

from collections.abc import Sequence
from enum import IntFlag
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, false, select, update

from mazehall.server.store import boards, quota, sql
from mazehall.server.store.entrants import Entrant
from mazehall.server.store.quota import Kind
from mazehall.server.store.tables import (
    bests,
    entrants,
    player_map_versions,
    player_maps,
    purged_bests,
    runs,
    tallies,
)

BATCH_ROWS = 100  # for one transaction, so that other writes don't wait long


class By(IntFlag):
    NAME = 1
    RUN = 2
    ADDRESS = 4


# So one person or one run can be taken out of a wider purge, and undoing that leaves narrower ones.
_UNDOES = {By.ADDRESS: By.ADDRESS, By.NAME: By.ADDRESS | By.NAME, By.RUN: ~By(0)}


class Selection(NamedTuple):
    by: By
    which: ColumnElement[bool]
    owners: Sequence[str] = ()  # all of whose wins it covers, in dropped rounds too
    maps: ColumnElement[bool] = false()  # the players' maps that it covers


def of_owners(owners: Sequence[str]) -> Selection:
    return Selection(By.NAME, entrants.c.owner.in_(owners), owners, player_maps.c.owner.in_(owners))


def of_run(id: int) -> Selection:
    return Selection(By.RUN, entrants.c.run_id == id)


def of_address(address: str, since: float, *, guests_only: bool = False) -> Selection:
    lately = (entrants.c.address == address) & (runs.c.time >= since)
    if guests_only:
        return Selection(By.ADDRESS, lately & entrants.c.player_id.is_(None))
    version = player_map_versions.c
    published = version.map_id == player_maps.c.id, version.address == address
    return Selection(By.ADDRESS, lately, maps=exists().where(*published, version.time >= since))


_ENTRIES = select(
    entrants, *runs.c["mode", "code", "day", "digest", "map_name", "view", "ms", "steps"]
).join_from(entrants, runs)


def mark_some(
    connection: Connection, selection: Selection, ceiling: int, *, purged: bool, start: int = 0
) -> list[tuple[int, Entrant]]:
    """Purges or unpurges a batch, from run `start` on. Gives each entrant, with their run."""
    sql.lock(connection, sql.GAME_DATA)
    bits = int(selection.by if purged else _UNDOES[selection.by])
    marked = entrants.c.purges.bitwise_and(bits) != 0
    to_do = ~marked if purged else marked
    people = (entrants.c.run_id >= start) & (entrants.c.owner != "")
    batch = _ENTRIES.where(selection.which, people, to_do).limit(BATCH_ROWS)
    # Oldest first, so that the earlier runs are not each made a best on the way.
    entries = connection.execute(batch.order_by(entrants.c.run_id)).all()
    for entry in entries:
        marks = entry.purges | bits if purged else entry.purges & ~bits
        this = update(entrants).filter_by(run_id=entry.run_id, seat=entry.seat)
        connection.execute(this.values(purges=marks))
        if entry.purges and marks:
            continue
        if entry.mode:
            _withhold_round(connection, entry, 1 if purged else -1)
        elif purged:
            _take_off_boards(connection, entry, ceiling)
        else:
            _put_back(connection, entry, ceiling)
    return [(entry.run_id, Entrant(entry.name, entry.player_id)) for entry in entries]


def mark_wins(connection: Connection, selection: Selection, *, purged: bool) -> int:
    """The last step, for rounds that are counted but no longer stored. Gives the wins moved."""
    sql.lock(connection, sql.GAME_DATA)
    theirs = select(tallies).where(tallies.c.owner.in_(selection.owners))
    marked = _ENTRIES.where(selection.which, runs.c.mode.is_not(None), entrants.c.purges != 0)
    still_purged = [] if purged or not selection.owners else connection.execute(marked).all()
    moved = 0
    for tally in connection.execute(theirs).all():
        if purged:
            wins, rounds = tally.wins, tally.rounds
        else:
            kind = tally.owner, tally.mode, tally.private
            stay = [
                one.won for one in still_purged if (one.owner, one.mode, bool(one.code)) == kind
            ]
            wins, rounds = sum(stay) - tally.purged_wins, len(stay) - tally.purged_rounds
        moved += abs(_withhold(connection, tally, wins, rounds))
    return moved


def mark_maps(connection: Connection, selection: Selection, *, purged: bool) -> int:
    """Purges or unpurges players' maps, and gives their number."""
    sql.lock(connection, sql.GAME_DATA)
    marks, bits = player_maps.c.purges, int(selection.by if purged else _UNDOES[selection.by])
    new = marks.bitwise_or(bits) if purged else marks.bitwise_and(~bits)
    marking = update(player_maps).where(selection.maps, marks != new)
    return connection.execute(marking.values(purges=new)).rowcount


def _withhold_round(connection: Connection, entry: Row[Any], sign: int) -> None:
    key = {"owner": entry.owner, "mode": entry.mode, "private": bool(entry.code)}
    if tally := connection.execute(select(tallies).filter_by(**key)).first():
        _withhold(connection, tally, sign * entry.won, sign)


def _withhold(connection: Connection, tally: Row[Any], wins: int, rounds: int) -> int:
    """Moves so many out of a tally, or back if negative, as far as there are any to move."""
    wins = max(-tally.purged_wins, min(wins, tally.wins))
    rounds = max(-tally.purged_rounds, min(rounds, tally.rounds))
    counts = {"wins": tally.wins - wins, "purged_wins": tally.purged_wins + wins}
    counts |= {"rounds": tally.rounds - rounds, "purged_rounds": tally.purged_rounds + rounds}
    sql.upsert(connection, tallies, **tally._asdict() | counts)
    return wins


def _take_off_boards(connection: Connection, entry: Row[Any], ceiling: int) -> None:
    removal = delete(bests).filter_by(run_id=entry.run_id).returning(bests.c.board)
    for board in connection.scalars(removal).all():
        sql.insert_new(connection, purged_bests, run_id=entry.run_id, board=board)
        if entry.day:
            continue  # a day has one ranked run
        same = (runs.c[name] == getattr(entry, name) for name in ("digest", "map_name", "view"))
        solo = runs.c.mode.is_(None) & runs.c.day.is_(None)
        others = _ENTRIES.where(entrants.c.owner == entry.owner, solo, *same)
        for other in connection.execute(others.order_by(*runs.c["ms", "steps", "id"])).all():
            if not other.purges:
                _offer(connection, other, board, ceiling)
                break
            sql.insert_new(connection, purged_bests, run_id=other.run_id, board=board)


def _put_back(connection: Connection, entry: Row[Any], ceiling: int) -> None:
    removal = delete(purged_bests).filter_by(run_id=entry.run_id).returning(purged_bests.c.board)
    for board in connection.scalars(removal).all():
        _offer(connection, entry, board, ceiling)


def _offer(connection: Connection, entry: Row[Any], board: str, ceiling: int) -> None:
    """Makes a run its owner's best, unless they have a better one. The other becomes droppable."""
    own = select(*bests.c["ms", "steps", "run_id"]).filter_by(board=board, owner=entry.owner)
    old = connection.execute(own).first()
    if old and tuple(old) < (entry.ms, entry.steps, entry.run_id):
        quota.allow_drop(connection, entry.run_id)
        return
    if old:
        quota.allow_drop(connection, old.run_id)
    who = Entrant(entry.name, entry.player_id)
    boards.enter(connection, board, who, entry.ms, entry.steps, entry.run_id)
    if entry.map_name != "random":
        kind = Kind.PLAYERS if entry.player_id else Kind.GUESTS
        quota.make_lasting(connection, entry.run_id, kind, ceiling)

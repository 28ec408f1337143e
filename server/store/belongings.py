"""All that hangs on a player, and what merging two players or forgetting one does with it.

A table that refers to players needs a line in `BELONGINGS`, and a test fails until it has one.
The caller holds `sql.GAME_DATA`.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, exists, select, update

from mazehall.server.store import drafts, pen_names, player_maps, quota, saved_games, sql, tables
from mazehall.server.store.entrants import NOBODY, Entrant
from mazehall.server.store.quota import Kind
from mazehall.server.store.tables import bests, entrants, runs, stars, tallies

BATCH_ROWS = 200  # for one transaction, so that other writes don't wait long


class Handling(NamedTuple):
    merge: Callable[[Connection, Entrant, Entrant], None]  # gives the first's rows to the second
    forget: Callable[[Connection, Entrant], None]


def merge(connection: Connection, old: Entrant, new: Entrant) -> None:
    """Two players' daily attempts must have been settled, so that no day has one of each."""
    for handling in BELONGINGS.values():
        handling.merge(connection, old, new)


def forget(connection: Connection, who: Entrant) -> None:
    for handling in BELONGINGS.values():
        handling.forget(connection, who)


def rename(connection: Connection, old: Entrant, new: Entrant) -> None:
    """Changes the name on someone's results. A guest's new name must have none of its own."""
    for table in (entrants, bests, tallies):
        _move(table, connection, old, new)
    _merge_bans(connection, old, new)


def has_results(connection: Connection, who: Entrant) -> bool:
    found = (select(exists().where(_of(table, who))) for table in (entrants, tallies))
    return any(map(connection.scalar, found))


def delete_some_runs(connection: Connection, who: Entrant) -> bool:
    """Deletes a batch of the runs and rounds that nobody else is in. False if none was left."""
    other = entrants.alias()
    shared = exists().where(
        other.c.run_id == entrants.c.run_id, other.c.owner.not_in(["", who.owner])
    )
    own = select(entrants.c.run_id).where(_of(entrants, who), ~shared).limit(BATCH_ROWS)
    if ids := connection.scalars(own).all():
        quota.release(connection, runs, runs.c.id.in_(ids))
    return bool(ids)


def delete_some_maps(connection: Connection, who: Entrant) -> bool:
    """Deletes some of what they published, with everyone's runs on it. False if none was left."""
    return player_maps.delete_some(connection, _of(tables.player_maps, who))


def _of(table: Table, who: Entrant) -> ColumnElement[bool]:
    return table.c.owner == who.owner if "owner" in table.c else table.c.player_id == who.player_id


def _move(table: Table, connection: Connection, old: Entrant, new: Entrant) -> None:
    changes = {name: value for name, value in new.columns.items() if name in table.c}
    connection.execute(update(table).where(_of(table, old)).values(changes))


def _delete(table: Table, connection: Connection, who: Entrant) -> None:
    connection.execute(delete(table).where(_of(table, who)))


def _release(table: Table, connection: Connection, who: Entrant) -> None:
    """Deletes rows that have a size, and refunds it."""
    quota.release(connection, table, _of(table, who))


def _plain(table: Table) -> Handling:
    """For rows that can't clash with the other player's, and are charged to nobody."""
    return Handling(partial(_move, table), partial(_delete, table))


def _forget_entrants(connection: Connection, who: Entrant) -> None:
    while delete_some_runs(connection, who):
        pass
    nobody = Entrant(NOBODY, None).columns | {"address": None}
    connection.execute(update(entrants).where(_of(entrants, who)).values(nobody))


def _merge_bests(connection: Connection, old: Entrant, new: Entrant) -> None:
    rival = bests.alias()
    both = select(
        bests.c.board, *bests.c["ms", "steps", "run_id"], *rival.c["ms", "steps", "run_id"]
    )
    both = both.where(_of(bests, old), rival.c.owner == new.owner, rival.c.board == bests.c.board)
    for board, *pair in connection.execute(both).all():
        *_, worse = max(pair[:3], pair[3:])
        connection.execute(delete(bests).filter_by(board=board, run_id=worse))
        quota.allow_drop(connection, worse)
    _move(bests, connection, old, new)


def _merge_tallies(connection: Connection, old: Entrant, new: Entrant) -> None:
    for tally in connection.execute(select(tallies).where(_of(tallies, old))).all():
        kind = {"mode": tally.mode, "private": tally.private}
        if kept := connection.execute(select(tallies).filter_by(owner=new.owner, **kind)).first():
            counts = ("wins", "rounds", "purged_wins", "purged_rounds")
            sums = {name: getattr(kept, name) + getattr(tally, name) for name in counts}
            sums["last_win"] = max(kept.last_win, tally.last_win)
            sql.upsert(connection, tallies, **kept._asdict() | sums)
            _delete_paid(tallies, connection, old, **kind)
    _move(tallies, connection, old, new)


def _merge_stars(connection: Connection, old: Entrant, new: Entrant) -> None:
    for row in connection.execute(select(stars).where(_of(stars, old))).all():
        kept = update(stars).where(_of(stars, new)).filter_by(level=row.level)
        if connection.execute(kept.values(earned=stars.c.earned.bitwise_or(row.earned))).rowcount:
            _delete_paid(stars, connection, old, level=row.level)
    _move(stars, connection, old, new)


def _delete_paid(table: Table, connection: Connection, who: Entrant, **which: object) -> None:
    """For rows that `runs.pay_for_tally` has charged for."""
    removal = delete(table).where(_of(table, who)).filter_by(**which).returning(table.c.charged_to)
    for payer in connection.scalars(removal).all():
        quota.refund(connection, payer, Kind.PLAYERS, quota.TALLY_OVERHEAD)


def _merge_saved_games(connection: Connection, old: Entrant, new: Entrant) -> None:
    assert old.player_id and new.player_id
    saved_games.hand_over(connection, old.player_id, new.player_id)


def _merge_drafts(connection: Connection, old: Entrant, new: Entrant) -> None:
    """All are kept, even past the limit for one player. Their maps keep their names."""
    assert old.player_id and new.player_id
    drafts.make_way(connection, old.player_id, new.player_id)
    _move(tables.drafts, connection, old, new)


def _forget_maps(connection: Connection, who: Entrant) -> None:
    while delete_some_maps(connection, who):
        pass


def _forget_pen_names(connection: Connection, who: Entrant) -> None:
    assert who.player_id
    pen_names.retire(connection, who.player_id)


def _merge_bans(connection: Connection, old: Entrant, new: Entrant) -> None:
    """A ban of an address that was made for both of them stays twice, and hides their rows once."""
    bans = tables.bans
    taken = select(bans.c.target).where(_of(bans, new)).correlate(None)
    movable = update(bans).where(_of(bans, old), bans.c.target.not_in(taken))
    connection.execute(movable.values(owner=new.owner))


def _forget_departures(connection: Connection, who: Entrant) -> None:
    _move(tables.departed_keys, connection, who, Entrant(NOBODY, None))


BELONGINGS = {
    entrants: Handling(partial(_move, entrants), _forget_entrants),
    bests: Handling(_merge_bests, partial(_delete, bests)),
    tallies: Handling(_merge_tallies, partial(_delete_paid, tallies)),
    stars: Handling(_merge_stars, partial(_delete_paid, stars)),
    tables.saved_games: Handling(_merge_saved_games, partial(_release, tables.saved_games)),
    tables.saved_descents: Handling(
        partial(_move, tables.saved_descents), partial(_release, tables.saved_descents)
    ),
    # Before the maps, which it renames.
    tables.drafts: Handling(_merge_drafts, partial(_release, tables.drafts)),
    tables.player_maps: Handling(partial(_move, tables.player_maps), _forget_maps),
    tables.pen_names: Handling(partial(_move, tables.pen_names), _forget_pen_names),
    tables.daily_attempts: _plain(tables.daily_attempts),
    tables.player_keys: _plain(tables.player_keys),
    tables.link_codes: Handling(
        lambda connection, old, _: _delete(tables.link_codes, connection, old),
        partial(_delete, tables.link_codes),
    ),
    tables.departed_keys: Handling(partial(_move, tables.departed_keys), _forget_departures),
    tables.bans: Handling(_merge_bans, lambda *_: None),  # a ban outlasts its player
}

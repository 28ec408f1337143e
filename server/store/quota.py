"""The ceiling on what players can make the server store, and each address's share of it.

Runs and saved games are charged to the address that they came from. Lasting rows may fill only part
of a share, or of the ceiling, so there is always room for droppable ones. To make room, runs go in
their `DropOrder`, oldest first, then unranked saved games, and last saved descents that are not a
day's ranked try. The caller holds `sql.GAME_DATA`.
"""

from collections import Counter
from enum import IntEnum, StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, null, select, update

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import maps, sql
from mazehall.server.store.tables import runs, saved_descents, saved_games, usage

SHARES = 64  # an address may have the ceiling divided by this
HALL = "*"  # in place of an address

# Parts of a share, and of the ceiling. Each leaves an eighth that only the next can use.
BESTS_PART = 5 / 8  # for bests, names, wins, drafts and players' maps
NEWCOMERS_PART = 6 / 8  # for those and newcomers' ranked attempts
RANKED_PART = 7 / 8  # for those and other players' ranked attempts
# What one kind may hold by itself, since guests' names and new keys cost nothing.
MAX_GUESTS_PART = 2 / 8
MAX_NEWCOMERS_PART = 1 / 8
MAX_BUILT_PART = 1 / 8

# Bytes for the rows and index entries around the data.
RUN_OVERHEAD = 1024
ENTRANT_OVERHEAD = 96  # for each after the first
PLAYER_OVERHEAD = 512
TALLY_OVERHEAD = 256

_HELD = select(*usage.c["kind", "bytes"]).where(usage.c.address == bindparam("address"))


class Kind(StrEnum):
    """What bytes are charged as. All but the first are lasting."""

    DROPPABLE = "droppable"
    GUESTS = "guests"  # their bests and wins
    PLAYERS = "players"  # their bests, names, wins, stars, daily results and ranked attempts
    NEWCOMERS = "newcomers"  # the ranked attempts of keys that have finished nothing
    BUILT = "built"  # drafts, players' maps, and the names that have published


class DropOrder(IntEnum):
    """Which runs go first, to make room."""

    FIRST = 1  # on a random map, superseded, unranked, or a guest's best with no room to last
    ROUND = 2  # on a named map; its wins stay counted


class Account(NamedTuple):
    """Who is charged for what is stored."""

    address: str
    ceiling: int  # the whole hall's, in bytes

    @property
    def limits(self) -> dict[str, int]:
        return {self.address: self.ceiling // SHARES, HALL: self.ceiling}


def has_room(connection: Connection, account: Account, kind: Kind, size: int) -> bool:
    """Whether a best, a name or a tally of so many bytes may last."""
    return _full_scope(connection, account, kind, size, ranked=False) is None


def check_room(
    connection: Connection, account: Account, kind: Kind, size: int, *, ranked: bool
) -> None:
    """Refuses lasting bytes that their kind has no room for."""
    if (scope := _full_scope(connection, account, kind, size, ranked)) is not None:
        own = {Kind.NEWCOMERS: "storage for new keys", Kind.BUILT: "storage for players' maps"}
        raise _refusal(scope, own.get(kind, "storage"))


def charge_built(connection: Connection, account: Account, size: int) -> None:
    check_room(connection, account, Kind.BUILT, size, ranked=False)
    charge(connection, account, Kind.BUILT, size)


def charge(connection: Connection, account: Account, kind: Kind, size: int, freed: int = 0) -> None:
    """Makes room for so many bytes, or refuses. It is always enough to have freed as many."""
    _add(connection, account.address, kind, size)
    for scope, limit in account.limits.items():
        while freed < size and used(connection, scope) > limit:
            if not (dropped := _drop_one(connection, scope)):
                raise _refusal(scope)
            freed += dropped


def allow_drop(connection: Connection, run_id: int, address: str = "") -> int:
    """Makes a superseded best droppable. Gives the lasting bytes that this frees at the address."""
    this = runs.c.id == run_id
    lasting = select(*runs.c["address", "kind", "size"]).where(this, runs.c.kind != Kind.DROPPABLE)
    if not (run := connection.execute(lasting).first()):
        return 0
    droppable = {"kind": Kind.DROPPABLE, "drop_order": DropOrder.FIRST}
    connection.execute(update(runs).where(this), droppable)
    _add(connection, run.address, run.kind, -run.size)
    _add(connection, run.address, Kind.DROPPABLE, run.size)
    return int(run.size) if run.address == address else 0


def make_lasting(connection: Connection, run_id: int, kind: Kind, ceiling: int) -> None:
    """For a droppable run that has become a best again, if there is room for it to last."""
    this = runs.c.id == run_id
    droppable = select(*runs.c["address", "size"]).where(this, runs.c.kind == Kind.DROPPABLE)
    run = connection.execute(droppable).first()
    if run and has_room(connection, Account(run.address, ceiling), kind, run.size):
        connection.execute(update(runs).where(this), {"kind": kind, "drop_order": None})
        _add(connection, run.address, Kind.DROPPABLE, -run.size)
        _add(connection, run.address, kind, run.size)


def refund(connection: Connection, payer: str | None, kind: Kind, size: int) -> None:
    """For a name or a tally that is deleted. One from before there were quotas has no payer."""
    if payer is not None:
        _add(connection, payer, kind, -size)


def leave_to_hall(connection: Connection, payer: str, kind: Kind, size: int) -> None:
    """For bytes that stay, and from now on count only towards the ceiling."""
    _add(connection, payer, kind, -size)
    _add(connection, HALL, kind, size)


def release(connection: Connection, table: Table, which: ColumnElement[bool]) -> int:
    """Deletes rows that have a size, with any maps that only they used. Gives the bytes freed."""
    charge = *table.c["address", "kind", "size"], table.c.get("digest", null().label("digest"))
    rows = connection.execute(delete(table).where(which).returning(*charge)).all()
    freed: Counter[tuple[str, Kind]] = Counter()
    for row in rows:
        if row.address is not None:
            freed[row.address, row.kind] += row.size
    for (address, kind), size in freed.items():
        _add(connection, address, kind, -size)
    for digest in {row.digest for row in rows if row.digest}:
        maps.discard(connection, digest)
    return freed.total()


def held(connection: Connection, address: str = HALL) -> Counter[Kind]:
    rows = connection.execute(_HELD, {"address": address})
    return Counter({Kind(kind): size for kind, size in rows})


def used(connection: Connection, address: str = HALL) -> int:
    return held(connection, address).total()


def _full_scope(
    connection: Connection, account: Account, kind: Kind, size: int, ranked: bool
) -> str | None:
    """The address or the hall, if either has no room for these lasting bytes."""
    for scope, limit in account.limits.items():
        if not _fits(held(connection, scope) + Counter({kind: size}), kind, ranked, limit):
            return scope
    return None


def _fits(sizes: Counter[Kind], kind: Kind, ranked: bool, limit: int) -> bool:
    guests, newcomers = sizes[Kind.GUESTS], sizes[Kind.NEWCOMERS]
    bests = guests + sizes[Kind.PLAYERS] + sizes[Kind.BUILT]
    if kind is Kind.BUILT:
        return sizes[kind] <= limit * MAX_BUILT_PART and bests <= limit * BESTS_PART
    if kind is Kind.GUESTS:
        return guests <= limit * MAX_GUESTS_PART and bests <= limit * BESTS_PART
    if kind is Kind.NEWCOMERS:
        within_own = newcomers <= limit * MAX_NEWCOMERS_PART
        return within_own and bests + newcomers <= limit * NEWCOMERS_PART
    if ranked:
        return bests + newcomers <= limit * RANKED_PART
    return bests <= limit * BESTS_PART


def _refusal(scope: str, storage: str = "storage") -> Refusal:
    if scope == HALL:
        return Refusal(f"The server's {storage} is full.")
    return Refusal(f"Your address has used up its share of the server's {storage}.")


def _add(connection: Connection, address: str, kind: Kind, size: int) -> None:
    for scope in {address, HALL}:
        if total := held(connection, scope)[kind] + size:
            sql.upsert(connection, usage, address=scope, kind=kind, bytes=total)
        else:
            connection.execute(delete(usage).filter_by(address=scope, kind=kind))


def _drop_one(connection: Connection, scope: str) -> int:
    """The bytes freed, which is 0 if there is nothing that may be dropped."""
    run = select(runs.c.id).where(runs.c.drop_order.is_not(None)).order_by("drop_order", "id")
    game = select(saved_games.c.slot).where(saved_games.c.day.is_(None)).order_by("expires")
    descent = select(saved_descents.c.token).filter_by(kind=Kind.DROPPABLE).order_by("expires")
    for table, candidates in ((runs, run), (saved_games, game), (saved_descents, descent)):
        if scope != HALL:
            candidates = candidates.where(table.c.address == scope)
        if (first := connection.scalar(candidates.limit(1))) is not None:
            return release(connection, table, candidates.selected_columns[0] == first)
    return 0

"""Solo games that wait for their players. Their clocks stop only while the server is down."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, insert, select, update

from mazehall.maps.model import Map
from mazehall.maps.packing import pack
from mazehall.server.store import maps, players, quota, sql
from mazehall.server.store.quota import Account, Kind
from mazehall.server.store.tables import heartbeat, saved_games

# What a ranked attempt is charged at the least, so that its result has room whatever happens
# meanwhile. It covers some 3,000 moves.
RANKED_RESERVE = 8 << 10


class Slot(NamedTuple):
    """Where a game waits. A player has one slot, and one for each day's ranked attempt."""

    fingerprint: str | None
    code: str = ""  # in place of a key, for a guest
    day: date | None = None


class SavedGame(NamedTuple):
    digest: str
    map_name: str
    view: str
    rules: int
    recording: bytes
    began: float | None  # when its clock read zero; None before the first move
    time: float
    expires: float
    original: bool = False  # whether `maze` or `dungeon` began it


_LOAD = select(*saved_games.c["slot", *SavedGame._fields]).where(
    saved_games.c.slot.in_(bindparam("names", expanding=True)),
    saved_games.c.expires > bindparam("now"),
)


def save(
    connection: Connection,
    slot: Slot,
    game: SavedGame,
    map: Map,
    account: Account,
    *,
    generated: bool,
) -> None:
    """Puts a game in a slot. A generated map is charged for, as the host didn't provide it."""
    sql.lock(connection, sql.GAME_DATA)
    player_id = None
    if slot.fingerprint:
        player_id = players.enrol(connection, slot.fingerprint, account.address, game.time).id
    size = max(_size(game, map, generated), RANKED_RESERVE if slot.day else 0)
    account, freed = take_back(connection, slot, account)
    kind = Kind.DROPPABLE
    if slot.day:
        kind = Kind.NEWCOMERS if players.is_newcomer(connection, player_id) else Kind.PLAYERS
        if size > freed:
            quota.check_room(connection, account, kind, size, ranked=True)
    quota.charge(connection, account, kind, size, freed)
    maps.keep_played(connection, game.map_name, map)
    row = {"slot": _name(connection, slot), "player_id": player_id, "day": slot.day}
    row |= {"address": account.address, "kind": kind, "size": size}
    connection.execute(insert(saved_games), game._asdict() | row)


def checkpoint(
    connection: Connection, slot: Slot, game: SavedGame, map: Map, account: Account
) -> None:
    """Saves a ranked attempt's progress. One that has ended stays ended."""
    sql.lock(connection, sql.GAME_DATA)
    this = saved_games.c.slot == _name(connection, slot)
    paid = connection.scalar(select(saved_games.c.size).where(this))
    if paid and paid >= _size(game, map, True):
        connection.execute(update(saved_games).where(this), game._asdict())
    elif paid:
        save(connection, slot, game, map, account, generated=True)


def load(connection: Connection, slots: Sequence[Slot], now: float) -> dict[Slot, SavedGame]:
    owners = {key: _owner(connection, key) for key in {slot.fingerprint for slot in slots}}
    by_name = {_named(owners[slot.fingerprint], slot): slot for slot in slots}
    rows = connection.execute(_LOAD, {"names": list(by_name), "now": now})
    return {by_name[name]: SavedGame(*game) for name, *game in rows}


def remove(connection: Connection, slot: Slot) -> None:
    sql.lock(connection, sql.GAME_DATA)
    quota.release(connection, saved_games, saved_games.c.slot == _name(connection, slot))


def take_back(connection: Connection, slot: Slot, account: Account) -> tuple[Account, int]:
    """Empties a slot for what replaces it. Gives the account to charge, and the bytes freed there.

    A ranked attempt stays with the address that reserved its room.
    """
    this = saved_games.c.slot == _name(connection, slot)
    payer = connection.scalar(select(saved_games.c.address).where(this))
    freed = quota.release(connection, saved_games, this)
    if payer is not None and slot.day:
        account = account._replace(address=payer)
    return account, freed if payer == account.address else 0


def hand_over(connection: Connection, old: int, new: int) -> None:
    """Gives one player's games to another. Of two for one slot, the one left last is kept."""
    theirs = select(*saved_games.c["slot", "day"]).where(saved_games.c.player_id.in_([old, new]))
    by_day: dict[date | None, str] = {}
    for slot, day in connection.execute(theirs.order_by(saved_games.c.time.desc())).all():
        if day in by_day:
            quota.release(connection, saved_games, saved_games.c.slot == slot)
        else:
            by_day[day] = slot
    for day, slot in by_day.items():
        moved = {"slot": _named(new, Slot(None, day=day)), "player_id": new}
        connection.execute(update(saved_games).filter_by(slot=slot).values(moved))


def any_waiting(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists(select(saved_games)))))


def beat(connection: Connection, now: float) -> None:
    """Notes that the server is up, and clears away some games that have expired."""
    sql.lock(connection, sql.GAME_DATA)
    sql.upsert(connection, heartbeat, id=1, time=now)
    expired = select(saved_games.c.slot).where(saved_games.c.expires <= now).limit(200)
    quota.release(connection, saved_games, saved_games.c.slot.in_(expired))


def skip_downtime(connection: Connection, now: float, least: float) -> None:
    """Moves every clock and expiry on by the time since the last sign of life, if over `least`."""
    sql.lock(connection, sql.GAME_DATA)
    signs = [
        connection.scalar(select(func.max(table.c.time))) for table in (heartbeat, saved_games)
    ]
    if (gap := now - max(filter(None, signs), default=now)) > least:
        began, expires = saved_games.c["began", "expires"]
        connection.execute(update(saved_games).values(began=began + gap, expires=expires + gap))
    sql.upsert(connection, heartbeat, id=1, time=now)


def _size(game: SavedGame, map: Map, generated: bool) -> int:
    return quota.RUN_OVERHEAD + len(game.recording) + (len(pack(map)) if generated else 0)


def _name(connection: Connection, slot: Slot) -> str:
    return _named(_owner(connection, slot.fingerprint), slot)


def _owner(connection: Connection, fingerprint: str | None) -> int | None:
    return players.id_of(connection, fingerprint) if fingerprint else None


def _named(owner: int | None, slot: Slot) -> str:
    return f"code {slot.code}" if owner is None else f"player {owner} {slot.day or 'latest'}"

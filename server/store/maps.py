"""Maps by content hash, and the names that admins upload them under.

A version is never changed or deleted: a name only points at one of its versions, or is marked
as removed. A removal takes down the versions so far, which hides the runs on them. Names are kept
in lower case.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from mazehall.maps.model import Map
from mazehall.maps.packing import pack, unpack
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import sql
from mazehall.server.store.tables import (
    map_names,
    map_versions,
    maps,
    player_map_versions,
    player_maps,
    runs,
    saved_games,
)


class Upload(NamedTuple):
    name: str
    version: int
    digest: str
    title: str
    width: int
    height: int
    par: int | None
    is_dungeon: bool
    format: str
    by: str
    time: float


_UPLOADS = select(
    *map_versions.c["name", "version", "digest"],
    *maps.c["title", "width", "height", "par", "is_dungeon"],
    *map_versions.c["format", "admin", "time"],
).join_from(map_versions, maps)

# Built once, because one scp may bring thousands of maps.
_CURRENT = (map_names.c.name == map_versions.c.name) & (
    map_names.c.version == map_versions.c.version
)
_CHANGES = _UPLOADS.add_columns(*map_names.c["removed", "change"]).join(map_names, _CURRENT)
_CHANGES = _CHANGES.where(map_names.c.change > bindparam("since"))
_LAST_CHANGE = select(func.max(map_names.c.change))
_STORED = select(maps.c.digest).where(maps.c.digest == bindparam("digest"))
_NAME = select(map_names).where(map_names.c.name == bindparam("name"))
_LATEST = select(func.max(map_versions.c.version)).where(map_versions.c.name == bindparam("name"))


def add(
    connection: Connection, name: str, map: Map, format: str, by: str, now: float, *, replace: bool
) -> int:
    """Stores the next version of a name, and gives its number."""
    name = name.lower()
    keep(connection, map)
    current, removed = _lock_name(connection, name)
    if current and not removed and not replace:
        raise taken(name)
    version = _latest(connection, name) + 1
    row = {"name": name, "version": version, "digest": map.digest, "format": format}
    connection.execute(insert(map_versions), row | {"admin": by, "time": now})
    if current:
        _put_back(connection, name, map_versions.c.digest == map.digest)
    _point(connection, name, version)
    return version


def taken(name: str) -> Refusal:
    return Refusal(f"There is already a map called {name}. Use --replace for a new version.")


def remove(connection: Connection, name: str) -> None:
    name = name.lower()
    current, _ = _lock_name(connection, name)
    # A map that was removed before there were takedowns still has versions to take down.
    standing = update(map_versions).filter_by(name=name, takedown=None)
    if not connection.execute(standing.values(takedown=_latest(connection, name))).rowcount:
        raise Refusal(f"There is no uploaded map called {name}.")
    _point(connection, name, current, removed=True)


def restore(connection: Connection, name: str, version: int | None = None) -> int:
    """Brings back the version given. With none, undoes a removal or else goes back by one."""
    name = name.lower()
    current, removed = _lock_name(connection, name)
    if not current:
        raise Refusal(f"No map called {name} was ever uploaded.")
    if version is None:
        version = current if removed else current - 1
        if not version:
            raise Refusal(f"{name} is at version 1, and has no earlier one.")
    latest = _latest(connection, name)
    if not 1 <= version <= latest:
        raise Refusal(f"{name} has no version {version}. Its latest is {latest}.")
    digest = connection.scalar(select(map_versions.c.digest).filter_by(name=name, version=version))
    _put_back(connection, name, map_versions.c.digest == digest)
    if removed:
        _put_back(connection, name, map_versions.c.takedown == latest)
    _point(connection, name, version)
    return version


def changes(connection: Connection, since: int = 0) -> tuple[int, dict[str, Upload | None]]:
    """The number of the last change, and each name's current version if it changed after `since`.

    A name that was removed has None.
    """
    rows = connection.execute(_CHANGES, {"since": since}).all()
    latest = max((row.change for row in rows), default=since)
    return latest, {row.name: None if row.removed else Upload(*row[:-2]) for row in rows}


def versions(connection: Connection, name: str) -> list[Upload]:
    """Every version of a name, removed or not, oldest first."""
    rows = connection.execute(_UPLOADS.where(map_versions.c.name == name.lower()))
    return sorted(Upload(*row) for row in rows)


def load(connection: Connection, digest: str) -> Map | None:
    """Any map that was uploaded or stored with a run."""
    packed = connection.scalar(select(maps.c.packed).where(maps.c.digest == digest))
    if packed is None:
        return None
    map = unpack(packed)
    # The check also caches the hash, here and not on the event loop.
    return map if map.digest == digest else None


def load_packed(connection: Connection, digests: Sequence[str]) -> dict[str, bytes]:
    """By digest, for a worker to unpack."""
    rows = connection.execute(select(*maps.c["digest", "packed"]).where(maps.c.digest.in_(digests)))
    return {row.digest: row.packed for row in rows}


def keep(connection: Connection, map: Map) -> None:
    """Stores a map unless it is there. It takes the lock that holds off `discard`."""
    this = {"digest": map.digest}
    packed = None if connection.scalar(_STORED, this) else pack(map)  # slow, so before the lock
    sql.lock(connection, sql.GAME_DATA)
    if not connection.scalar(_STORED, this):
        facts = {name: getattr(map, name) for name in ("digest", "title", "width", "height", "par")}
        row = facts | {"is_dungeon": bool(map.rows), "packed": packed or pack(map)}
        connection.execute(insert(maps), row)


def keep_played(connection: Connection, name: str, map: Map) -> None:
    """Like `keep`, but a game never brings back a player's map that was deleted or renamed."""
    if is_players(name):
        published = select(player_maps.c.id).join(player_map_versions).filter_by(digest=map.digest)
        if not connection.scalar(published.where(player_maps.c.map_name == name).limit(1)):
            raise Refusal("Its map was deleted or renamed meanwhile.")
    keep(connection, map)


def is_players(name: str) -> bool:
    """Whether a name is PLAYER/NAME. No other map's can hold a slash."""
    return "/" in name


def discard(connection: Connection, digest: str) -> None:
    """Deletes a map, unless something refers to it."""
    users = map_versions, player_map_versions, runs, saved_games
    uses = (exists().where(table.c.digest == digest) for table in users)
    connection.execute(delete(maps).where(maps.c.digest == digest, *(~use for use in uses)))


def _lock_name(connection: Connection, name: str) -> tuple[int, bool]:
    """A name's current version, 0 if it has none, and whether it is removed."""
    sql.lock(connection, sql.GAME_DATA)
    row = connection.execute(_NAME, {"name": name}).first()
    return (row.version, row.removed) if row else (0, False)


def _put_back(connection: Connection, name: str, which: ColumnElement[bool]) -> None:
    connection.execute(update(map_versions).filter_by(name=name).where(which).values(takedown=None))


def _point(connection: Connection, name: str, version: int, *, removed: bool = False) -> None:
    change = (connection.scalar(_LAST_CHANGE) or 0) + 1
    sql.upsert(connection, map_names, name=name, version=version, removed=removed, change=change)


def _latest(connection: Connection, name: str) -> int:
    return connection.scalar(_LATEST, {"name": name}) or 0

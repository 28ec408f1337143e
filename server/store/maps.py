"""Maps by content hash, and the names that admins upload them under.

A version is never changed or deleted: a name only points at one of its versions, or is marked
as removed. Names are kept in lower case.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from mazehall.maps.model import Map
from mazehall.maps.packing import pack, unpack
from mazehall.server.store import sql
from mazehall.server.store.errors import Refused
from mazehall.server.store.tables import map_names, map_versions, maps, runs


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
    connection.execute(
        insert(map_versions).values(
            name=name, version=version, digest=map.digest, format=format, admin=by, time=now
        )
    )
    sql.upsert(connection, map_names, name=name, version=version, removed=False)
    return version


def taken(name: str) -> Refused:
    return Refused(f"There is already a map called {name}. Use --replace for a new version.")


def remove(connection: Connection, name: str) -> None:
    name = name.lower()
    current, removed = _lock_name(connection, name)
    if not current or removed:
        raise Refused(f"There is no uploaded map called {name}.")
    connection.execute(update(map_names).where(map_names.c.name == name).values(removed=True))


def restore(connection: Connection, name: str, version: int | None = None) -> int:
    """Brings back the version given. With none, undoes a removal or else goes back by one."""
    name = name.lower()
    current, removed = _lock_name(connection, name)
    if not current:
        raise Refused(f"No map called {name} was ever uploaded.")
    if version is None:
        version = current if removed else current - 1
        if not version:
            raise Refused(f"{name} is at version 1, and has no earlier one.")
    latest = _latest(connection, name)
    if not 1 <= version <= latest:
        raise Refused(f"{name} has no version {version}. Its latest is {latest}.")
    sql.upsert(connection, map_names, name=name, version=version, removed=False)
    return version


def listing(connection: Connection) -> list[Upload]:
    """The current version of each name that is not removed, by name."""
    current = (map_names.c.name == map_versions.c.name) & (
        map_names.c.version == map_versions.c.version
    )
    rows = connection.execute(_UPLOADS.join(map_names, current).where(~map_names.c.removed))
    return sorted(Upload(*row) for row in rows)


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


def keep(connection: Connection, map: Map) -> None:
    """Stores a map unless it is there, and holds off `discard` until the transaction ends."""
    stored = select(maps.c.digest).where(maps.c.digest == map.digest)
    # Packing is slow, so it comes before SQLite's one lock.
    packed = None if connection.scalar(stored) else pack(map)
    if sql.is_embedded(connection):
        sql.lock(connection, "maps")
    # Losing a race to insert the row locks nothing, so ask again until it is locked.
    while not connection.scalar(stored.with_for_update(read=True, key_share=True)):
        sql.insert_new(
            connection,
            maps,
            digest=map.digest,
            title=map.title,
            width=map.width,
            height=map.height,
            par=map.par,
            is_dungeon=bool(map.rows),
            packed=packed or pack(map),
        )


def discard(connection: Connection, digest: str) -> None:
    """Deletes a map, unless an upload or a run refers to it or is about to."""
    this = maps.c.digest == digest
    if connection.scalar(select(maps.c.digest).where(this).with_for_update(skip_locked=True)):
        uses = (exists().where(table.c.digest == digest) for table in (map_versions, runs))
        connection.execute(delete(maps).where(this, *(~use for use in uses)))


def _lock_name(connection: Connection, name: str) -> tuple[int, bool]:
    """A name's current version, 0 if it has none, and whether it is removed."""
    sql.lock(connection, f"map {name}")
    row = connection.execute(select(map_names).where(map_names.c.name == name)).first()
    return (row.version, row.removed) if row else (0, False)


def _latest(connection: Connection, name: str) -> int:
    latest = select(func.max(map_versions.c.version)).where(map_versions.c.name == name)
    return connection.scalar(latest) or 0

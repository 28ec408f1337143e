"""The maps that players have published: finding them, and what admins and authors do to them.

A map is called PLAYER/NAME, in lower case, after the name that its author had when it was first
published. Only an admin's rename changes that.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Integer, Table, delete, func, select, update

from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import audience, drafts, quota, sql, tables, visibility
from mazehall.server.store.tables import bests, maps, player_maps, purged_bests, runs, saved_games
from mazehall.server.store.tables import player_map_versions as versions

BATCH_ROWS = 200  # for one transaction, so that other writes don't wait long


class PlayerMap(NamedTuple):
    """One version of it, which is the latest unless all were asked for."""

    id: int
    map_name: str
    player_id: int
    draft: str  # what its author calls it
    featured: bool
    withdrawn: bool  # by its author
    removed: bool  # by an admin
    purges: int
    version: int
    digest: str
    revision: int  # of the draft that it was made from
    view: str
    author_ms: int
    time: float
    title: str
    width: int
    height: int
    par: int
    author: str  # as they are called now
    author_key: str
    tried: int
    finished: int
    shown: bool


_ALL = select(
    *player_maps.c[PlayerMap._fields[:8]],
    *versions.c["version", "digest", "revision", "view", "author_ms", "time"],
    *maps.c["title", "width", "height", "par"],
    *tables.players.c["name", "main_key"],
    *(
        func.length(marks, type_=Integer) // audience.MARK_BYTES
        for marks in player_maps.c["tried", "finished"]
    ),
    visibility.PLAYER_MAP_SHOWN,
).select_from(player_maps.join(versions).join(maps).join(tables.players))
_LATEST = _ALL.where(versions.c.version == player_maps.c.version)
_FEATURED = _LATEST.where(player_maps.c.featured, visibility.PLAYER_MAP_SHOWN)


def find(connection: Connection, map_name: str) -> PlayerMap | None:
    """By its own name or else by its author's present one, whether it may be shown or not."""
    author, _, draft = map_name.partition("/")
    alias = (tables.players.c.folded_name == author) & (player_maps.c.draft == draft)
    for which in (player_maps.c.map_name == map_name, alias):
        if row := connection.execute(_LATEST.where(which)).first():
            return PlayerMap._make(row)
    return None


def of_player(connection: Connection, player_id: int) -> dict[str, PlayerMap]:
    """By the names of their drafts."""
    rows = connection.execute(_LATEST.where(player_maps.c.player_id == player_id))
    return {row.draft: PlayerMap._make(row) for row in rows}


def featured(connection: Connection) -> list[PlayerMap]:
    return [PlayerMap._make(row) for row in connection.execute(_FEATURED)]


def newest(connection: Connection, limit: int, author: str = "") -> list[PlayerMap]:
    """For admins: all that their authors have not taken back."""
    query = _LATEST.where(~player_maps.c.withdrawn).order_by(versions.c.time.desc())
    if author:
        query = query.where(tables.players.c.folded_name == author.casefold())
    return [PlayerMap._make(row) for row in connection.execute(query.limit(limit))]


def history(connection: Connection, map_name: str) -> list[PlayerMap]:
    query = _ALL.where(player_maps.c.id == _existing(connection, map_name).id)
    return [PlayerMap._make(row) for row in connection.execute(query.order_by(versions.c.version))]


def feature(connection: Connection, map_name: str, version: int | None) -> PlayerMap:
    """With a version, only if that is still the latest."""
    found = _locked(connection, map_name)
    if not found.shown:
        raise Refusal(f"{found.map_name} is {state(found)}, so it can't be featured.")
    if version not in (None, found.version):
        raise Refusal(f"{found.map_name} is at version {found.version}. Look at that one first.")
    change(connection, found.id, featured=True)
    latest = update(versions).filter_by(map_id=found.id, version=found.version)
    connection.execute(latest.values(approved=True))
    return found


def unfeature(connection: Connection, map_name: str) -> PlayerMap:
    found = _locked(connection, map_name)
    if not found.featured:
        raise Refusal(f"{found.map_name} is not featured.")
    change(connection, found.id, featured=False)
    connection.execute(update(versions).filter_by(map_id=found.id).values(approved=False))
    return found


def remove(connection: Connection, map_name: str, *, undo: bool) -> PlayerMap:
    found = _locked(connection, map_name)
    if found.removed != undo:
        raise Refusal(f"{found.map_name} is {'not removed' if undo else 'removed already'}.")
    change(connection, found.id, removed=not undo)
    return found


def state(map: PlayerMap) -> str:
    states = {
        "removed": map.removed,
        "purged": map.purges,
        "unpublished": map.withdrawn,
        "hidden by a ban": not map.shown,
        "featured": map.featured,
    }
    return next((word for word, applies in states.items() if applies), "published")


def change(connection: Connection, id: int, **columns: object) -> None:
    connection.execute(update(player_maps).filter_by(id=id), columns)


def free_name(connection: Connection, author: str, draft: str) -> str:
    """After a merge, two of one player's maps may both want a name."""
    prefix = f"{author.lower()}/"
    theirs = player_maps.c.map_name.startswith(prefix, autoescape=True)
    taken = connection.scalars(select(player_maps.c.map_name).where(theirs))
    return prefix + drafts.free_name(draft, {name.removeprefix(prefix) for name in taken})


def rename(connection: Connection, player_id: int, author: str) -> bool:
    """Moves a player's maps, and their boards, under another name. False if they have none."""
    theirs = of_player(connection, player_id).values()
    for map in theirs:
        if (old := map.map_name).startswith(f"{author.lower()}/"):
            continue
        new = free_name(connection, author, old.partition("/")[2])
        for table in (bests, purged_bests):
            on_it = table.c.run_id.in_(select(runs.c.id).where(_on(runs, map.id, old)))
            board = func.replace(table.c.board, f" {old} ", f" {new} ")
            connection.execute(update(table).where(on_it).values(board=board))
        for table in (runs, saved_games):
            connection.execute(update(table).where(_on(table, map.id, old)).values(map_name=new))
        change(connection, map.id, map_name=new)
    return bool(theirs)


def delete_some(connection: Connection, which: ColumnElement[bool]) -> bool:
    """Deletes a batch of the runs on such a map, or else the map. False if none was left."""
    sql.lock(connection, sql.GAME_DATA)
    map = connection.execute(select(*player_maps.c["id", "map_name"]).where(which).limit(1)).first()
    if not map:
        return False
    change(connection, map.id, withdrawn=True)
    batch = select(runs.c.id).where(_on(runs, *map)).limit(BATCH_ROWS)
    if ids := connection.scalars(batch).all():
        quota.release(connection, runs, runs.c.id.in_(ids))
        return True
    quota.release(connection, saved_games, _on(saved_games, *map))
    quota.release(connection, versions, versions.c.map_id == map.id)
    connection.execute(delete(player_maps).filter_by(id=map.id))
    return True


def _on(table: Table, id: int, map_name: str) -> ColumnElement[bool]:
    """For runs and saved games, which are indexed by digest."""
    digests = select(versions.c.digest).where(versions.c.map_id == id)
    return table.c.digest.in_(digests) & (table.c.map_name == map_name)


def _locked(connection: Connection, map_name: str) -> PlayerMap:
    sql.lock(connection, sql.GAME_DATA)
    return _existing(connection, map_name)


def _existing(connection: Connection, map_name: str) -> PlayerMap:
    if not (found := find(connection, map_name)):
        raise Refusal(f"No player has published {map_name}. The command 'published' lists those.")
    return found

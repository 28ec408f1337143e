"""Making a draft into a version of a player's map, and taking the map back."""

from sqlalchemy import Connection, func, insert, select

from mazehall.maps.packing import pack
from mazehall.server.runtime.errors import Refusal
from mazehall.server.store import (
    audience,
    drafts,
    maps,
    pen_names,
    player_maps,
    players,
    quota,
    runs,
    sql,
    tables,
)
from mazehall.server.store.drafts import Builder
from mazehall.server.store.entrants import owner_of_player
from mazehall.server.store.player_maps import PlayerMap
from mazehall.server.store.players import StoredPlayer
from mazehall.server.store.quota import Kind
from mazehall.server.store.runs import NewRun, Participant
from mazehall.server.store.tables import player_map_versions as versions

MAX_VERSIONS = 100  # for each player, over all their maps


def publish(
    connection: Connection, who: Builder, name: str, revision: int, run: NewRun
) -> tuple[PlayerMap, PlayerMap | None]:
    """Stores the author's run, and its map. Gives the map as it is, and as it was."""
    id = drafts.enrol(connection, who, run.time)
    if drafts.load(connection, who.key, name).revision != revision:
        raise Refusal(f"{name} has changed meanwhile, so it was not published.")
    before = player_maps.of_player(connection, id).get(name)
    if before:
        _check_standing(before)
    if before and before.digest == run.map.digest:
        player_maps.change(connection, before.id, withdrawn=False)
        latest = {"map_id": before.id, "version": before.version}
        connection.execute(versions.update().filter_by(**latest).values(revision=revision))
    else:
        _add_version(connection, who, name, revision, run, before)
    return player_maps.of_player(connection, id)[name], before


def withdraw(connection: Connection, key: str, name: str, *, for_good: bool) -> PlayerMap:
    """`player_maps.delete_some` may follow."""
    sql.lock(connection, sql.GAME_DATA)
    map = to_withdraw(connection, key, name, for_good=for_good)
    player_maps.change(connection, map.id, withdrawn=True, featured=False)
    return map


def to_withdraw(connection: Connection, key: str, name: str, *, for_good: bool) -> PlayerMap:
    """By the name of its draft, or by its own. It is refused if its author may not."""
    own = player_maps.of_player(connection, players.id_of(connection, key))
    map = own.get(name) or next((one for one in own.values() if one.map_name == name), None)
    if not map or (map.withdrawn and not for_good):
        raise Refusal(f"You have no published map called {name}. The command 'drafts' lists them.")
    if for_good:
        _check_standing(map)
    return map


def delete_some(connection: Connection, id: int) -> bool:
    """Of a map that has been withdrawn, unless it has been published again meanwhile."""
    this = tables.player_maps.c.id == id
    return player_maps.delete_some(connection, this & tables.player_maps.c.withdrawn)


def _check_standing(map: PlayerMap) -> None:
    if map.removed or map.purges:
        raise Refusal(f"An admin has taken {map.map_name} down, and only an admin can undo that.")


def _add_version(
    connection: Connection,
    who: Builder,
    name: str,
    revision: int,
    run: NewRun,
    before: PlayerMap | None,
) -> None:
    author = players.get(connection, who.key)
    assert author
    theirs = select(func.sum(tables.player_maps.c.version)).filter_by(player_id=author.id)
    if (connection.scalar(theirs) or 0) >= MAX_VERSIONS:
        raise Refusal(
            f"You may publish {MAX_VERSIONS} versions in all. 'unpublish NAME --delete' makes room."
        )
    size = quota.RUN_OVERHEAD + len(pack(run.map)) + (0 if before else audience.ROOM)
    quota.charge_built(connection, who.account, size)
    if before:
        id, map_name, version = before.id, before.map_name, before.version + 1
        player_maps.change(connection, id, version=version, featured=False, withdrawn=False)
    else:
        pen_names.claim(connection, author.name, author.id, who.account, run.time)
        (id, map_name), version = _add_map(connection, author, name), 1
    maps.keep(connection, run.map)
    row = {"map_id": id, "version": version, "digest": run.map.digest, "revision": revision}
    row |= {"view": run.view, "author_ms": run.ms, "approved": False}
    row |= {"address": who.account.address, "kind": Kind.BUILT, "size": size, "time": run.time}
    connection.execute(insert(versions), row)
    run = run._replace(map_name=map_name, participants=[Participant(author.name, who.key)])
    runs.save_solo(connection, run, who.account, ranked=True)


def _add_map(connection: Connection, author: StoredPlayer, name: str) -> tuple[int, str]:
    if author.name.startswith("-"):
        raise Refusal("A map's name can't begin with -, as yours does. 'name NAME' changes yours.")
    map_name = player_maps.free_name(connection, author.name, name)
    row = {"map_name": map_name, "owner": owner_of_player(author.id), "player_id": author.id}
    row |= {"draft": name, "version": 1, "purges": 0, "tried": b"", "finished": b""}
    row |= dict.fromkeys(("featured", "withdrawn", "removed"), False)
    adding = insert(tables.player_maps).returning(tables.player_maps.c.id)
    return connection.execute(adding, row).scalar_one(), map_name

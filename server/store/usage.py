"""For admins: what is using the storage, and freeing what one address has stored."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from mazehall.server.store import player_maps, quota, sql, tables
from mazehall.server.store.quota import Kind
from mazehall.server.store.tables import (
    drafts,
    pen_names,
    player_map_versions,
    players,
    runs,
    saved_descents,
    saved_games,
    stars,
    tallies,
    usage,
)

BATCH_ROWS = 200  # for one transaction, so that a running server's writes don't wait long


class Usage(NamedTuple):
    address: str
    bytes: int
    lasting: int  # of those bytes, the ones that can't be dropped to make room


def total(connection: Connection) -> Usage:
    return of_address(connection, quota.HALL)


def of_address(connection: Connection, address: str) -> Usage:
    held = quota.held(connection, address)
    return Usage(address, held.total(), held.total() - held[Kind.DROPPABLE])


def fullest(connection: Connection, limit: int) -> list[Usage]:
    """The addresses with the most lasting bytes, since only those can get a write refused."""
    whole = func.sum(usage.c.bytes)
    lasting = func.coalesce(whole.filter(usage.c.kind != Kind.DROPPABLE), 0)
    rows = connection.execute(
        select(usage.c.address, whole, lasting)
        .where(usage.c.address != quota.HALL)
        .group_by(usage.c.address)
        .order_by(lasting.desc(), whole.desc(), usage.c.address)
        .limit(limit)
    )
    return [Usage(address, int(size), int(kept)) for address, size, kept in rows]


def delete_some(connection: Connection, address: str, since: float) -> bool:
    """Deletes a batch of what an address has stored. False if none was left."""
    sql.lock(connection, sql.GAME_DATA)
    for table in (runs, saved_games, saved_descents):
        (key,) = table.primary_key
        batch = select(key).where(table.c.address == address, table.c.time >= since)
        if quota.release(connection, table, key.in_(batch.limit(BATCH_ROWS))):
            return True
    version = player_map_versions.c
    first = select(version.map_id).filter_by(version=1, address=address)
    begun = tables.player_maps.c.id.in_(first.where(version.time >= since))
    changed = (drafts.c.address == address) & (drafts.c.time >= since)
    return (
        player_maps.delete_some(connection, begun) or quota.release(connection, drafts, changed) > 0
    )


def recount(connection: Connection, address: str) -> None:
    """Charges an address for its runs, saved games, drafts and maps alone.

    Names, wins and stars stay, and from now on count only towards the ceiling.
    """
    sql.lock(connection, sql.GAME_DATA)
    for table in (players, stars, tallies):
        paid_for = update(table).where(table.c.charged_to == address)
        connection.execute(paid_for.values(charged_to=quota.HALL))
    connection.execute(update(pen_names).filter_by(address=address).values(address=quota.HALL))
    sizes: Counter[str] = Counter()
    for table in (runs, saved_games, saved_descents, drafts, player_map_versions):
        query = select(table.c.kind, func.sum(table.c.size)).where(table.c.address == address)
        for kind, size in connection.execute(query.group_by(table.c.kind)):
            sizes[kind] += int(size)
    connection.execute(delete(usage).where(usage.c.address == address))
    for kind, size in sizes.items():
        sql.upsert(connection, usage, address=address, kind=kind, bytes=size)

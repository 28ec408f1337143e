"""Who has tried and who has finished a player's map, so that each is counted once.

Each person is a short hash in the map's own row, which has room for so many and no more.
"""

import hashlib

from sqlalchemy import Connection, select, update

from mazehall.server.store import boards, sql
from mazehall.server.store.tables import player_maps

MAX_COUNTED = 1000
MARK_BYTES = 4
ROOM = 2 * MAX_COUNTED * MARK_BYTES


def note_try(connection: Connection, map_name: str, fingerprint: str | None, name: str) -> None:
    note(connection, map_name, boards.owner_of(connection, fingerprint, name), finished=False)


def note(connection: Connection, map_name: str, owner: str, *, finished: bool) -> None:
    """Its author is not counted."""
    sql.lock(connection, sql.GAME_DATA)
    this = (player_maps.c.map_name == map_name) & (player_maps.c.owner != owner)
    row = connection.execute(select(*player_maps.c["tried", "finished"]).where(this)).first()
    if row and owner:
        mark = hashlib.sha256(owner.encode(errors="replace")).digest()[:MARK_BYTES]
        new = _with(row.tried, mark), _with(row.finished, mark) if finished else row.finished
        if new != tuple(row):
            connection.execute(
                update(player_maps).where(this), {"tried": new[0], "finished": new[1]}
            )


def _with(marks: bytes, mark: bytes) -> bytes:
    known = [marks[at : at + MARK_BYTES] for at in range(0, len(marks), MARK_BYTES)]
    return marks if mark in known or len(known) >= MAX_COUNTED else marks + mark

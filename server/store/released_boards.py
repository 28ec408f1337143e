"""Boards from schema 4, where a board belonged to a digest and not to a name.

The upgrade gave each to every name that the database knew for its digest. It could not see the
`--maps` folder, where a file may have been renamed or copied, so those names get theirs here.
"""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, select

from mazehall.server.store import boards, sql
from mazehall.server.store.tables import bests, released_boards, runs

_OF_DIGEST = select(released_boards).where(released_boards.c.digest == bindparam("digest"))


def inherit(connection: Connection, files: Iterable[tuple[str, str]]) -> None:
    """Gives each file, as a name and a digest, the boards that the digest had. Once for each."""
    for name, digest in files:
        known = connection.execute(_OF_DIGEST, {"digest": digest}).all()
        for former in known:
            if any(row.name == name and row.view == former.view for row in known):
                continue
            sql.lock(connection, sql.GAME_DATA)
            board = boards.of_layout(name, former.layout, former.view)
            _copy(connection, boards.of_layout(former.name, former.layout, former.view), board)
            sql.insert_new(connection, released_boards, **former._asdict() | {"name": name})


def _copy(connection: Connection, source: str, target: str) -> None:
    """Copies the bests from before the upgrade, but for those that the target has bettered."""
    on_target = connection.execute(select(bests).where(bests.c.board == target))
    to_beat = {best.owner: (best.ms, best.steps, best.run_id) for best in on_target}
    released = select(bests).join(runs).where(bests.c.board == source, runs.c.address.is_(None))
    for best in connection.execute(released).all():
        if best.owner not in to_beat or (best.ms, best.steps, best.run_id) < to_beat[best.owner]:
            sql.upsert(connection, bests, **best._asdict() | {"board": target})

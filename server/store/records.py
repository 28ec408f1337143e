"""The latest records, which every visitor is shown unasked."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, exists, select, tuple_

from mazehall.server.store import boards, visibility
from mazehall.server.store.tables import bests, players, runs

WINDOW = 500  # the newest bests, among which records are looked for


class Record(NamedTuple):
    name: str
    guest: bool
    map_name: str
    digest: str
    ms: int
    time: float
    settings: dict[str, str] | None  # the player's; a guest has none


_NEW = select(bests).order_by(bests.c.run_id.desc()).limit(WINDOW).subquery()
_ORDER = ("ms", "steps", "run_id")
_BEATEN = exists().where(
    bests.c.board == _NEW.c.board,
    tuple_(*bests.c[_ORDER]) < tuple_(*_NEW.c[_ORDER]),
    visibility.shown(bests),
)
_SETTINGS = select(players.c.settings).where(players.c.id == _NEW.c.player_id).scalar_subquery()
_RECORDS = (
    select(*boards.name_and_guest(_NEW), *runs.c["map_name", "digest", "ms", "time"], _SETTINGS)
    .join_from(_NEW, runs, runs.c.id == _NEW.c.run_id)
    .where(runs.c.day.is_(None), runs.c.code.is_(None), runs.c.map_name != "random", ~_BEATEN)
    .where(visibility.RUN_SHOWN)
    .order_by(runs.c.id.desc())
)


def latest(connection: Connection, public: Callable[[Record], bool], limit: int) -> list[Record]:
    """Runs that still lead their boards, newest first. None is a daily, random or private one."""
    records = map(Record._make, connection.execute(_RECORDS))
    return list(filter(public, records))[:limit]

"""What is public. Every query that lists or loads results takes its conditions from here.

Three things hide a result: a purge, a ban while it lasts, and the takedown of its map. A purge also
moves bests and wins off their boards (see purges.py), so that no flood of them slows a board.

A player's map is secret besides, and so is every run on it, until an admin features it.
"""

import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Double, FromClause, bindparam, exists, literal, or_, select

from mazehall.server.store.tables import (
    bans,
    entrants,
    map_versions,
    player_map_versions,
    player_maps,
    runs,
)

# The store's one clock. It is read as each query runs, so that rows return when their ban ends.
_NOW = bindparam("clock", type_=Double, callable_=lambda: time.time())

BANNED_OWNERS = select(bans.c.owner).where(bans.c.until.is_(None) | (bans.c.until > _NOW))


def shown(table: FromClause) -> ColumnElement[bool]:
    """For a row of a board, or of a table of wins."""
    return table.c.owner.not_in(BANNED_OWNERS)


# Someone whose name may be shown in a run. A bot's always may, but makes no run public.
ENTRANT_SHOWN = (entrants.c.owner != "") & (entrants.c.purges == 0) & shown(entrants)

# To those who know its name.
PLAYER_MAP_SHOWN = (
    ~player_maps.c.withdrawn
    & ~player_maps.c.removed
    & (player_maps.c.purges == 0)
    & shown(player_maps)
)

_TAKEN_DOWN = exists().where(
    map_versions.c.name == runs.c.map_name,
    map_versions.c.digest == runs.c.digest,
    map_versions.c.takedown.is_not(None),
)
_ON_HOSTS_MAP = ~runs.c.map_name.contains("/") & ~_TAKEN_DOWN
_ON_PLAYERS_MAP = exists().where(player_maps.c.map_name == runs.c.map_name, PLAYER_MAP_SHOWN)
_ON_FEATURED_MAP = _ON_PLAYERS_MAP.where(
    player_maps.c.featured,
    player_map_versions.c.map_id == player_maps.c.id,
    player_map_versions.c.digest == runs.c.digest,
    player_map_versions.c.approved,
)
_HAS_ENTRANT = exists().where(entrants.c.run_id == runs.c.id, ENTRANT_SHOWN)

MAP_SHOWN = _ON_HOSTS_MAP | _ON_FEATURED_MAP
MAP_SHOWN_TO_RUNNER = _ON_HOSTS_MAP | _ON_PLAYERS_MAP
RUN_SHOWN = MAP_SHOWN & _HAS_ENTRANT


class Viewer(NamedTuple):
    """All that may open a run which the public can't see."""

    code: str = ""  # of their own private runs, if they are a guest
    map_name: str = ""  # of a player's map, which they have shown that they know
    player_id: int = 0  # never a guest's name, since anyone can take that
    admin: bool = False


STRANGER = Viewer()


def run_shown_to(viewer: Viewer, code: str) -> ColumnElement[bool]:
    has_code = runs.c.code.in_([code.upper(), viewer.code])
    knows_map = or_(
        has_code,
        runs.c.map_name == viewer.map_name,
        player_maps.c.player_id == viewer.player_id,
        _HAS_ENTRANT.where(entrants.c.player_id == viewer.player_id).correlate(runs),
        literal(viewer.admin),
    )
    map_shown = MAP_SHOWN | _ON_PLAYERS_MAP.where(knows_map)
    return (runs.c.code.is_(None) | has_code) & map_shown & _HAS_ENTRANT

"""What is public. Every query that lists or loads results takes its conditions from here.

Three things hide a result: a purge, a ban while it lasts, and the takedown of its map. A purge also
moves bests and wins off their boards (see purges.py), so that no flood of them slows a board.
"""

import time

from sqlalchemy import ColumnElement, Double, FromClause, bindparam, exists, select

from mazehall.server.store.tables import bans, entrants, map_versions, runs

# The store's one clock. It is read as each query runs, so that rows return when their ban ends.
_NOW = bindparam("clock", type_=Double, callable_=lambda: time.time())

BANNED_OWNERS = select(bans.c.owner).where(bans.c.until.is_(None) | (bans.c.until > _NOW))


def shown(table: FromClause) -> ColumnElement[bool]:
    """For a row of a board, or of a table of wins."""
    return table.c.owner.not_in(BANNED_OWNERS)


# Someone whose name may be shown in a run. A bot's always may, but makes no run public.
ENTRANT_SHOWN = (entrants.c.owner != "") & (entrants.c.purges == 0) & shown(entrants)

MAP_SHOWN = ~exists().where(
    map_versions.c.name == runs.c.map_name,
    map_versions.c.digest == runs.c.digest,
    map_versions.c.takedown.is_not(None),
)

RUN_SHOWN = MAP_SHOWN & exists().where(entrants.c.run_id == runs.c.id, ENTRANT_SHOWN)

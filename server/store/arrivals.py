"""A key's player and what else is stored for them, in the one query that every connection costs."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, select

from mazehall.server.store.players import StoredPlayer
from mazehall.server.store.tables import (
    bests,
    player_keys,
    players,
    saved_descents,
    saved_games,
    stars,
)


class Traces(NamedTuple):
    """Which of a player's things are worth reading. Unless it is known, all are."""

    games: bool = True  # that wait for them, descents included
    achievements: bool = True  # bests and stars


_HAS_GAME, _HAS_DESCENT, _HAS_BEST, _HAS_STARS = (
    exists().where(table.c.player_id == players.c.id)
    for table in (saved_games, saved_descents, bests, stars)
)
_OF_KEY = (
    select(*players.c[StoredPlayer._fields], _HAS_GAME | _HAS_DESCENT, _HAS_BEST | _HAS_STARS)
    .join(player_keys)
    .where(player_keys.c.fingerprint == bindparam("fingerprint"))
)


def of_key(connection: Connection, fingerprint: str) -> tuple[StoredPlayer | None, Traces]:
    if not (row := connection.execute(_OF_KEY, {"fingerprint": fingerprint}).first()):
        return None, Traces(games=False, achievements=False)
    *player, games, achievements = row
    return StoredPlayer(*player), Traces(games, achievements)

"""Who may see a stored run, as a replay or as a ghost."""

import math

from sqlalchemy import Connection

from mazehall.games.engine.moves import RULES_VERSION, View
from mazehall.games.engine.recording import RecordingError
from mazehall.games.modes import table
from mazehall.maps.model import Map
from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.maps.published import Published
from mazehall.server.services.player import Player, allows_watchers
from mazehall.server.store import Store, player_maps, players, runs, scores
from mazehall.server.store.maps import is_players
from mazehall.server.store.runs import StoredRun
from mazehall.server.store.visibility import Viewer

UNVERIFIED = "That recording does not replay to its result, so it can't be shown."
GHOSTS_TRIED = 20  # places on a board, when its leaders prefer not to be watched


class Replays:
    def __init__(self, store: Store, published: Published) -> None:
        self._store = store
        self._published = published

    async def load(self, viewer: Player, id: int, code: str) -> StoredRun:
        """The code may be that of a private run, or the name of a player's map."""
        map_name, admin = self._published.pass_in(code), await self._published.is_admin(viewer)
        run = await self._store.read(_load, viewer, id, code, map_name, admin)
        if is_players(run.map_name):
            self._published.check_on()
        return run

    async def ghost(
        self, viewer: Player, map_name: str, map: Map, view: View, rival: str
    ) -> StoredRun:
        """The viewer's own best, the author's, or the best on the board that they may see."""

        def find(connection: Connection) -> StoredRun:
            if rival == "record":
                who, found = (
                    "Nobody has",
                    scores.board(connection, map_name, map, view, GHOSTS_TRIED),
                )
            else:
                who, key = "You have not", viewer.fingerprint
                if rival == "author":
                    who, key = "Its author has not", _author_key(connection, map_name)
                best = scores.best(connection, map_name, map, view, key, viewer.name)
                found = [best] if best else []
            refusal = Refusal(f"{who} finished this map in this view yet, so there is no ghost.")
            for score in found:
                try:
                    return _load(connection, viewer, score.run_id, "", map_name)
                except Refusal:
                    refusal = Refusal("No run on this board can be shown, so there is no ghost.")
            raise refusal

        return await self._store.read(find)


def opener(code: str, map_name: str) -> str:
    """What others must add to a command, to be let into a game or its replay."""
    if code:
        return f" --code {code}"
    return f" --map {map_name}" if is_players(map_name) else ""


def verified_length(map: Map, run: StoredRun) -> int | None:
    """Replays a run, and gives its length in ms. None if it doesn't end as it did at the time."""
    try:
        replay = table.replay(map, run.recording)
    except RecordingError:
        return None
    replay.until(math.inf)
    game, world = replay.game, replay.game.world
    winners = tuple(seat for seat, entrant in enumerate(run.entrants) if entrant.won)
    if run.mode:
        same = (len(world.actors), world.winners) == (len(run.entrants), winners)
    else:
        same = (world.actors[0].steps, world.actors[0].score) == (run.steps, run.ms)
    # A run from before schema 6 has no checksum.
    return world.now if same and world.over and run.checksum in ("", game.checksum()) else None


def _load(
    connection: Connection, viewer: Player, id: int, code: str, map_name: str, admin: bool = False
) -> StoredRun:
    own = players.id_of(connection, viewer.fingerprint) if viewer.fingerprint else 0
    if not (
        run := runs.load(connection, id, code, Viewer(viewer.replay_code, map_name, own, admin))
    ):
        raise Refusal(f"There is no replay {id}, or it is private and needs its --code or --map.")
    if not run.mode and _is_hidden(connection, run.entrants[0].player_id, viewer):
        raise Refusal(f"{run.entrants[0].name} prefers not to be watched.")
    if run.rules != RULES_VERSION:
        raise Refusal(
            "The rules have changed since that was played. Its score stands, but it can't be shown."
        )
    return run


def _author_key(connection: Connection, map_name: str) -> str:
    if not (found := player_maps.find(connection, map_name)):
        raise Refusal("Only a player's map has a ghost of its author.")
    return found.author_key


def _is_hidden(connection: Connection, runner: int | None, viewer: Player) -> bool:
    if not runner or allows_watchers(players.settings_of(connection, runner)):
        return False
    return not viewer.fingerprint or players.id_of(connection, viewer.fingerprint) != runner

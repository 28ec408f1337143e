"""Who may see a stored run, as a replay or as a ghost."""

import math

from sqlalchemy import Connection

from mazehall.games.engine.moves import RULES_VERSION, View
from mazehall.games.engine.recording import RecordingError
from mazehall.games.modes import table
from mazehall.maps.model import Map
from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.player import Player, allows_watchers
from mazehall.server.store import Store, players, runs, scores
from mazehall.server.store.runs import StoredRun
from mazehall.server.store.visibility import Viewer

GHOSTS_TRIED = 20  # places on a board, when its leaders prefer not to be watched


class Replays:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def load(self, viewer: Player, id: int, code: str) -> StoredRun:
        return await self._store.read(_load, viewer, id, code)

    async def ghost(
        self, viewer: Player, map_name: str, map: Map, view: View, *, own: bool
    ) -> StoredRun:
        """The viewer's own best, or the best on the board that they may see."""

        def find(connection: Connection) -> StoredRun:
            if own:
                best = scores.best(connection, map_name, map, view, viewer.fingerprint, viewer.name)
                found = [best] if best else []
            else:
                found = scores.board(connection, map_name, map, view, GHOSTS_TRIED)
            who = "You have not" if own else "Nobody has"
            refusal = Refusal(f"{who} finished this map in this view yet, so there is no ghost.")
            for score in found:
                try:
                    return _load(connection, viewer, score.run_id, "")
                except Refusal:
                    refusal = Refusal("No run on this board can be shown, so there is no ghost.")
            raise refusal

        return await self._store.read(find)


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


def _load(connection: Connection, viewer: Player, id: int, code: str) -> StoredRun:
    if not (run := runs.load(connection, id, code, Viewer(viewer.replay_code))):
        raise Refusal(f"There is no replay {id}, or it is private and needs its --code.")
    if not run.mode and _is_hidden(connection, run.entrants[0].player_id, viewer):
        raise Refusal(f"{run.entrants[0].name} prefers not to be watched.")
    if run.rules != RULES_VERSION:
        raise Refusal(
            "The rules have changed since that was played. Its score stands, but it can't be shown."
        )
    return run


def _is_hidden(connection: Connection, runner: int | None, viewer: Player) -> bool:
    if not runner or allows_watchers(players.settings_of(connection, runner)):
        return False
    return not viewer.fingerprint or players.id_of(connection, viewer.fingerprint) != runner

"""A recorded run to race against."""

from mazehall.games import theme
from mazehall.games.figure import Figure, Kind
from mazehall.games.moves import RULES_VERSION, View
from mazehall.games.sight import visible
from mazehall.games.solo import Rerun, Run
from mazehall.maps.model import Map
from mazehall.server.errors import Refusal
from mazehall.server.hall.hall import Hall
from mazehall.server.hall.roster import Player
from mazehall.server.store import runs, scores

RIVALS = ("record", "mine")


class Ghost:
    def __init__(self, map: Map, view: View, rival: str, stored: runs.StoredRun) -> None:
        self.rival = rival
        self.name = stored.entrants[0].name
        self.ms = stored.ms
        self._course = map, view, stored.recording
        self.rewind()

    def rewind(self) -> None:
        self.rerun = Rerun(*self._course)

    def seen_by(self, run: Run) -> tuple[Figure, ...]:
        cell = self.rerun.run.pose.cell
        if run.survey.lit or cell in visible(run.map, run.pose.cell):
            return (Figure(Kind.GHOST, cell, theme.MIST, self.name),)
        return ()


async def summon(hall: Hall, player: Player, map: Map, view: View, rival: str) -> Ghost:
    if rival == "mine":
        best = await hall.store.run(scores.best, map.digest, view, player.fingerprint, player.name)
    else:
        best = next(iter(await hall.store.run(scores.board, map.digest, view, 1)), None)
    stored = await hall.store.run(runs.load, best.run_id) if best else None
    if not stored:
        who = "You have not" if rival == "mine" else "Nobody has"
        raise Refusal(f"{who} finished this map in this view yet, so there is no ghost.")
    if stored.rules != RULES_VERSION:
        raise Refusal("That run was made under rules that have since changed, so it has no ghost.")
    return Ghost(map, view, rival, stored)

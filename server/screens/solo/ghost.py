"""A recorded run to race against."""

import asyncio

from mazehall.games import theme
from mazehall.games.figure import Figure, Kind
from mazehall.games.moves import View
from mazehall.games.sight import visible
from mazehall.games.solo import Rerun, Run
from mazehall.maps.model import Map
from mazehall.server.services.attempt import Attempt
from mazehall.server.services.replays import Replays
from mazehall.server.store import runs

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


async def summon(replays: Replays, attempt: Attempt, rival: str) -> Ghost:
    map, view = attempt.run.map, attempt.run.view
    stored = await replays.ghost(attempt.player, attempt.map_name, map, view, own=rival == "mine")
    return await asyncio.to_thread(Ghost, map, view, rival, stored)

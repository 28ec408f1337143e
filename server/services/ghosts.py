"""A recorded run to race against."""

from mazehall.games import theme
from mazehall.games.figure import Figure
from mazehall.games.looks import GHOST
from mazehall.games.modes import table
from mazehall.maps.model import Map
from mazehall.server.store.runs import StoredRun

RIVALS = ("record", "mine")


class Ghost:
    def __init__(self, map: Map, rival: str, run: StoredRun) -> None:
        self.rival = rival
        self.name = run.entrants[0].name
        self.ms = run.ms
        self._map = map
        self._recording = run.recording
        self.rewind()

    def rewind(self) -> None:
        self.replay = table.replay(self._map, self._recording)

    @property
    def figure(self) -> Figure:
        return Figure(GHOST, self.replay.game.world.actors[0].pose.cell, theme.MIST, self.name)

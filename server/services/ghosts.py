"""A recorded run to race against."""

from mazehall.games import theme
from mazehall.games.engine.snapshot import Actor
from mazehall.games.figure import Figure
from mazehall.games.looks import GHOST
from mazehall.games.modes import table
from mazehall.games.walk import Walk
from mazehall.maps.geometry import Position
from mazehall.maps.model import Map
from mazehall.server.store.runs import StoredRun

RIVALS = ("record", "author", "mine")  # only a player's map has an author's run

Milestone = tuple[Position, int, int]  # a place, keys and levers: a route may pass one place twice


class Ghost:
    def __init__(self, map: Map, rival: str, run: StoredRun) -> None:
        self.rival = rival
        self.name = run.entrants[0].name
        self.ms = run.ms
        self._map = map
        self._recording = run.recording
        self._splits: dict[Milestone, int] = {}  # when it first got to each
        replay = table.replay(map, run.recording)
        while replay.next_ms is not None:
            replay.step()
            world = replay.game.world
            if world.actors[0].steps:
                self._splits.setdefault(_milestone(world.actors[0]), world.ready[0])
        self.rewind()

    def rewind(self) -> None:
        self.replay = table.replay(self._map, self._recording)
        self.gap_ms: int | None = None  # by which the player is behind
        self._compared = 0  # the ghost's time at the last place where they were compared

    def compare(self, walk: Walk) -> None:
        """Times the player against the ghost, if they have got further along its route."""
        split = self.ms if walk.finished else self._splits.get(_milestone(walk.actor), 0)
        if split > self._compared:
            # In whole hundredths, so that it is the difference of the two times as they are shown.
            self._compared, self.gap_ms = split, (walk.ms // 10 - split // 10) * 10

    @property
    def figure(self) -> Figure:
        actor = self.replay.game.world.actors[0]
        return Figure(GHOST, actor.pose.cell, theme.MIST, self.name, floor=actor.floor)


def _milestone(actor: Actor) -> Milestone:
    return actor.position, actor.held.keys, actor.held.levers

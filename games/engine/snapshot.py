"""A game as it is at one moment. It holds all that changes, so the next makes up for a lost one."""

from enum import IntEnum
from typing import Any, NamedTuple

from mazehall.games.engine.events import Met, News, Stepped
from mazehall.games.engine.moves import Pose, start_of
from mazehall.maps.geometry import Cell, Direction, Edge, Position
from mazehall.maps.model import Map
from mazehall.maps.things import NOTHING, Belongings

Edit = tuple[Cell, Direction, Edge]  # what one side of a cell has become


class Status(IntEnum):
    PLAYING = 0
    HELD = 1  # can't act for now
    FINISHED = 2
    LEFT = 3


class Actor(NamedTuple):
    """Whoever is in a seat."""

    pose: Pose
    status: Status = Status.PLAYING
    steps: int = 0
    score: int = 0  # the mode says of what
    place: int = 1  # ties share a place
    last_step: Stepped | None = None
    floor: int = 1
    held: Belongings = NOTHING
    met: tuple[Met, ...] = ()  # in the last move, even one that was stopped and so not recorded

    @staticmethod
    def at_start(map: Map) -> "Actor":
        return Actor(start_of(map), floor=map.start_floor)

    @property
    def position(self) -> Position:
        return Position(self.pose.cell, self.floor)

    @property
    def done(self) -> bool:
        return self.status in (Status.FINISHED, Status.LEFT)


class Snapshot(NamedTuple):
    ms: int
    seconds_left: int | None  # None with no time limit
    actors: tuple[Actor, ...]  # by seat
    news: tuple[News, ...]  # the latest few, oldest first
    over: bool
    winners: tuple[int, ...]
    edits: tuple[Edit, ...]  # to the map, since the start
    state: Any  # the mode's own, made of named tuples, numbers and strings

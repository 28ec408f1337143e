"""How anyone moves: the rules shared by solo runs, lobbies, bots and replays."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from mazehall.maps.geometry import COMPASS, Cell, Direction, beside
from mazehall.maps.model import Map

# Raise this with any change that makes the same actions end differently.
RULES_VERSION = 1

# The top speed: how long a step and a turn take, in milliseconds.
STEP_MS = 150
TURN_MS = 100


class View(StrEnum):
    """How a map is played, by the name of the command that plays it so."""

    ABOVE = "dungeon"
    FIRST_PERSON = "maze"


class Action(IntEnum):
    """Four steps from above, then four moves in first person. Recordings store the numbers."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3
    FORWARD = 4
    TURN_RIGHT = 5
    BACKWARD = 6
    TURN_LEFT = 7


TURNS = frozenset({Action.TURN_LEFT, Action.TURN_RIGHT})


class Pose(NamedTuple):
    cell: Cell
    facing: Direction


def start_of(map: Map) -> Pose:
    return Pose(map.start, map.facing)


def heading(facing: Direction, action: Action) -> Direction:
    """The way that an action steps or turns."""
    return COMPASS[action if action < 4 else (facing + action) % 4]


def advance(map: Map, pose: Pose, action: Action, roaming: bool = False) -> Pose:
    """Where an action leads. A roaming player may leave a dungeon's rectangle."""
    cell = pose.cell
    way, facing = _COURSES[action][pose.facing]
    if way is None:
        return Pose(cell, facing)
    if not roaming:
        cell = map.onward(cell, way) or cell
    elif not map.is_block(beside(cell, way)):
        cell = beside(cell, way)
    return Pose(cell, facing)


def _course(action: Action, facing: Direction) -> tuple[Direction | None, Direction]:
    """The way that an action steps, if it does, and the facing that it ends with."""
    way = heading(facing, action)
    return (None, way) if action in TURNS else (way, way if action < 4 else facing)


_COURSES = [[_course(action, facing) for facing in COMPASS] for action in Action]

"""Poses, and the actions that every mode has."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from mazehall.maps.geometry import COMPASS, Cell, Direction
from mazehall.maps.model import Map

# Raise this with any change that makes the same actions end differently.
RULES_VERSION = 1

# The top speed: how long a step and a turn take, in milliseconds.
STEP_MS = 150
TURN_MS = 100
TICK_MS = 50  # of a lobby


class View(StrEnum):
    """How a map is played, by the name of the command that plays it so."""

    ABOVE = "dungeon"
    FIRST_PERSON = "maze"


class Action(IntEnum):
    """Four steps from above, four moves in first person, and giving up a seat.

    Recordings store the numbers. A mode's own actions are from `FIRST_OWN_ACTION` to 255.
    """

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3
    FORWARD = 4
    TURN_RIGHT = 5
    BACKWARD = 6
    TURN_LEFT = 7
    LEAVE = 8


FIRST_OWN_ACTION = 32
MOVES = {
    View.ABOVE: frozenset(range(Action.NORTH, Action.FORWARD)),
    View.FIRST_PERSON: frozenset(range(Action.FORWARD, Action.LEAVE)),
}
TURNS = frozenset({Action.TURN_LEFT, Action.TURN_RIGHT})


class Pose(NamedTuple):
    cell: Cell
    facing: Direction


def start_of(map: Map) -> Pose:
    return Pose(map.start, map.facing)


def view_of(map: Map) -> View:
    """How `play` shows a map."""
    return View.ABOVE if map.from_above else View.FIRST_PERSON


def heading(facing: Direction, action: int) -> Direction:
    """The way that a move steps or turns."""
    return COMPASS[action if action < 4 else (facing + action) % 4]

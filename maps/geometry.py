"""Cells, directions and edges. A cell is (x, y), from 1 at the top left; y grows south."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

Cell = tuple[int, int]

# In a dungeon's lines.
BLOCK = "#"
GOAL = ">"
PLAYER = "p"


class Position(NamedTuple):
    """A cell of a floor. Floors count from 1."""

    cell: Cell
    floor: int = 1

    @property
    def numbers(self) -> tuple[int, ...]:
        """As files and reports give it: x and y, and any floor but the first."""
        return self.cell if self.floor == 1 else (*self.cell, self.floor)

    def __str__(self) -> str:
        return ",".join(map(str, self.numbers))


class Direction(IntEnum):
    """A side of a cell, in clockwise order."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @property
    def right(self) -> "Direction":
        return COMPASS[(self + 1) % 4]

    @property
    def back(self) -> "Direction":
        return COMPASS[(self + 2) % 4]

    @property
    def left(self) -> "Direction":
        return COMPASS[(self + 3) % 4]


class Edge(IntEnum):
    """What stands on one side of a cell. Only a wall stops a move; only an open edge is clear."""

    OPEN = 0
    WALL = 1
    DOOR = 2
    HIDDEN = 3


@dataclass(frozen=True, slots=True)
class Extent:
    """A map's rectangle. A cell's index counts from 0, in reading order."""

    width: int
    height: int

    def __contains__(self, cell: Cell) -> bool:
        return 0 < cell[0] <= self.width and 0 < cell[1] <= self.height

    def index(self, cell: Cell) -> int:
        return (cell[1] - 1) * self.width + cell[0] - 1

    def cell(self, index: int) -> Cell:
        return index % self.width + 1, index // self.width + 1


COMPASS = tuple(Direction)
EDGES = tuple(Edge)
OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def beside(cell: Cell, side: Direction) -> Cell:
    dx, dy = OFFSETS[side]
    return cell[0] + dx, cell[1] + dy


def cells_apart(one: Cell, other: Cell) -> int:
    """Across plus down, whatever walls lie between."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def ahead_and_right(east: int, south: int, facing: Direction) -> tuple[int, int]:
    """An offset on the map, as someone who faces this way sees it."""
    dx, dy = OFFSETS[facing]
    return east * dx + south * dy, south * dx - east * dy


def offset_in_words(origin: Cell, cell: Cell) -> str:
    """Such as "3 north and 1 east". Empty for the same cell."""
    east, south = cell[0] - origin[0], cell[1] - origin[1]
    legs = {"north": -south, "south": south, "east": east, "west": -east}
    return " and ".join(f"{cells} {way}" for way, cells in legs.items() if cells > 0)

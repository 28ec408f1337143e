"""Cells, directions and edges. A cell is (x, y), from 1 at the top left; y grows south."""

from enum import IntEnum

Cell = tuple[int, int]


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


COMPASS = tuple(Direction)
EDGES = tuple(Edge)
OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def beside(cell: Cell, side: Direction) -> Cell:
    dx, dy = OFFSETS[side]
    return cell[0] + dx, cell[1] + dy

"""One floor as it would look to one player, wherever they stood. Only perception holds this.

A hidden passage is a wall until it has been used, a goal that the mode hides is none, and things
are as this player has left them.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazehall.games.perception.seen_thing import SeenThing, seen_as
from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, Position
from mazehall.maps.model import Map
from mazehall.maps.step import thing_for
from mazehall.maps.things import NOTHING

MAX_FOUND = 30_000  # cells with a hidden passage that has been used
MAX_NEAR = 500  # things


def _disguised(edges: int, found: int) -> int:
    """A cell's edges, with walls for the hidden passages that have not been used."""
    for side in COMPASS:
        if edges >> 2 * side & 3 == Edge.HIDDEN and not found >> side & 1:
            edges ^= (Edge.HIDDEN ^ Edge.WALL) << 2 * side
    return edges


# By the sides that have been used, a table from a cell's edges to how they look.
_AS_FOUND = [bytes(_disguised(edges, found) for edges in range(256)) for found in range(16)]


class Appearance:
    def __init__(self, map: Map, number: int, goals: bool, pairs: Mapping[str, int]) -> None:
        self.floor = map.floor(number)
        self.goals = goals  # whether they are shown; in tag they mean nothing
        self.held = NOTHING
        self.found: dict[int, int] = {}  # by cell index, a bit for each hidden passage used
        self._map = map
        self._number = number
        self._pairs = pairs

    def edges(self, index: int) -> int:
        """As in `Map.edges`."""
        return _AS_FOUND[self.found.get(index, 0)][self.floor.edges[index]]

    def thing(self, cell: Cell) -> SeenThing | None:
        if cell not in self.floor.things:
            return None
        thing = thing_for(self._map, Position(cell, self._number), self.held)
        return thing and seen_as(thing, self._pairs, self.held)

    def furnished_near(self, cell: Cell) -> list[Cell]:
        """The cells that began with a thing, the nearest first."""
        order = abs(self._furnished - cell).sum(axis=1).argsort(kind="stable")[:MAX_NEAR]
        return list(map(tuple, self._furnished[order].tolist()))

    @cached_property
    def _furnished(self) -> NDArray[np.int32]:
        return np.array(sorted(self.floor.things), np.int32).reshape(-1, 2)

    def find(self, index: int, side: Direction) -> None:
        if len(self.found) < MAX_FOUND:
            self.found[index] = self.found.get(index, 0) | 1 << side

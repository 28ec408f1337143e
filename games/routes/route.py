"""Where a runner went in a round, in a form whose size doesn't grow with the round's length."""

import zlib
from typing import NamedTuple

from mazehall.games.engine.events import Stepped
from mazehall.maps.geometry import Cell, beside
from mazehall.maps.model import Map

VISITED = 1 << 4  # under it, a bit for each side that was crossed


class Route(NamedTuple):
    packed: bytes
    regions: tuple[int, ...]  # the map's ninths, numbered in reading order, as first entered

    def cells(self) -> bytes:
        """A byte for each of the map's cells."""
        return zlib.decompress(self.packed)


def region_of(map: Map, cell: Cell) -> int:
    column, row = (6 * cell[0] - 3) // (2 * map.width), (6 * cell[1] - 3) // (2 * map.height)
    return 3 * row + column


class Tracker:
    """Makes one runner's route from their steps."""

    def __init__(self, map: Map, start: Cell) -> None:
        self._map = map
        self._cells = bytearray(map.width * map.height)
        self._regions: list[int] = []
        self._visit(start, 0)

    def step(self, stepped: Stepped) -> None:
        cell, side = stepped.origin, stepped.side
        for _ in range(stepped.length):
            self._visit(cell, 1 << side)
            self._visit(cell := beside(cell, side), 1 << side.back)

    def route(self) -> Route:
        return Route(zlib.compress(self._cells), tuple(self._regions))

    def _visit(self, cell: Cell, sides: int) -> None:
        if cell in self._map:
            self._cells[self._map.index(cell)] |= VISITED | sides
            if (region := region_of(self._map, cell)) not in self._regions:
                self._regions.append(region)

"""Where a runner went in a round, in a form whose size doesn't grow with the round's length."""

import zlib
from typing import NamedTuple

from mazehall.games.engine.events import Stepped
from mazehall.maps.geometry import Position, beside
from mazehall.maps.model import Map

VISITED = 1 << 4  # under it, a bit for each side that was crossed
REGIONS_A_FLOOR = 9


class Route(NamedTuple):
    packed: bytes
    regions: tuple[int, ...]  # each floor's ninths, numbered in reading order, as first entered

    def cells(self) -> bytes:
        """A byte for each of the map's cells, floor by floor."""
        return zlib.decompress(self.packed)


def region_of(map: Map, position: Position) -> int:
    cell, floor = position
    column, row = (6 * cell[0] - 3) // (2 * map.width), (6 * cell[1] - 3) // (2 * map.height)
    return REGIONS_A_FLOOR * (floor - 1) + 3 * row + column


class Tracker:
    """Makes one runner's route from their steps."""

    def __init__(self, map: Map, start: Position) -> None:
        self._map = map
        self._cells = bytearray(len(map.edges) * len(map.floors))
        self._regions: list[int] = []
        self._visit(start, 0)

    def step(self, stepped: Stepped, end: Position) -> None:
        """A step that jumps ends somewhere else than where it led."""
        cell, side, floor = stepped.origin, stepped.side, stepped.floor
        for _ in range(stepped.length):
            self._visit(Position(cell, floor), 1 << side)
            cell = beside(cell, side)
            self._visit(Position(cell, floor), 1 << side.back)
        self._visit(end, 0)

    def route(self) -> Route:
        return Route(zlib.compress(self._cells), tuple(self._regions))

    def _visit(self, position: Position, sides: int) -> None:
        map, (cell, floor) = self._map, position
        if cell in map:
            self._cells[(floor - 1) * len(map.edges) + map.index(cell)] |= VISITED | sides
            if (region := region_of(map, position)) not in self._regions:
                self._regions.append(region)

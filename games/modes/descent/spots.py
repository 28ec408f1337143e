"""Way-finding on one floor, through keys and levers: for its maker's checks, and for bots."""

from collections.abc import Mapping
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple

from mazehall.games.modes.descent.ground import Terrain
from mazehall.maps.geometry import Cell


class Placement(NamedTuple):
    cell: Cell
    ground: Terrain


class Spots:
    """All that can be reached from a spot. A hole is reached, and leads nowhere."""

    def __init__(self, start: Placement) -> None:
        self.sources: dict[Placement, list[Placement]] = {start: []}  # each is one move before
        queue = [start]
        for spot in queue:
            cell, ground = spot
            for cells, hole, held in ground.ways[cell].values():
                after = Placement(
                    cells[-1], ground if held == ground.held else ground.holding(held)
                )
                if after in self.sources:
                    self.sources[after].append(spot)
                else:
                    self.sources[after] = [spot]
                    if not hole:
                        queue.append(after)

    def steps_to(
        self, goals: Mapping[Cell, int], tolls: Mapping[Cell, int] | None = None
    ) -> dict[Placement, int]:
        """From each spot to the best goal. A goal's number is added, as is each toll on the way."""
        order, tolls = count(), tolls or {}
        heap = [
            (goals[spot.cell], next(order), spot) for spot in self.sources if spot.cell in goals
        ]
        heapify(heap)
        steps: dict[Placement, int] = {}
        while heap:
            left, _, spot = heappop(heap)
            if spot not in steps:
                steps[spot] = left
                left += 1 + tolls.get(spot.cell, 0)
                for source in self.sources[spot]:
                    if source not in steps:
                        heappush(heap, (left, next(order), source))
        return steps

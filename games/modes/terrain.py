"""What the rules need to know about a map: where one can go, and whether there is a way back."""

from collections.abc import Sequence

from mazehall.games.engine.moves import Pose
from mazehall.maps import search
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import COMPASS, Direction
from mazehall.maps.model import Map
from mazehall.maps.routes import Grid
from mazehall.maps.search.graph import components

FAR = 1 << 16  # more steps than any path in a lobby's map


def grid_of(map: Map) -> Grid:
    return Grid(map.width, bytearray(search.links(map, backward=False)))


def steps_to_goal(map: Map) -> list[int]:
    """For each cell, the steps to the nearest goal, or FAR."""
    found = [FAR] * len(map.edges)
    for steps, layer in enumerate(search.layers(map, map.goals(), backward=True)):
        for index in layer:
            found[index] = steps
    return found


class Arena:
    """The largest part of a map, within reach of its start, where each cell leads to every other.

    A step out of it is a step into a trap, or a one-way step towards a goal.
    """

    def __init__(self, map: Map, *, with_exit: bool) -> None:
        self.map = map
        self.grid = grid_of(map)  # narrowed below to the steps that stay inside
        start = map.index(map.start)
        parts = _parts(self.grid, start)
        if with_exit:
            to_goal = steps_to_goal(map)
            parts = [part for part in parts if to_goal[part[0]] < FAR]
        largest = max(parts, key=len)
        self.inside = frozenset(largest)
        reached = self.grid.steps(start, FAR)
        self.cells = [index for index in reached if index in self.inside]  # nearest the start first
        for index in reached.keys() - self.inside:
            for side, stride in enumerate(self.grid.strides):
                if index - stride in self.inside:
                    self.grid.ways[index - stride] &= ~(1 << side)

    def scatter(self, cells: Sequence[int], count: int, clear_of: int, dice: Dice) -> list[int]:
        """Some of these cells, well apart. They repeat only when every one has been taken."""
        gaps = dict.fromkeys(cells, FAR)
        chosen = [clear_of]
        for _ in range(count):
            for index, steps in self.grid.steps(chosen[-1], max(gaps.values())).items():
                if steps < gaps.get(index, 0):
                    gaps[index] = steps
            widest = max(gaps.values())
            chosen.append(dice.pick([index for index in cells if 4 * gaps[index] >= 3 * widest]))
        return chosen[1:]

    def pose(self, index: int) -> Pose:
        """Standing in a cell, facing a way out of it."""
        cell = self.map.cell(index)
        ways: list[Direction] = [side for side in COMPASS if self.grid.ways[index] >> side & 1]
        return Pose(cell, min(ways, key=lambda side: self.map.edge(cell, side)))


def _parts(grid: Grid, start: int) -> list[list[int]]:
    """The strongly connected components within reach.

    Their order decides between arenas of one size, so recordings depend on it.
    """
    parts: dict[int, list[int]] = {}
    for index, part in components([start], lambda index: grid.onward(index)[::-1]).items():
        parts.setdefault(part, []).append(index)
    return [parts[part] for part in sorted(parts, reverse=True)]

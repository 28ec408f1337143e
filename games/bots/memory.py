"""The routes that a bot plans through what its `Sight` remembers.

Every search stops after a bounded number of cells.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazehall.games.perception.sight import Sight
from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, beside
from mazehall.maps.routes import Grid, Trail, route

MAX_SEARCHED = 2000
HORIZON = 8  # how many steps ahead a flight is planned
NEVER, ALWAYS = -1, 1 << 30  # times before and after any round

_UPRIGHT_FIRST = (Direction.NORTH, Direction.SOUTH, Direction.EAST, Direction.WEST)


class Aim(NamedTuple):
    """Somewhere to go. A route is kept for as long as the purpose stays the same."""

    purpose: object
    spot: Cell
    pull: float = 2  # how many steps it is worth to end one cell nearer the spot
    since: int = NEVER  # cells that haven't been in sight since this time are worth another look
    exact: bool = False  # whether the spot is known, or only a guess


class Memory:
    def __init__(self, sight: Sight) -> None:
        self._sight, self._extent = sight, sight.extent
        self._grid = Grid(self._extent.width, bytearray(self._extent.width * self._extent.height))
        self._known: set[int] = set()  # the cells that the grid has taken in
        self._changes = 0  # of the sight's memory, when the grid last caught up
        self._tried: set[tuple[int, int]] = set()  # walls that it has walked into
        self._seen_at: dict[int, int] = {}
        self.here = 0
        self.facing = Direction.NORTH
        self.in_sight: set[Cell] = set()
        self.goals: set[Cell] = set()

    def look(self, ms: int) -> None:
        sight, extent = self._sight, self._extent
        self.here, self.facing = extent.index(sight.pose.cell), sight.pose.facing
        self.in_sight = set(sight.cells_in_view())
        self.goals.update(sight.goals_in_view())
        for cell in self.in_sight:
            self._seen_at[extent.index(cell)] = ms
        changed = sight.known.explored.changed_since(self._changes)
        self._changes = sight.known.explored.changes
        for index in (
            filter(sight.known.memory, range(len(self._grid.ways))) if changed is None else changed
        ):
            self._take_in(index)

    def is_open(self, onto: int) -> bool:
        """Whether a step from here onto a cell is believed to succeed."""
        return onto in self._grid.onward(self.here)

    def is_untried(self, onto: int) -> bool:
        return onto - self.here in self._grid.strides and (self.here, onto) not in self._tried

    def note_try(self, onto: int) -> None:
        self._tried.add((self.here, onto))

    def side_towards(self, onto: int) -> Direction:
        # In a map one cell wide, north has the stride of west and south that of east.
        offset = onto - self.here
        return next(s for s in _UPRIGHT_FIRST if self._grid.strides[s] == offset)

    def is_wanted(self, index: int, aim: Aim) -> bool:
        if index not in self._known or self._seen_at.get(index, NEVER) < aim.since:
            return True
        return aim.exact and index == self._extent.index(aim.spot)

    def search(self, aim: Aim, shunned: Sequence[int]) -> list[int]:
        """The way to the cell that serves an aim best."""
        best, least = None, float("inf")
        trail = dict.fromkeys(shunned, NEVER)
        for steps, layer in enumerate(self._spread(trail)):
            if steps >= least:
                break
            for index in layer if steps else ():
                if self.is_wanted(index, aim):
                    cost = steps + aim.pull * self._gap(index, aim.spot)
                    if cost < least:
                        best, least = index, cost
        return [] if best is None else route(trail, best)

    def probe(self, aim: Aim) -> list[int]:
        """The way into an untried wall, when only a hidden passage could lead anywhere new."""
        if self._sight.is_dungeon:
            return []  # a dungeon's blocks are plainly solid
        trail: Trail = {}
        layers = list(self._spread(trail))
        if len(trail) > MAX_SEARCHED or trail.keys() - self._known:
            return []
        walls = [
            (steps + aim.pull * self._gap(beyond, aim.spot), index, beyond)
            for steps, layer in enumerate(layers)
            for index in layer
            for side, stride in zip(COMPASS, self._grid.strides, strict=True)
            if (beyond := index + stride) not in trail
            and (index, beyond) not in self._tried
            and beside(self._extent.cell(index), side) in self._extent
        ]
        if not walls:
            return []
        _, index, beyond = min(walls)
        return [beyond, *route(trail, index)]

    def around(self, cell: Cell, steps: int) -> dict[int, int]:
        """The steps from a cell to those about it, counted from the nearest that is known."""
        known = self._grid.steps(self.here, HORIZON)
        origin = min(known, key=lambda index: (self._gap(index, cell), -known[index]))
        gap = self._gap(origin, cell)
        return {index: gap + more for index, more in self._grid.steps(origin, steps - gap).items()}

    def flee(self, threat: Cell, safe: bool) -> list[int]:
        """The way to the cell farthest from a threat. Only a safe bot will run past it."""
        theirs = self.around(threat, 2 * HORIZON)
        bold = safe or theirs.get(self.here) == 0
        mine = {} if bold else self._grid.steps(self.here, HORIZON)
        trail = {index: NEVER for index in mine if theirs.get(index, 2 * HORIZON) <= mine[index]}
        ahead = self.here + self._grid.strides[self.facing]
        best, most = self.here, float(theirs.get(self.here, 2 * HORIZON))
        for _, layer in zip(range(HORIZON + 1), self._grid.spread(self.here, trail), strict=False):
            for index in layer:
                # A cell that it has not seen may lead on, and turning takes time.
                merit = theirs.get(index, 2 * HORIZON) + 2.0 * (index not in self._known)
                if merit + 0.5 > most:
                    merit += 0.5 * (ahead in route(trail, index)[-1:])
                    if merit > most:
                        best, most = index, merit
        return route(trail, best)

    def _spread(self, trail: Trail) -> Iterator[list[int]]:
        for layer in self._grid.spread(self.here, trail):
            yield layer
            if len(trail) > MAX_SEARCHED:
                break

    def _gap(self, index: int, cell: Cell) -> int:
        y, x = divmod(index, self._extent.width)
        return abs(x + 1 - cell[0]) + abs(y + 1 - cell[1])

    def _take_in(self, index: int) -> None:
        """Take in what the sight remembers. A side that hasn't been seen is taken to be open."""
        sight, ways, cell = self._sight, self._grid.ways, self._extent.cell(index)
        self._known.add(index)
        for side in COMPASS:
            edge, neighbour = sight.known.edge(cell, side), beside(cell, side)
            if edge is Edge.WALL:
                ways[index] &= ~(1 << side)
            elif neighbour in self._extent:
                ways[index] |= 1 << side
                if edge is not None and sight.known.edge(neighbour, side.back) is None:
                    ways[index + self._grid.strides[side]] |= 1 << side.back

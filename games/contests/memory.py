"""A bot's memory of a map, and the routes that it plans there.

It knows the map's size. All else comes from a `Survey` and from `sight`, so no route depends on
anything that the bot has not seen. Every search stops after a bounded number of cells.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazehall.games.contests.grid import Grid, Trail, route
from mazehall.games.moves import Pose, View
from mazehall.games.sight import sees, visible
from mazehall.games.survey import Survey
from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, beside
from mazehall.maps.model import Map

MAX_SEARCHED = 2000
HORIZON = 8  # how many steps ahead a flight is planned
NEVER, ALWAYS = -1, 1 << 30  # ticks before and after any round

_UPRIGHT_FIRST = (Direction.NORTH, Direction.SOUTH, Direction.EAST, Direction.WEST)


class Aim(NamedTuple):
    """Somewhere to go. A route is kept for as long as the errand stays the same."""

    errand: object
    spot: Cell
    pull: float = 2  # how many steps it is worth to end one cell nearer the spot
    since: int = NEVER  # cells that haven't been in sight since this tick are worth another look
    exact: bool = False  # whether the spot is known, or only a guess


class Memory:
    def __init__(self, map: Map, view: View) -> None:
        self._map, self._view = map, view
        self._survey = Survey(map, view)
        self._grid = Grid(map.width, bytearray(len(map.edges)))
        self._charted: dict[int, int] = {}  # the sides of each cell that the grid has taken in
        self._tried: set[tuple[int, int]] = set()  # walls that it has walked into
        self._seen_at: dict[int, int] = {}
        self.here = 0
        self.facing = Direction.NORTH
        self.in_sight: list[Cell] = []  # in no order
        self.goals: set[Cell] = set()

    def look(self, pose: Pose, tick: int) -> None:
        map, survey = self._map, self._survey
        self.here, self.facing = map.index(pose.cell), pose.facing
        changes = survey.changes
        survey.visit(pose)
        around = visible(map, pose.cell)
        if self._view is View.ABOVE:
            self.in_sight = list(around)
        else:
            self.in_sight = [cell for cell in around if sees(map, pose, self._view, cell)]
        for cell in self.in_sight:
            index = map.index(cell)
            self._seen_at[index] = tick
            if map.goal_mask[index]:
                self.goals.add(cell)
        if survey.changes != changes:
            for cell in (*around, *[map.cell(index) for index in survey.recent]):
                self._chart(cell)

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
        if index not in self._charted or self._seen_at.get(index, NEVER) < aim.since:
            return True
        return aim.exact and index == self._map.index(aim.spot)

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
        if self._map.rows:
            return []  # a dungeon's blocks are plainly solid
        trail: Trail = {}
        layers = list(self._spread(trail))
        if len(trail) > MAX_SEARCHED or trail.keys() - self._charted.keys():
            return []
        walls = [
            (steps + aim.pull * self._gap(beyond, aim.spot), index, beyond)
            for steps, layer in enumerate(layers)
            for index in layer
            for side, stride in zip(COMPASS, self._grid.strides, strict=True)
            if (beyond := index + stride) not in trail
            and (index, beyond) not in self._tried
            and beside(self._map.cell(index), side) in self._map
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
        best, most = self.here, theirs.get(self.here, 2 * HORIZON) + 0.0
        for _, layer in zip(range(HORIZON + 1), self._grid.spread(self.here, trail), strict=False):
            for index in layer:
                # An uncharted cell may lead on, and turning takes time.
                merit = theirs.get(index, 2 * HORIZON) + 2.0 * (index not in self._charted)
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
        y, x = divmod(index, self._map.width)
        return abs(x + 1 - cell[0]) + abs(y + 1 - cell[1])

    def _chart(self, cell: Cell) -> None:
        """Take in what the survey has. A side that hasn't been seen is taken to be open."""
        survey, ways, index = self._survey, self._grid.ways, self._map.index(cell)
        sides = survey.sides[index] | survey.found[index] << 4
        if sides == self._charted.get(index, 0):
            return
        self._charted[index] = sides
        for side in COMPASS:
            edge, neighbour = survey.known(cell, side), beside(cell, side)
            if edge is Edge.WALL:
                ways[index] &= ~(1 << side)
            elif neighbour in self._map:
                ways[index] |= 1 << side
                if edge is not None and survey.known(neighbour, side.back) is None:
                    ways[index + self._grid.strides[side]] |= 1 << side.back

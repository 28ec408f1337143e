"""One search of all the states of a map, forward from the start and backward from the goals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.geometry import COMPASS, Direction
from mazehall.maps.model import Map
from mazehall.maps.search import gems
from mazehall.maps.search.graph import UNREACHED, Graph, Numbers
from mazehall.maps.search.states import States, moves
from mazehall.maps.search.trap import Trap
from mazehall.maps.things import ThingKind


@dataclass(frozen=True, eq=False)
class Solution:
    """It can be pickled."""

    route: list[Direction] | None  # a shortest one
    trap: Trap | None  # the nearest, if the map can be finished
    all_gems: bool | None  # whether one finished run can take them; None if too hard to tell
    reached: NDArray[np.bool_]  # where a run can stand, by floor, row and column, each from 0
    trapped: NDArray[np.bool_]  # and where it can be in a trap

    @property
    def par(self) -> int | None:
        return None if self.route is None else len(self.route)


def solve(map: Map) -> Solution:
    """Its cost follows the cells, doubled for each colour of key and each colour of lever."""
    states = States.of(map)
    table, start = moves(map, states), states.number(map.start_position)
    forward, backward = Graph.forward(table), Graph.backward(table)
    steps = forward.steps_from([start])
    left = backward.steps_from(states.at_goals(map))
    reached = (steps != UNREACHED).reshape(-1, states.spots)
    live = reached & (left != UNREACHED).reshape(reached.shape)

    route = trap = None
    if left[start] != UNREACHED:
        route = _sides(table, forward.descent(start, left))
        if len(trapped := np.flatnonzero(reached & ~live)):
            nearest = int(trapped[steps[trapped].argmin()])
            way_in = _sides(table, backward.descent(nearest, steps)[::-1])
            cells = int((reached & ~live).any(axis=0).sum())
            trap = Trap(states.position(nearest), way_in, cells)
    del backward  # it is the largest part, and the gems may need the room
    spots = [states.number(at) for at, thing in map.all_things() if thing.kind is ThingKind.GEM]
    all_gems = gems.can_take_all(table, live, start, spots)
    stood_on = reached.any(axis=0).reshape(-1, map.height, map.width)
    stuck = (reached & ~live).any(axis=0).reshape(stood_on.shape) & (trap is not None)
    return Solution(route, trap, all_gems, stood_on, stuck)


def _sides(table: Numbers, path: list[int]) -> list[Direction]:
    """The moves that lead along these states."""
    sides = (table[path[:-1]] == np.array(path[1:])[:, None]).argmax(axis=1)
    return [COMPASS[side] for side in sides.tolist()]

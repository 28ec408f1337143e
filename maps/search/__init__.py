"""Par, routes and traps, under the step rule. A route is a list of the ways to step.

`solve` answers everything about a map of up to `MAX_CELLS` cells, which may take seconds. The
other functions take any map, and use the faster search of `plain` where they can. `distances`,
`layers`, `links` and `destination` know only the walls of one floor.
"""

from collections.abc import Iterable

from mazehall.maps.geometry import Direction
from mazehall.maps.model import Map
from mazehall.maps.search import plain
from mazehall.maps.search.plain import destination, distances, layers, links
from mazehall.maps.search.solution import Solution, solve
from mazehall.maps.search.trap import Trap

__all__ = [
    "Solution",
    "Trap",
    "destination",
    "distances",
    "layers",
    "letters",
    "links",
    "par",
    "route",
    "solve",
    "trap",
]


def par(map: Map) -> int | None:
    """The fewest steps from the start to a goal, if one can be reached."""
    return plain.par(map) if map.plain else solve(map).par


def route(map: Map) -> list[Direction] | None:
    """A shortest one from the start to a goal."""
    return plain.route(map, map.goal_mask) if map.plain else solve(map).route


def trap(map: Map) -> Trap | None:
    """The nearest, in a map that can be finished."""
    return plain.trap(map) if map.plain else solve(map).trap


def letters(route: Iterable[Direction]) -> str:
    """The keys that walk a route from above."""
    return "".join("urdl"[side] for side in route)

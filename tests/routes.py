"""The keys that solve a map."""

from mazehall.games.engine.moves import View
from mazehall.maps import search
from mazehall.maps.geometry import COMPASS, beside
from mazehall.maps.step import step


def solution(map, view=View.FIRST_PERSON):
    route = list(_plain_route(map)) if map.plain else search.route(map)
    if view is View.ABOVE:
        return search.letters(route)
    turns = zip([map.facing, *route], route, strict=False)
    return "".join(("", "r", "rr", "l")[(side - facing) % 4] + "f" for facing, side in turns)


def _plain_route(map):
    """Of the shortest, the one that the released hall's runs took."""
    remaining, cell = search.distances(map, map.goals(), backward=True), map.start
    while remaining[cell]:
        side = next(
            side
            for side in COMPASS
            if step(map, cell, side) and remaining.get(beside(cell, side)) == remaining[cell] - 1
        )
        cell = beside(cell, side)
        yield side

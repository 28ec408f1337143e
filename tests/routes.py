"""The keys that solve a map."""

from mazehall.games.moves import View
from mazehall.maps import paths
from mazehall.maps.geometry import COMPASS, beside


def solution(map, view=View.FIRST_PERSON):
    remaining = paths.distances(map, map.goals(), backward=True)
    cell, facing, keys = map.start, map.facing, ""
    while remaining[cell]:
        side = next(
            side
            for side in COMPASS
            if map.leads(cell, side) and remaining.get(beside(cell, side)) == remaining[cell] - 1
        )
        if view is View.ABOVE:
            keys += "urdl"[side]
        else:
            keys += ("", "r", "rr", "l")[(side - facing) % 4] + "f"
        cell, facing = beside(cell, side), side
    return keys

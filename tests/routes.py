"""The keys that solve a map."""

from mazehall.games.engine.moves import View
from mazehall.maps import search
from mazehall.maps.geometry import COMPASS, beside
from mazehall.maps.step import step


def solution(map, view=View.FIRST_PERSON):
    remaining = search.distances(map, map.goals(), backward=True)
    cell, facing, keys = map.start, map.facing, ""
    while remaining[cell]:
        side = next(
            side
            for side in COMPASS
            if step(map, cell, side) and remaining.get(beside(cell, side)) == remaining[cell] - 1
        )
        if view is View.ABOVE:
            keys += "urdl"[side]
        else:
            keys += ("", "r", "rr", "l")[(side - facing) % 4] + "f"
        cell, facing = beside(cell, side), side
    return keys

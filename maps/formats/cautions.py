"""Words for what a search found, in a map that is accepted all the same."""

import numpy as np

from mazehall.maps import search
from mazehall.maps.build import Mask
from mazehall.maps.formats.draft import named
from mazehall.maps.model import Map
from mazehall.maps.things import ThingKind

MAX_WAY_IN = 20_000  # steps that are spelled out


def of_trap(trap: search.Trap | None) -> tuple[str, ...]:
    if trap is None:
        return ()
    way = search.letters(trap.way_in[:MAX_WAY_IN])
    if (more := len(trap.way_in) - len(way)) > 0:
        way += f" and {more:,} more steps"
    count = f"cells with no way to a goal, {trap.cells:,} in all"
    return (f"a trap at {named(*trap.position)}: {count}; a shortest way in is {way}",)


def of_gems(map: Map, solution: search.Solution) -> tuple[str, ...]:
    if solution.all_gems is not False:
        return ()
    count = map.count(ThingKind.GEM)
    return (f"no one finished run can take {f'all {count:,} gems' if count > 1 else 'the gem'}",)


def unknown_of_gems(solution: search.Solution) -> tuple[str, ...]:
    if solution.all_gems is not None:
        return ()
    return ("there are too many ways through this map to tell if one run can take all its gems",)


def of_padding(walked: Mask) -> tuple[str, ...]:
    """From the padding that a run can stand on, by floor, row and column."""
    return tuple(
        f"a player can walk onto the padding at {named((x + 1, y + 1), floor)}, as floor {floor} "
        "is drawn smaller than the map"
        for floor, cells in enumerate(walked, 1)
        for y, x in np.argwhere(cells)[:1].tolist()
    )

"""The rules that choose a start and goals for an imported file that doesn't mark them.

Each takes the start, if there is one. With no goals, the farthest cell is taken afterwards.
"""

from itertools import accumulate

import numpy as np

from mazehall.maps import search
from mazehall.maps.build import Mask
from mazehall.maps.formats import areas
from mazehall.maps.formats.draft import DefaultEnds, cell_at
from mazehall.maps.geometry import Cell, beside, cells_apart
from mazehall.maps.model import Map, MapError

_MAX_EXIT = 4  # cells of a gap that is a way out, and not an open side
_MAX_OUTSIDE = 4  # cells of a route, which lets it begin and end in a missing corner


def for_grid(floor: Mask, start: Cell | None) -> DefaultEnds:
    """By the gaps in the border, or else by the largest area."""
    return by_gaps(areas.gaps(floor), start) or by_largest_area(floor, start)


def for_inferred_walls(floor: Mask, start: Cell | None) -> DefaultEnds:
    """The same, where the walls were worked out: a maze that makes no sense was misread."""
    if choice := by_gaps(areas.gaps(floor), start):
        return choice._replace(firm=start is None)
    if (
        not start
        and floor.any()
        and np.bincount(areas.labels(floor)).max() < floor[1:, 1:].size / 5
    ):
        raise MapError("expected marks, two gaps in the border or a large open area, found none")
    return by_largest_area(floor, start)


def by_gaps(gaps: list[list[Cell]], start: Cell | None) -> DefaultEnds | None:
    """In by one gap and out by the other. Gaps and their cells are in reading order."""
    if start:
        exits = [gap for gap in gaps if not is_near(gap, [start], 1)]
        note = "no goal is marked, so the goal is the gap in the border"
        is_clear = len(exits) == 1 and len(exits[0]) <= _MAX_EXIT
        return DefaultEnds(start, exits[0], note) if is_clear else None
    if len(gaps) > 2:
        raise MapError(f"expected marks or two gaps in the border, found {len(gaps):,} gaps")
    note = "no marks, so the start is the first gap in the border and the goal is the other"
    return DefaultEnds(gaps[0][0], gaps[1], note) if len(gaps) == 2 else None


def for_micromouse(width: int, height: int, start: Cell | None) -> DefaultEnds:
    if start:
        return DefaultEnds(start, [], "")
    columns, rows = ({(side + 1) // 2, side // 2 + 1} for side in (width, height))
    start = (1, height)
    goals = [(x, y) for y in rows for x in columns if (x, y) != start]
    note = "no marks, so the micromouse default: from the bottom-left cell to the centre"
    return DefaultEnds(start, goals, note)


def by_largest_area(floor: Mask, start: Cell | None) -> DefaultEnds:
    if start:
        return DefaultEnds(start, [], "")
    if not floor.any():
        raise MapError("expected some floor, found only walls")
    labels = areas.labels(floor)
    first = np.argmax(labels == np.bincount(labels).argmax())
    start = cell_at(int(np.flatnonzero(floor)[first]), floor.shape[1])
    return DefaultEnds(
        start, [], "no marks, so the start is the first cell of the largest open area"
    )


def runs_outside(map: Map, walls: Mask) -> bool:
    """Whether the shortest route of a grid goes around its walls, and not between them."""
    outside = areas.outside(walls).ravel()
    if not outside.any():
        return False
    route = [
        map.index(cell) for cell in accumulate(search.route(map) or (), beside, initial=map.start)
    ]
    return int(outside[route].sum()) > min(_MAX_OUTSIDE, len(route) // 2)


def is_near(cells: list[Cell], others: list[Cell], steps: int) -> bool:
    return any(cells_apart(cell, other) <= steps for cell in cells for other in others)

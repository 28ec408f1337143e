"""The rules that choose a start and goals for an imported file that marks neither."""

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.build import Mask
from mazehall.maps.formats.draft import Choice, cell_at, first_cells, named
from mazehall.maps.geometry import Cell
from mazehall.maps.model import MapError


def for_grid(floor: Mask) -> Choice:
    """By the gaps in the border, or else by the largest area."""
    border = floor.copy()
    border[1:-1, 1:-1] = False
    gaps: dict[int, list[Cell]] = {}
    for cell, area in zip(first_cells(border, border.size), _areas(border).tolist(), strict=True):
        gaps.setdefault(area, []).append(cell)
    return by_gaps(list(gaps.values())) or by_largest_area(floor)


def by_gaps(gaps: list[list[Cell]]) -> Choice | None:
    """In by the first gap and out by any other. Gaps and their cells are in reading order."""
    if len(gaps) < 2:
        return None
    start = gaps[0][0]
    note = "no marks, so the start is the first gap in the border and the other gaps are goals"
    crowded = f"the border has {len(gaps):,} gaps; the one at {named(start)} is taken as the way in"
    goals = [cell for gap in gaps[1:] for cell in gap]
    return Choice(start, goals, note, (crowded,) if len(gaps) > 2 else ())


def for_micromouse(width: int, height: int) -> Choice:
    columns, rows = ({(side + 1) // 2, side // 2 + 1} for side in (width, height))
    start = (1, height)
    goals = [(x, y) for y in rows for x in columns if (x, y) != start]
    note = "no marks, so the micromouse default: from the bottom-left cell to the centre"
    return Choice(start, goals, note)


def by_largest_area(floor: Mask) -> Choice:
    if not floor.any():
        raise MapError("expected some floor, found only walls")
    areas = _areas(floor)
    first = np.argmax(areas == np.bincount(areas).argmax())
    start = cell_at(int(np.flatnonzero(floor)[first]), floor.shape[1])
    return Choice(start, [], "no marks, so the start is the first cell of the largest open area")


def _areas(floor: Mask) -> NDArray[np.int32]:
    """A number for each floor cell, in reading order, that it shares with its connected area.

    This is union-find over the rows' runs of floor, with all of a round's unions done at once.
    An earlier area has a smaller number.
    """
    begins = floor.copy()
    begins[:, 1:] &= ~floor[:, :-1]
    runs = np.cumsum(begins, dtype=np.int32).reshape(floor.shape)
    touching = floor[:-1] & floor[1:] & (begins[:-1] | begins[1:])
    above, below = runs[:-1][touching], runs[1:][touching]
    roots = np.arange(runs[-1, -1] + 1, dtype=np.int32)
    while len(above):
        np.minimum.at(roots, np.maximum(above, below), np.minimum(above, below))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        apart = roots[above] != roots[below]
        above, below = roots[above[apart]], roots[below[apart]]
    return roots[runs[floor]]

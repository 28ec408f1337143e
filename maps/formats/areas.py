"""The shape of a grid: its connected areas, the gaps in its border, and what lies outside it."""

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.build import Mask
from mazehall.maps.formats.draft import first_cells
from mazehall.maps.geometry import Cell

Box = tuple[slice, slice]  # rows and columns


def bounds(mask: Mask) -> Box:
    """The smallest box around a mask's cells, of which it must have one."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def groups(mask: Mask) -> list[list[Cell]]:
    """The connected areas of a mask with few cells, all in reading order."""
    found: dict[int, list[Cell]] = {}
    for cell, area in zip(first_cells(mask, mask.size), labels(mask).tolist(), strict=True):
        found.setdefault(area, []).append(cell)
    return list(found.values())


def gaps(floor: Mask) -> list[list[Cell]]:
    border = floor.copy()
    border[1:-1, 1:-1] = False
    return groups(border)


def outside(walls: Mask) -> Mask:
    """The cells that lie between walls neither in their row nor in their column."""

    def between(axis: int) -> Mask:
        before: Mask = np.logical_or.accumulate(walls, axis)
        after: Mask = np.flip(np.logical_or.accumulate(np.flip(walls, axis), axis), axis)
        return before & after

    return ~(between(0) | between(1))


def labels(floor: Mask) -> NDArray[np.int32]:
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

"""Finds the cells in a picture's pixels, whatever the widths of its walls and passages.

The picture is cut into bands along both axes, and a cell is where two bands cross. Every cell must
be plainly wall or plainly floor.
"""

import math
from typing import NamedTuple

import numpy as np

from mazehall.maps.build import Mask
from mazehall.maps.formats import areas, bands, figure
from mazehall.maps.formats.bands import Cuts, Widths
from mazehall.maps.formats.pixels import DARK, Levels

_FINE = 3  # pixels; passages no wider than this leave no room for blur
_MAX_FLOOR, _MIN_WALL = 0.4, 0.9  # the dark share of a cell
_MIN_EXPLAINED = 0.8  # the share of the dark pixels that lie in walls


class Lattice(NamedTuple):
    walls: Mask
    marks: Mask
    fits: bool = True  # if not, each pixel was taken for a cell for want of anything better


def find(levels: Levels, marks: Mask) -> Lattice:
    """The cells of a picture that has a dark pixel."""
    rows, columns = figure.unruled(levels < DARK)
    if not (rows.all() and columns.all()):
        levels, marks = levels[rows][:, columns], marks[rows][:, columns]
    walls = figure.with_faint_lines(levels)
    widths = bands.measure(walls)
    if widths.passage > _FINE:
        box = figure.unframed(walls, figure.maze_bounds(walls, widths))
        return _coarse(walls[box], marks[box], levels[box])
    dark = levels < DARK
    box = figure.unframed(dark, areas.bounds(dark))
    return _fine(dark[box], marks[box], levels[box])


def _fine(walls: Mask, marks: Mask, levels: Levels) -> Lattice:
    """A pixel is a cell, unless the picture has plainly been enlarged."""
    widths = bands.measure(walls)
    rows, columns = bands.at_changes(walls), bands.at_changes(walls.T)
    if blocks := _blocks(walls, marks, rows, columns):
        return blocks
    merged = _merged(walls, marks, rows, columns)
    sizes = np.append(np.diff(rows), np.diff(columns))
    has_rooms = sizes[sizes > 2].sum() > sizes.sum() / 4 and _has_door(walls)
    is_enlarged = widths.passage > 1 and min(merged.walls.shape) > 4 and not has_rooms
    is_regular = _repeats(rows, widths) and _repeats(columns, widths)
    if is_enlarged and (is_regular or _is_one_wide(merged.walls)):
        return _regular(walls, marks, rows, columns, widths) or merged
    is_sharp = _is_sharp(levels)
    if _has_thick_border(walls):
        even = _regular(walls, marks, rows, columns, widths) if widths.wall > 2 else None
        return even or (merged if is_sharp else Lattice(walls, marks, fits=False))
    is_blurred = (abs(levels.astype(np.int16) - DARK) < 32).mean() > 0.01
    return Lattice(walls, marks, is_sharp or (widths.passage == 1 and not is_blurred))


def _coarse(walls: Mask, marks: Mask, levels: Levels) -> Lattice:
    """The first way to cut the picture that fits it, from the strictest."""
    widths = bands.measure(walls)
    is_exact = widths.wall == 1 and _is_sharp(levels) and np.array_equal(walls, levels < DARK)
    if is_exact and _has_door(walls):
        return Lattice(walls, marks)  # rooms and doors, at a pixel for each cell
    rows, columns = bands.at_changes(walls), bands.at_changes(walls.T)
    if blocks := _blocks(walls, marks, rows, columns):
        return blocks
    merged = _merged(walls, marks, rows, columns)
    if _is_one_wide(merged.walls) or _are_tidy(rows, columns, widths):
        return _regular(walls, marks, rows, columns, widths) or merged
    square = Widths(min(widths), min(widths))
    rows, columns = bands.at_long_edges(walls, square), bands.at_long_edges(walls.T, square)
    if blocks := _blocks(walls, marks, rows, columns, min(widths)):
        return blocks
    rows, columns = bands.at_long_edges(walls, widths), bands.at_long_edges(walls.T, widths)
    if even := _regular(walls, marks, rows, columns, widths):
        return even
    # A band as wide as two passages may hide a line of short walls.
    widest = max(np.diff(rows).max(), np.diff(columns).max())
    is_tidy = _are_tidy(rows, columns, widths) and widest < 2 * max(widths)
    uneven = _sampled(walls, marks, rows, columns, widths) if is_tidy else None
    return uneven if uneven and uneven.walls[::2, ::2].all() else Lattice(walls, marks, fits=False)


def _blocks(walls: Mask, marks: Mask, rows: Cuts, columns: Cuts, side: int = 0) -> Lattice | None:
    """A picture made of equal squares, where some wall and some way are one square wide."""
    side = side or int(min(np.diff(rows).min(), np.diff(columns).min()))
    if side < 2:
        return None
    down, across = bands.in_blocks(rows, side), bands.in_blocks(columns, side)
    if not (down and across and (cells := _sampled(walls, marks, down, across, Widths(1, 1)))):
        return None
    return cells if _has_single(cells.walls) and _has_single(~cells.walls) else None


def _regular(walls: Mask, marks: Mask, rows: Cuts, columns: Cuts, widths: Widths) -> Lattice | None:
    even_rows, even_columns = bands.evenly(rows, widths), bands.evenly(columns, widths)
    if even_rows is None or even_columns is None:
        return None
    return _sampled(walls, marks, even_rows, even_columns, widths)


def _sampled(walls: Mask, marks: Mask, rows: Cuts, columns: Cuts, widths: Widths) -> Lattice | None:
    dark, coloured = (
        bands.cover(bands.cover(mask, rows, widths).T, columns, widths).T for mask in (walls, marks)
    )
    cells = dark > _MAX_FLOOR
    areas = np.outer(np.diff(rows), np.diff(columns))
    covered = np.count_nonzero(walls[rows[0] : rows[-1], columns[0] : columns[-1]])
    explained = (covered - (dark * areas)[~cells].sum()) / np.count_nonzero(walls)
    if (cells & (dark < _MIN_WALL)).any() or explained < _MIN_EXPLAINED:
        return None
    # A thin wall may stop just short of its post.
    around = np.pad(cells, 1)
    beside = around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
    posts = beside & bands.narrow(rows, widths)[:, None] & bands.narrow(columns, widths)
    cells[::2, ::2] |= posts[::2, ::2]
    return Lattice(cells, (coloured > 0) & ~cells)


def _merged(walls: Mask, marks: Mask, rows: Cuts, columns: Cuts) -> Lattice:
    """A cell for each crossing of bands that are alike throughout, unless rooms would shrink."""
    cells = walls[rows[:-1]][:, columns[:-1]]
    side = math.gcd(*rows, *columns)
    if not _is_one_wide(cells) and _has_single(~walls[::side, ::side]):  # rooms in solid rock
        rows, columns = (list(range(0, end + 1, side)) for end in walls.shape)
        cells = walls[::side, ::side]
    if not marks.any():
        return Lattice(cells, np.zeros_like(cells))
    marked = np.logical_or.reduceat(np.logical_or.reduceat(marks, rows[:-1]), columns[:-1], axis=1)
    return Lattice(cells, marked & ~cells)


def _are_tidy(rows: Cuts, columns: Cuts, widths: Widths) -> bool:
    return bands.is_tidy(rows, widths) and bands.is_tidy(columns, widths)


def _repeats(cuts: Cuts, widths: Widths) -> bool:
    """Whether every cut is a face of a wall, to the pixel."""
    return {cut % sum(widths) for cut in cuts} == {0, widths.wall}


def _is_one_wide(walls: Mask) -> bool:
    """Whether no four floor cells make a square."""
    return bool((walls[1:, 1:] | walls[1:, :-1] | walls[:-1, 1:] | walls[:-1, :-1]).all())


def _has_single(mask: Mask) -> bool:
    """Whether the mask is anywhere just one cell wide."""
    return any((~it[:-2] & it[1:-1] & ~it[2:]).any() for it in (mask, mask.T))


def _has_door(walls: Mask) -> bool:
    """Whether the border or a straight wall has a way through it that is one pixel wide."""
    if any(_has_single(~side[None]) for side in (walls[0], walls[-1], walls.T[0], walls.T[-1])):
        return True
    for lines in (np.pad(walls, 1), np.pad(walls.T, 1)):
        way = ~(lines[:-2] | lines[1:-1] | lines[2:])
        jamb = lines[1:-1, :-1] & lines[1:-1, 1:]
        if (jamb[:, :-3] & way[:, 2:-2] & jamb[:, 3:]).any():
            return True
    return False


def _has_thick_border(walls: Mask) -> bool:
    return len(walls) > 1 and np.array_equal(walls[0], walls[1])


def _is_sharp(levels: Levels) -> bool:
    """Whether it has a few flat tones, and so hasn't been smoothed or compressed."""
    return len(np.unique(levels[:: len(levels) // 256 + 1])) <= 8

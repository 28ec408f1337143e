"""Tells a picture's maze from what else is drawn: captions, arrows and ruled lines."""

import numpy as np

from mazehall.maps.build import Mask
from mazehall.maps.formats.areas import Box, bounds
from mazehall.maps.formats.bands import Widths, clusters, has_run, measure, runs
from mazehall.maps.formats.pixels import DARK, Levels

_MIN_RULES = 5  # lines along each axis, to be a ruled grid
_MIN_WALLS = 5  # a maze's side, in widths of its walls; less is rooms in solid rock
_MIN_OPEN = 0.4  # the share of a line of passages that is floor


def maze_bounds(walls: Mask, widths: Widths) -> Box:
    """A caption stands apart and has no long line. An arrow is no wider than a passage."""

    def span(lines: Mask) -> slice:
        counts = np.count_nonzero(lines, axis=1)
        long = has_run(lines, runs(lines[[counts.argmax()]], inner=False).max() // 2)
        pieces = clusters(np.flatnonzero(counts), 1)
        rows = np.concatenate([piece for piece in pieces if long[piece].any()])
        reach = lines.shape[1] - lines.argmax(axis=1) - lines[:, ::-1].argmax(axis=1)
        wide = rows[reach[rows] > min(widths.passage, reach[rows].max() // 2)]
        return slice(wide[0], wide[-1] + 1)

    rows = span(walls)
    return rows, span(walls[rows].T)


def unframed(walls: Mask, box: Box) -> Box:
    """The box without a frame or a dark margin that touches the maze and closes its two gaps."""
    floor = ~walls[box]
    if not floor.any():
        return box
    rows, columns = bounds(floor)
    depths = [rows.start, len(floor) - rows.stop, columns.start, len(floor.T) - columns.stop]
    if not all(depths):
        return box
    inner = floor[rows, columns]
    wall, gaps = measure(~inner).wall, 0
    if min(inner.shape) < _MIN_WALLS * wall:
        return box
    past_wall = wall + wall // 4 + 2

    def is_passage(line: Mask) -> bool:
        ends = line[:past_wall].any() and line[-past_wall:].any()
        return bool(ends and line.mean() >= _MIN_OPEN)

    # From each side, the first floor is a line of passages, or else gaps with such a line behind.
    for side, lines in enumerate([inner, inner[::-1], inner.T, inner.T[::-1]]):
        if is_passage(lines[0]):
            depths[side] = max(0, depths[side] - wall)
        elif lines[0].mean() < _MIN_OPEN and any(map(is_passage, lines[wall:past_wall])):
            gaps += len(runs(lines[:1], inner=False))
        else:
            return box
    top, bottom, left, right = depths if gaps == 2 else [0] * 4
    return (
        slice(box[0].start + top, box[0].stop - bottom),
        slice(box[1].start + left, box[1].stop - right),
    )


def with_faint_lines(levels: Levels) -> Mask:
    """Smoothing spreads a thin wall over two pixels, and may leave both of them light."""
    dark, sample = levels < DARK, levels[::3, ::3]
    ground = int(np.median(sample[sample >= DARK])) if sample.max() >= DARK else DARK
    faint = levels < ground - (ground - int(levels.min())) // 5
    if not (faint & ~dark).any():
        return dark
    rows, columns = bounds(faint)
    ruled = [np.asarray(lines.all(axis=1)) for lines in (faint[:, columns], faint[rows].T)]
    if all(len(clusters(np.flatnonzero(lines), 1)) >= _MIN_RULES for lines in ruled):
        faint &= ~(ruled[0][:, None] | ruled[1])
    around = np.pad(faint, 2)
    thin = ~(around[:-4, 2:-2] | around[4:, 2:-2]) | ~(around[2:-2, :-4] | around[2:-2, 4:])
    return dark | (faint & thin)


def unruled(dark: Mask) -> tuple[Mask, Mask]:
    """The rows and the columns that aren't thin lines, ruled from side to side between cells."""
    box = bounds(dark)
    for shade in (dark[box], ~dark[box]):
        rows, columns = _rules(shade), _rules(shade.T)
        if rows and columns:
            kept = np.ones(dark.shape[0], np.bool_), np.ones(dark.shape[1], np.bool_)
            kept[0][box[0]][rows] = kept[1][box[1]][columns] = False
            if dark[kept[0]][:, kept[1]].any():
                return kept
    return np.ones(dark.shape[0], np.bool_), np.ones(dark.shape[1], np.bool_)


def _rules(shade: Mask) -> list[int]:
    lines = clusters(np.flatnonzero(shade.all(axis=1)), 1)
    thin = [line for line in lines if len(line) <= len(shade) / len(lines) / 4]
    return np.concatenate(thin).tolist() if len(thin) >= _MIN_RULES - 1 else []

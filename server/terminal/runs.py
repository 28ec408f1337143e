"""Paints a flat picture a run of like cells at a time.

A cell of one colour is a space, which needs no foreground and shows no seam.
"""

from array import array
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

import numpy as np

from mazehall.games.memo import Memo
from mazehall.games.picture import LEVELS, FlatPicture, FlatPixels
from mazehall.server.terminal.colours import EXTENDED
from mazehall.server.terminal.profile import Colours, Glyphs, Profile

Run = tuple[int, int, int, int]  # its column, its length, and its upper and lower colour's code


def can_paint(profile: Profile) -> bool:
    return profile.has_many_colours and profile.glyphs in (Glyphs.UNICODE, Glyphs.CP437)


def changes(
    before: FlatPicture | None, after: FlatPicture, x: int, y: int, profile: Profile
) -> bytes:
    """What turns one picture into another of the same size, at column x and row y from 0."""
    runs = _changed_runs(before.colours if before else None, after.colours, profile.colours)
    parts: list[str] = []
    for row, group in groupby(runs, itemgetter(0)):
        in_row = [run for _, run in group]
        parts += f"\x1b[{y + row + 1};{x + in_row[0][0] + 1}H", _written(in_row, profile.colours)
    return "".join([*parts, "\x1b[0m"]).encode(profile.encoding) if parts else b""


def lines(colours: FlatPixels, profile: Profile) -> tuple[bytes, ...]:
    """Each row of cells, whole."""
    codes = _codes(colours, profile.colours).tobytes()
    size = 2 * len(codes) // len(colours)
    return tuple([_lines[codes[at : at + size], profile] for at in range(0, len(codes), size)])


def _line(packed: bytes, profile: Profile) -> bytes:
    """From the colour codes of two rows of pixels."""
    codes = array("H", packed)
    width, runs, column = len(codes) // 2, [], 0
    for (upper, lower), cells in groupby(zip(codes[:width], codes[width:], strict=True)):
        runs.append((column, length := len(list(cells)), upper, lower))
        column += length
    return _written(runs, profile.colours).encode(profile.encoding)


# Most rows of a new strip have been seen in others.
_lines: Memo[tuple[bytes, Profile], bytes] = Memo(
    lambda key: _line(*key), lambda key, line: len(key[0]) + len(line), 16 << 20
)


def _changed_runs(
    old: FlatPixels | None, new: FlatPixels, depth: Colours
) -> Iterator[tuple[int, Run]]:
    """Those in which anything differs, each with its row."""
    width, codes = new.shape[1], _codes(new, depth)
    upper, lower = codes[::2].ravel(), codes[1::2].ravel()
    opens_run = np.ones(len(upper) + 1, np.bool_)
    opens_run[1:-1] = (upper[1:] != upper[:-1]) | (lower[1:] != lower[:-1])
    opens_run[::width] = True
    bounds = opens_run.nonzero()[0]
    starts, stops = bounds[:-1], bounds[1:]
    if old is not None:
        differs = old != new
        changed = np.logical_or.reduceat((differs[::2] | differs[1::2]).ravel(), starts)
        starts, stops = starts[changed], stops[changed]
    fields = starts % width, stops - starts, upper[starts], lower[starts]
    runs = zip(*[field.tolist() for field in fields], strict=True)
    return zip((starts // width).tolist(), runs, strict=True)


def _codes(colours: FlatPixels, depth: Colours) -> FlatPixels:
    return colours if depth is Colours.TRUE else EXTENDED.take(colours).astype(np.uint16)


def _written(runs: list[Run], depth: Colours) -> str:
    """Runs of one row, with the cursor at the first. Only colours that change are set again."""
    name = _true_colour if depth is Colours.TRUE else _extended_colour
    parts, reached, fg, bg = [], runs[0][0], -1, -1
    for column, length, upper, lower in runs:
        if column != reached:
            parts.append(f"\x1b[{column - reached}C")
        if upper != lower and upper != fg:
            background = "" if lower == bg else f";48;{name(lower)}"
            parts.append(f"\x1b[38;{name(upper)}{background}m")
            fg = upper
        elif lower != bg:
            parts.append(f"\x1b[48;{name(lower)}m")
        parts.append((" " if upper == lower else "▀") * length)
        reached, bg = column + length, lower
    return "".join(parts)


@lru_cache(maxsize=256)
def _extended_colour(code: int) -> str:
    return f"5;{code}"


@lru_cache(maxsize=8192)
def _true_colour(code: int) -> str:
    return "2;" + ";".join(str(LEVELS[code >> shift & 31]) for shift in (10, 5, 0))

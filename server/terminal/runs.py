"""Paints a flat picture a run of like cells at a time, each from a table of ready bytes.

A cell of one colour is a space, which needs no foreground and shows no seam.
"""

from functools import cache, partial

import numpy as np

from mazehall.games.frame import LEVELS, FlatPicture
from mazehall.games.memo import Memo
from mazehall.server.terminal.colours import EXTENDED
from mazehall.server.terminal.profile import Colours, Glyphs, Profile

_RESET = b"\x1b[0m"


def can_paint(profile: Profile) -> bool:
    many_colours = profile.colours in (Colours.EXTENDED, Colours.TRUE)
    return many_colours and profile.glyphs in (Glyphs.UNICODE, Glyphs.CP437)


def changes(
    before: FlatPicture | None, after: FlatPicture, x: int, y: int, profile: Profile
) -> bytes:
    """What turns one picture into another of the same size, at column x and row y from 0."""
    colours, width = after.colours, after.width
    codes = colours if profile.colours is Colours.TRUE else EXTENDED.take(colours)
    cells = (codes[::2].astype(np.int64) << 15 | codes[1::2]).ravel()
    opens_run = np.ones(len(cells) + 1, np.bool_)
    np.not_equal(cells[1:], cells[:-1], out=opens_run[1:-1])
    opens_run[::width] = True
    bounds = opens_run.nonzero()[0]
    starts, stops = bounds[:-1], bounds[1:]
    if before:
        differs = before.colours != colours
        changed = np.logical_or.reduceat((differs[::2] | differs[1::2]).ravel(), starts)
        starts, stops = starts[changed], stops[changed]
        if not len(starts):
            return b""

    # A run needs a move before it if it is the first of its row, or follows a gap.
    rows, columns = np.divmod(starts, width)
    moves = (rows + (y + 1)) << 9 | columns + (x + 1)
    np.copyto(moves[1:], starts[1:] - stops[:-1], where=rows[1:] == rows[:-1])
    keys = np.empty((len(starts), 2), np.int64)
    keys[:, 0], keys[:, 1] = -moves, cells[starts] << 9 | stops - starts
    table = _table(profile.colours, profile.encoding)
    return b"".join(map(table.__getitem__, keys[keys != 0].tolist())) + _RESET


@cache
def _table(colours: Colours, encoding: str) -> Memo[int, bytes]:
    return Memo(partial(_written, colours, encoding), len, 8 << 20)


def _written(colours: Colours, encoding: str, key: int) -> bytes:
    """A negative key is a move: a row and a column, or how far forward. Any other is a run."""
    if key < 0:
        row, column = divmod(-key, 1 << 9)
        return b"\x1b[%d;%dH" % (row, column) if row else b"\x1b[%dC" % column
    cell, length = divmod(key, 1 << 9)
    upper, lower = (_colour(code, colours) for code in divmod(cell, 1 << 15))
    if upper == lower:
        return f"\x1b[48;{lower}m{' ' * length}".encode()
    return f"\x1b[38;{upper};48;{lower}m{'▀' * length}".encode(encoding)


def _colour(code: int, colours: Colours) -> str:
    if colours is Colours.EXTENDED:
        return f"5;{code}"
    return "2;" + ";".join(str(LEVELS[code >> shift & 31]) for shift in (10, 5, 0))

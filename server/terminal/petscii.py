"""The screen of a Commodore 64, over a raw socket.

Nothing is ever printed in the last column. There the machine would join two rows into one line,
which changes what Return does, or scroll. A last cell is printed one place to the left and pushed
home with Insert. So every row stays a line of its own, and the cursor is always where we think.
"""

import textwrap
from functools import lru_cache

from mazehall.games.frame import PLAIN, Frame
from mazehall.games.picture import Picture
from mazehall.server.terminal.petscii_cells import (
    BLANK,
    COLOUR_SHIFT,
    REVERSED,
    SCREEN,
    Colour,
    picture_cells,
    row_cells,
)

UP, DOWN, LEFT, RIGHT = b"\x91", b"\x11", b"\x9d", b"\x1d"
HOME, CLEAR, INSERT, DELETE = b"\x13", b"\x93", b"\x94", b"\x14"
RETURN = b"\r"  # also ends reverse, and quote mode
REVERSE_ON, REVERSE_OFF = b"\x12", b"\x92"
GRAPHICS_SET = b"\x8e"
LAST = SCREEN.columns - 1

Grid = list[list[int]]

_EMPTY: Grid = [[BLANK] * SCREEN.columns] * SCREEN.rows


class PetsciiPainter:
    def __init__(self) -> None:
        self._shown: Grid | None = None
        self._x = self._y = self._colour = self._reversed = 0
        self._out = bytearray()

    def enter(self) -> bytes:
        return self.paint((), whole=True)

    def leave(self) -> bytes:
        self._shown = None
        return REVERSE_OFF + CLEAR + bytes([Colour.LIGHT_BLUE])

    def line(self, text: str) -> bytes:
        """Text at the cursor, wrapped to fit. It is for before `enter` and after `leave`."""
        self._shown = None
        rows = [row_cells(((part, PLAIN),))[:LAST] for part in textwrap.wrap(text, LAST) or [""]]
        return b"".join(bytes(cell & 0xFF for cell in row) + RETURN for row in rows)

    def paint(self, frame: Frame, whole: bool = False) -> bytes:
        grid = _grid(frame)
        if whole or self._shown is None:
            # Assume nothing, so that a redraw mends whatever noise on the line has done.
            self._out += HOME + RETURN + GRAPHICS_SET
            self._colour = self._reversed = 0
            self._shown = self._clear()
        changes = _changes(self._shown, grid)
        if sum(map(len, changes)) > sum(len(row) - row.count(BLANK) for row in grid) + LAST:
            changes = _changes(self._clear(), grid)  # cheaper than rubbing out
        for y, columns in enumerate(changes):
            if columns:
                self._draw(y, columns, grid[y])
        self._shown = grid
        out, self._out = self._out, bytearray()
        return bytes(out)

    def _clear(self) -> Grid:
        self._out += CLEAR
        self._x = self._y = 0
        return _EMPTY

    def _draw(self, y: int, columns: list[int], row: list[int]) -> None:
        at_edge = columns[-1] == LAST
        for x in [x for x in columns if x < LAST - 1] if at_edge else columns:
            if x != self._x or y != self._y:
                self._move(x, y, row[x])
            self._select(row[x])
            self._out.append(row[x] & 0xFF)
            self._x += 1
        if at_edge:
            self._move(LAST, y, row[LAST])
            self._out += DELETE  # Insert needs the last cell to be empty
            if row[LAST] != BLANK:
                self._select(row[LAST])
                self._out += bytes([row[LAST] & 0xFF]) + LEFT
            self._select(row[LAST - 1])  # now, for a control byte just after Insert is printed
            if row[LAST] != BLANK:
                self._out += INSERT
            self._out += bytes([row[LAST - 1] & 0xFF])

    def _select(self, cell: int) -> None:
        if cell & REVERSED != self._reversed:
            self._reversed = cell & REVERSED
            self._out += REVERSE_ON if self._reversed else REVERSE_OFF
        if (colour := cell >> COLOUR_SHIFT) and colour != self._colour:
            self._colour = colour
            self._out.append(colour)

    def _move(self, x: int, y: int, cell: int) -> None:
        route = _route(self._x, self._y, x, y, self._reversed, cell & REVERSED)
        self._out += route
        self._x, self._y = x, y
        if RETURN in route:
            self._reversed = 0


def _grid(frame: Frame) -> Grid:
    grid = [row.copy() for row in _EMPTY]
    for left, top, part in frame:
        room = max(SCREEN.columns - left, 0)
        rows = picture_cells(part) if isinstance(part, Picture) else map(row_cells, part.rows)
        for line, cells in zip(grid[top:], rows, strict=False):
            line[left : left + len(cells)] = cells[:room]
    return grid


def _changes(before: Grid, after: Grid) -> list[list[int]]:
    """For each row, the columns that differ."""
    return [
        [] if old == new else [x for x, cell in enumerate(new) if cell != old[x]]
        for old, new in zip(before, after, strict=True)
    ]


@lru_cache(maxsize=8192)
def _route(x: int, y: int, to_x: int, to_y: int, reverse: int, to_reverse: int) -> bytes:
    """The fewest bytes from one cell to another, counting any change of reverse that follows."""
    starts = [(b"", x, y), (HOME, 0, 0)]
    if y < SCREEN.rows - 1:
        starts.append((RETURN, 0, y + 1))
    # Going left or right past the end of a row leads to the far end of the next.
    ends = [(to_x - SCREEN.columns * rows, to_y + rows) for rows in (0, 1, -1)]
    routes = [
        first + DOWN * (y1 - y0) + UP * (y0 - y1) + RIGHT * (x1 - x0) + LEFT * (x0 - x1)
        for first, x0, y0 in starts
        for x1, y1 in ends
        if 0 <= y1 < SCREEN.rows
    ]
    return min(routes, key=lambda r: len(r) + (to_reverse != (0 if RETURN in r else reverse)))

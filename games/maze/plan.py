"""An edge maze from above: cells, with walls and corners on the lines between them.

The plan is kept as one byte a character, and each cell is drawn into it when it is seen. What
stands between two cells can change its look but never vanishes, so a corner only gains arms.
"""

import codecs
import re
from functools import lru_cache
from typing import Any

from mazehall.games import theme
from mazehall.games.frame import Shading, Style
from mazehall.games.survey import Survey
from mazehall.maps.geometry import Cell, Edge

# A corner's code is its arms: 1 above, 2 to the right, 4 below, 8 to the left.
GLYPHS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼" + "·★║═┆┄→←↓↑\n"
UNSEEN, GOAL = GLYPHS.index("·"), GLYPHS.index("★")
STYLES = {
    **dict.fromkeys("║═", Style(theme.AMBER)),
    **dict.fromkeys("┆┄", Style(theme.VIOLET)),
    **dict.fromkeys("→←↓↑", Style(theme.TEAL)),
    "★": Style(theme.GOLD, bold=True),
}
_LINE_END = bytes([GLYPHS.index("\n")])
_DECODING: Any = GLYPHS.ljust(256)  # the codec takes a string, though its stub doesn't say so
_UNKNOWN = 4  # a fifth state of an edge


def _between(glyphs: str) -> list[list[int]]:
    """What shows between two cells, by each one's own edge."""
    wall, door, passage, onward, backward = map(GLYPHS.index, glyphs)

    def code(first: int, second: int) -> int:
        seen = {first, second} - {_UNKNOWN}
        if Edge.WALL in seen:
            return wall if len(seen) == 1 else onward if second == Edge.WALL else backward
        return door if Edge.DOOR in seen else passage if Edge.HIDDEN in seen else 0

    return [[code(first, second) for second in range(5)] for first in range(5)]


_UPRIGHT, _LEVEL = _between("│║┆→←"), _between("─═┄↓↑")


class Plan:
    shading = Shading(theme.WALL, re.compile(f"([{''.join(STYLES)}][═┄]*)"), STYLES.__getitem__)

    def __init__(self, survey: Survey, columns: int) -> None:
        self._survey = survey
        map = survey.map
        # Wide cells look square, but narrow ones may be what lets the whole map fit.
        narrow = 2 * map.width < columns <= 4 * map.width or columns < 30 <= 4 * map.width
        self.pitch = across, down = (2 if narrow else 4, 2)
        self.width, self.height = across * map.width + 1, down * map.height + 1
        self.lines: dict[int, bytes] = {}
        self._blanks = (bytes(self.width), _dotted(across, map.width))

    def place(self, cell: Cell) -> tuple[int, int]:
        across = self.pitch[0]
        return across * cell[0] - across // 2, 2 * cell[1] - 1

    def text(self, rows: range, left: int, right: int) -> str:
        lines, blanks = self.lines, self._blanks
        codes = _LINE_END.join([(lines.get(y) or blanks[y & 1])[left:right] for y in rows])
        return codecs.charmap_decode(codes, "strict", _DECODING)[0]

    def is_drawn(self, cell: Cell) -> bool:
        x, y = self.place(cell)
        return y in self.lines and self.lines[y][x] != UNSEEN

    def draw(self, cell: Cell) -> None:
        survey, lines, reach = self._survey, self.lines, self.pitch[0] // 2
        (column, row), (x, y) = cell, self.place(cell)
        bare, dotted = self._blanks
        above, below = bytearray(lines.get(y - 1, bare)), bytearray(lines.get(y + 1, bare))
        middle = bytearray(lines.get(y, dotted))
        middle[x] = GOAL if survey.goals and survey.map.is_goal(cell) else 0
        north, east, south, west = self._edges(cell)
        # An edge that hasn't been seen from this cell was drawn from the other, if at all.
        if north != _UNKNOWN:
            _level(above, x, reach, _LEVEL[self._edges((column, row - 1))[2]][north])
        if south != _UNKNOWN:
            _level(below, x, reach, _LEVEL[south][self._edges((column, row + 1))[0]])
        if west != _UNKNOWN and (code := _UPRIGHT[self._edges((column - 1, row))[1]][west]):
            middle[x - reach] = code
            above[x - reach] |= 4
            below[x - reach] |= 1
        if east != _UNKNOWN and (code := _UPRIGHT[east][self._edges((column + 1, row))[3]]):
            middle[x + reach] = code
            above[x + reach] |= 4
            below[x + reach] |= 1
        lines[y - 1], lines[y], lines[y + 1] = bytes(above), bytes(middle), bytes(below)

    def _edges(self, cell: Cell) -> tuple[int, ...]:
        survey, (x, y) = self._survey, cell
        map = survey.map
        seen = 15 if survey.lit and cell in map else survey.sides.get(cell)
        if not seen:
            return _NOTHING
        rim = (y == 1) | (x == map.width) << 1 | (y == map.height) << 2 | (x == 1) << 3
        return _looks(map.edges[(y - 1) * map.width + x - 1], seen, survey.found.get(cell, 0), rim)


_NOTHING = (_UNKNOWN,) * 4


@lru_cache(maxsize=4096)
def _looks(edges: int, seen: int, found: int, rim: int) -> tuple[int, ...]:
    def look(side: int) -> int:
        edge = edges >> 2 * side & 3
        # The boundary stops moves, whatever its edge.
        walled = rim >> side & 1 or (edge == Edge.HIDDEN and not found >> side & 1)
        return _UNKNOWN if not seen >> side & 1 else Edge.WALL if walled else edge

    return tuple(map(look, range(4)))


def _level(line: bytearray, x: int, reach: int, code: int) -> None:
    if code:
        if reach > 1:
            line[x - 1] = line[x + 1] = 0 if GLYPHS[code] in "↓↑" else code
        line[x] = code
        line[x - reach] |= 2
        line[x + reach] |= 8


@lru_cache(maxsize=64)
def _dotted(across: int, cells: int) -> bytes:
    return bytes([UNSEEN]).center(across + 1, b"\0")[:-1] * cells + b"\0"

"""An edge maze from above: cells, with walls and corners on the lines between them.

A window on the maze is kept as one byte a character. A cell stamps its own bits on the bytes
around it, and a table turns each byte into a glyph. Seeing more only ever adds bits, so cells
may be stamped in any order, again and again, and with no look at their neighbours.
"""

import codecs
import re
from functools import cache, lru_cache
from typing import Any

from mazehall.games import theme
from mazehall.games.frame import Shading, Size, Style
from mazehall.games.perception.explored import GOAL_SHIFT, SEEN_SHIFT
from mazehall.games.perception.sight import Sight
from mazehall.games.views.palettes import PALETTES
from mazehall.maps.geometry import OFFSETS, Edge, Extent

ONE_WAY = "→←↓↑"
STYLES = {
    **dict.fromkeys("║═", Style(theme.AMBER)),
    **dict.fromkeys("┆┄", Style(theme.VIOLET)),
    **dict.fromkeys(ONE_WAY, Style(theme.TEAL)),
    "★": Style(theme.GOLD, bold=True),
}
_STYLED = re.compile(f"([{''.join(STYLES)}][═┄]*)")

# A corner's byte is its arms: 1 above, 2 to the right, 4 below, 8 to the left.
CORNERS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
_UNSEEN, _FLOOR, _GOAL, _SPACE, _LINE_END = 16, 17, 18, 19, 20
# An edge's byte is its place, and three bits for how it looks from each of its two cells.
_UPRIGHT, _LEVEL, _FLANK = 64, 128, 192
_OPEN, _DOOR, _WALL, _PASSAGE = 1, 2, 4, 5
_LOOKS = (_OPEN, _WALL, _DOOR, _PASSAGE)  # by edge
_MARGIN = b"\xff"  # around the window, where stamps may fall and leave no mark
_RIM_SHIFT = 16


def _between(glyphs: str) -> str:
    wall, door, passage, onward, backward = list(glyphs)

    def glyph(first: int, second: int) -> str:
        seen = {first, second} - {0}
        if _WALL in seen:
            return wall if len(seen) == 1 else onward if second == _WALL else backward
        return door if _DOOR in seen else passage if _PASSAGE in seen else " "

    return "".join(glyph(first, second) for second in range(8) for first in range(8))


_EDGE_MEANINGS = "".join(map(_between, ("│║┆→←", "─═┄↓↑", "─═┄  ")))
# Glyphs with styles of their own are numbered from 128, so that one quick test finds any.
_GLYPHS = f"{CORNERS}·\n".ljust(128) + "".join(STYLES)
_DECODING: Any = _GLYPHS.ljust(256)  # the codec takes a string, though its stub doesn't say so
# By whether the map is lit. If it is, all of it is known, so its floor needs no mark.
_NUMBERS = [
    bytes(map(_GLYPHS.index, f"{CORNERS} {floor}★ \n".ljust(64) + _EDGE_MEANINGS)) for floor in "· "
]


def between(first: Edge, second: Edge) -> str:
    """The glyphs for two sides that meet: upright, level, and beside the middle of a level one."""
    return _EDGE_MEANINGS[_LOOKS[first] | _LOOKS[second] << 3 :: 64]


def pitch(map: Extent, columns: int) -> tuple[int, int]:
    """Wide cells look square, but narrow ones may be what lets the whole map fit."""
    narrow = 2 * map.width < columns <= 4 * map.width or columns < 30 <= 4 * map.width
    return 2 if narrow else 4, 2


class EdgeMap:
    """A window on an edge maze."""

    def __init__(self, sight: Sight, size: Size, across: int) -> None:
        self._sight = sight
        self._size = size
        self._across = across
        self._stride = size.columns + 2 * across + 1
        self._codes = bytearray(_blank(size, across))
        self._length = 2 * self._stride + across + 1  # of a stamp
        self._left = self._top = self._origin = 0

    def scroll(self, left: int, top: int) -> None:
        """Move the window, and keep whatever stays in it."""
        (columns, rows), stride, old = self._size, self._stride, self._codes
        right, down = left - self._left, top - self._top
        self._left, self._top = left, top
        self._origin = (2 - top) * stride + self._across - left  # of the map's top left corner
        self._codes = new = bytearray(_blank(self._size, self._across))
        if (kept := columns - abs(right)) > 0:
            first, shift = 2 * stride + self._across + max(-right, 0), down * stride + right
            for at in range(
                first + max(-down, 0) * stride, first + (rows - max(down, 0)) * stride, stride
            ):
                new[at : at + kept] = old[at + shift : at + shift + kept]

    def draw(self, x: int, y: int) -> None:
        """Stamp a cell, counted from 0, that is in the window or touches it."""
        width, height = self._sight.extent.width, self._sight.extent.height
        state = self._sight.known.memory(y * width + x)
        if not (0 < x < width - 1 and 0 < y < height - 1):
            rim = (y == 0) | (x == width - 1) << 1 | (y == height - 1) << 2 | (x == 0) << 3
            state |= rim << _RIM_SHIFT
        stamp, length = _stamp(self._across, self._stride, state), self._length
        at = self._origin + 2 * y * self._stride + x * self._across
        codes, span = self._codes, slice(at, at + length)
        codes[span] = (int.from_bytes(codes[span]) | stamp).to_bytes(length)

    def shown(self) -> tuple[str, Shading]:
        numbers = self._codes.translate(_NUMBERS[self._sight.lit], _MARGIN)
        text = codecs.charmap_decode(numbers, "strict", _DECODING)[0]
        return text, _shading(self._sight.theme, numbers.isascii())


@cache
def _shading(map_theme: str, uniform: bool) -> Shading:
    wall = Style(PALETTES[map_theme].line)
    return Shading(wall) if uniform else Shading(wall, _STYLED, STYLES.__getitem__)


@lru_cache(maxsize=16_384)
def _stamp(across: int, stride: int, state: int) -> int:
    """The bits that a cell adds to the bytes from its top left corner to its bottom right one.

    Its state is its memory, then a bit for each side that is the map's rim.
    """
    codes, reach = bytearray(2 * stride + across + 1), across // 2
    middle = stride + reach
    codes[middle] = _GOAL if state >> GOAL_SHIFT & 1 else _FLOOR
    for side, (dx, dy) in enumerate(OFFSETS):
        seen, rim = (state >> first + side & 1 for first in (SEEN_SHIFT, _RIM_SHIFT))
        if not seen:
            continue
        # The boundary stops moves, whatever its edge.
        edge = Edge.WALL if rim else state >> 2 * side & 3
        look = _LOOKS[edge]
        at = middle + dx * reach + dy * stride
        for offset in range(1 - reach, reach) if dy else (0,):
            codes[at + offset] = look if dx + dy > 0 else look << 3
        if look != _OPEN:
            to_corner = reach if dy else stride
            codes[at - to_corner] |= 2 if dy else 4
            codes[at + to_corner] |= 8 if dy else 1
    return int.from_bytes(codes)


@lru_cache(maxsize=64)
def _blank(size: Size, across: int) -> bytes:
    wide = across == 4
    between = [0, _FLANK, _LEVEL, _FLANK] if wide else [0, _LEVEL]
    through = [_UPRIGHT, _SPACE, _UNSEEN, _SPACE] if wide else [_UPRIGHT, _UNSEEN]
    margin = _MARGIN * across
    lines = [
        margin + bytes(unit * size.columns)[: size.columns] + margin for unit in (between, through)
    ]
    window = bytes([_LINE_END]).join([lines[row % 2] for row in range(size.rows)])
    rim = _MARGIN * 2 * (len(lines[0]) + 1)
    return rim + window + _MARGIN + rim

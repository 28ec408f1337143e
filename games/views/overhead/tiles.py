"""A dungeon from above: one character to a cell, drawn as it stands."""

import re
from functools import cache

from mazehall.games import theme
from mazehall.games.frame import Ink, Shading, Size, Style, width
from mazehall.games.perception.sight import Sight
from mazehall.games.views.overhead.thing_marks import RUBBLE, lookalikes
from mazehall.games.views.palettes import PALETTES
from mazehall.maps.geometry import BLOCK, GOAL

PROMPT = "How do you want to move?"
PLAYER = "p"
FLOOR = "·"  # where it has been seen, among what hasn't
MAX_PRINTED = 300  # cells a side

_UNCOMMON = re.compile(rf"[^\n -~{FLOOR}]")

_DEEP = Ink(0x00306C, 0)
# What people commonly draw with. All of it is floor, and is drawn as it stands.
_KINDS = {
    GOAL: Style(theme.GOLD, bold=True),
    "~≈": Style(theme.WATER, _DEEP),
    "\"'&%♣♠": Style(theme.LEAF),
    ".,:;`": theme.FAINT,
}
_STYLES = {tile: style for tiles, style in _KINDS.items() for tile in tiles}
_DECORATION = Style(theme.CLAY)
_STRETCHES = [f"[{re.escape(tiles)}]+" for tiles in (*_KINDS, BLOCK)]
_OTHERS = f"[^{re.escape(''.join(_STYLES))}{BLOCK}{FLOOR} \n]+"
_STYLED = re.compile(f"({'|'.join([*_STRETCHES, _OTHERS])})")


@cache
def _shading(map_theme: str) -> Shading:
    palette = PALETTES[map_theme]
    styles = _STYLES | {BLOCK: Style(palette.line, palette.mortar)}
    return Shading(Style(palette.line), _STYLED, lambda tile: styles.get(tile, _DECORATION))


def printed(sight: Sight) -> list[str]:
    """A lit dungeon's lines with the player in them or, of a huge one, the part around them."""
    extent, player = sight.extent, sight.pose.cell
    left, top = (
        max(0, min(at - MAX_PRINTED // 2, side - MAX_PRINTED))
        for at, side in zip(player, (extent.width, extent.height), strict=True)
    )
    ys = range(top, min(top + MAX_PRINTED, extent.height))
    lines = [sight.known.lit_tiles(y, left, left + MAX_PRINTED) for y in ys]
    if player in extent:
        x, y = player[0] - 1 - left, player[1] - 1 - top
        lines[y] = lines[y][:x] + PLAYER + lines[y][x + 1 :]
    return lines


class Tiles:
    """A window on a dungeon."""

    def __init__(self, sight: Sight, size: Size) -> None:
        self._sight = sight
        self._size = size
        self._lines: dict[int, str] = {}  # what has been seen of the window, by the map's line
        self._blank = " " * size.columns
        self._left = self._top = 0

    def scroll(self, left: int, top: int) -> None:
        """Move the window, and keep whatever stays in it."""
        (columns, rows), blank = self._size, self._blank
        start = columns + left - self._left
        self._left, self._top = left, top
        self._lines = {
            y: (blank + line + blank)[start : start + columns]
            for y, line in self._lines.items()
            if top <= y < top + rows and 0 < start < 2 * columns
        }

    def draw(self, x: int, y: int) -> None:
        """Show a cell, counted from 0, and any blocks around it."""
        columns, rows = self._size
        for column, row, tile in self._sight.known.tiles_around(x, y):
            at, line = column - self._left, self._lines.get(row, self._blank)
            if 0 <= at < columns and 0 <= row - self._top < rows and line[at] == " ":
                self._lines[row] = line[:at] + tile.replace(" ", FLOOR) + line[at + 1 :]

    def shown(self) -> tuple[str, Shading]:
        sight, left, (columns, rows) = self._sight, self._left, self._size
        ys = range(self._top, self._top + rows)
        if sight.lit:
            text = "\n".join([sight.known.lit_tiles(y, left, left + columns) for y in ys])
        else:
            text = "\n".join([self._lines.get(y, self._blank) for y in ys])
        if sight.sorts_of_thing:
            text = lookalikes(sight.sorts_of_thing).sub(RUBBLE, text)
        # A character that is not one column wide would shift the rest of its row.
        return text if text.isascii() else _UNCOMMON.sub(_narrowed, text), _shading(sight.theme)


def _narrowed(match: re.Match[str]) -> str:
    return match[0] if width(match[0]) == 1 else "?"

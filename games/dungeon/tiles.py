"""A dungeon from above: one character to a cell, drawn as it stands."""

import re

from mazehall.games import theme
from mazehall.games.frame import Shading, Size, Style, width
from mazehall.games.survey import Survey
from mazehall.maps.geometry import Cell
from mazehall.maps.model import BLOCK, GOAL, Map

PROMPT = "How do you want to move?"
PLAYER = "p"
FLOOR = "·"  # where it has been seen, among what hasn't
MAX_PRINTED = 300  # cells a side

_UNCOMMON = re.compile(rf"[^\n -~{FLOOR}]")


def _style(tile: str) -> Style:
    return Style(theme.GOLD, bold=True) if tile == GOAL else theme.FAINT


_SHADING = Shading(theme.WALL, re.compile(rf"({GOAL}+|[^{BLOCK}{GOAL}{FLOOR} \n]+)"), _style)


def printed(map: Map, player: Cell) -> list[str]:
    """The dungeon's lines with the player in them or, of a huge one, the part around the player."""
    left, top = (
        max(0, min(at - MAX_PRINTED // 2, side - MAX_PRINTED))
        for at, side in zip(player, (map.width, map.height), strict=True)
    )
    lines = [row[left : left + MAX_PRINTED] for row in map.rows[top : top + MAX_PRINTED]]
    if player in map:
        x, y = player[0] - 1 - left, player[1] - 1 - top
        lines[y] = lines[y][:x] + PLAYER + lines[y][x + 1 :]
    return lines


class Tiles:
    """A window on a dungeon."""

    def __init__(self, survey: Survey, size: Size) -> None:
        self._survey = survey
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
        rows, lines, left = self._survey.map.rows, self._lines, self._left
        start, stop = max(x - 1, left), min(x + 2, left + self._size.columns)
        for near in range(max(y - 1, self._top), min(y + 2, self._top + self._size.rows)):
            if near == y or BLOCK in rows[near][start:stop]:
                line = lines.get(near, self._blank)
                for column in range(start, stop):
                    tile, at = rows[near][column], column - left
                    if line[at] == " " and (tile == BLOCK or (column == x and near == y)):
                        line = line[:at] + tile.replace(" ", FLOOR) + line[at + 1 :]
                lines[near] = line

    def shown(self) -> tuple[str, Shading]:
        survey, left, (columns, rows) = self._survey, self._left, self._size
        ys = range(self._top, self._top + rows)
        if survey.lit:
            text = "\n".join([survey.map.rows[y][left : left + columns] for y in ys])
        else:
            text = "\n".join([self._lines.get(y, self._blank) for y in ys])
        if not survey.goals:
            text = text.replace(GOAL, " " if survey.lit else FLOOR)
        # A character that is not one column wide would shift the rest of its row.
        return text if text.isascii() else _UNCOMMON.sub(_narrowed, text), _SHADING


def _narrowed(match: re.Match[str]) -> str:
    return match[0] if width(match[0]) == 1 else "?"

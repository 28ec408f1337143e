"""A dungeon from above: one character to a cell, drawn as it stands."""

import re

from mazehall.games import theme
from mazehall.games.frame import Shading, Style, width
from mazehall.games.survey import Survey
from mazehall.maps.geometry import Cell
from mazehall.maps.model import BLOCK, GOAL, Map

PROMPT = "How do you want to move?"
PLAYER = "p"
FLOOR = "·"  # where it has been seen, among what hasn't
MOST_PRINTED = 300  # cells a side

_UNCOMMON = re.compile(rf"[^\n -~{FLOOR}]")


def _style(tile: str) -> Style:
    return Style(theme.GOLD, bold=True) if tile == GOAL else theme.FAINT


def printed(map: Map, player: Cell) -> list[str]:
    """The dungeon's lines with the player in them or, of a huge one, the part around the player."""
    left, top = (
        max(0, min(at - MOST_PRINTED // 2, side - MOST_PRINTED))
        for at, side in zip(player, (map.width, map.height), strict=True)
    )
    lines = [row[left : left + MOST_PRINTED] for row in map.rows[top : top + MOST_PRINTED]]
    if player in map:
        x, y = player[0] - 1 - left, player[1] - 1 - top
        lines[y] = lines[y][:x] + PLAYER + lines[y][x + 1 :]
    return lines


class Tiles:
    pitch = (1, 1)
    shading = Shading(theme.WALL, re.compile(rf"({GOAL}+|[^{BLOCK}{GOAL}{FLOOR} \n]+)"), _style)

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.width, self.height = survey.map.width, survey.map.height
        self.lines: dict[int, str] = {}  # what has been seen
        self._blank = " " * self.width

    def place(self, cell: Cell) -> tuple[int, int]:
        return cell[0] - 1, cell[1] - 1

    def text(self, rows: range, left: int, right: int) -> str:
        survey = self._survey
        if survey.lit:
            text = "\n".join([survey.map.rows[y][left:right] for y in rows])
        else:
            text = "\n".join([self.lines.get(y, self._blank)[left:right] for y in rows])
        if not survey.goals:
            text = text.replace(GOAL, " " if survey.lit else FLOOR)
        # A character that is not one column wide would shift the rest of its row.
        return text if text.isascii() else _UNCOMMON.sub(_narrowed, text)

    def is_drawn(self, cell: Cell) -> bool:
        x, y = self.place(cell)
        return self.lines.get(y, self._blank)[x] != " "

    def draw(self, cell: Cell) -> None:
        """Show a cell, and any blocks around it."""
        rows, (x, y) = self._survey.map.rows, self.place(cell)
        left, right = max(x - 1, 0), x + 2
        for near in range(max(y - 1, 0), min(y + 2, self.height)):
            line, tiles = self.lines.get(near, self._blank), rows[near][left:right]
            shown = [
                BLOCK if t == BLOCK else old for t, old in zip(tiles, line[left:right], strict=True)
            ]
            if near == y:
                shown[x - left] = rows[y][x].replace(" ", FLOOR)
            self.lines[near] = line[:left] + "".join(shown) + line[right:]


def _narrowed(match: re.Match[str]) -> str:
    return match[0] if width(match[0]) == 1 else "?"

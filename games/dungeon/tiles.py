"""A dungeon from above: one character to a cell, drawn as it stands."""

import re
from functools import lru_cache

from mazehall.games import theme
from mazehall.games.frame import Row, Style, is_narrow, width
from mazehall.games.survey import Survey
from mazehall.maps.geometry import Cell
from mazehall.maps.model import BLOCK, GOAL, Map

PROMPT = "How do you want to move?"
PLAYER = "p"
MOST_PRINTED = 300  # cells a side

_STYLES = {BLOCK: theme.WALL, " ": theme.WALL, GOAL: Style(theme.GOLD, bold=True)}
_RUNS = re.compile(f"[{BLOCK} ]+|{GOAL}+|[^{BLOCK}{GOAL}]+")
_UNSEEN, _BESIDE, _SEEN = b"\0", b"\1", 2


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

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.width, self.height = survey.map.width, survey.map.height
        self.lines: dict[int, bytearray] = {}  # how well each cell has been seen

    def place(self, cell: Cell) -> tuple[int, int]:
        return cell[0] - 1, cell[1] - 1

    def row(self, y: int, left: int, right: int) -> Row:
        survey = self._survey
        text = survey.map.rows[y][left:right]
        if not survey.goals:
            text = text.replace(GOAL, " ")
        if not survey.lit:
            sights = self.lines[y][left:right] if y in self.lines else bytes(len(text))
            text = "".join(
                [
                    tile if sight == _SEEN or (sight and tile == BLOCK) else " "
                    for tile, sight in zip(text.replace(" ", "·"), sights, strict=True)
                ]
            )
        return _styled(text)

    def is_drawn(self, cell: Cell) -> bool:
        x, y = self.place(cell)
        return self._survey.lit or (y in self.lines and self.lines[y][x] == _SEEN)

    def draw(self, cell: Cell) -> None:
        """Show a cell, and any blocks around it."""
        x, y = self.place(cell)
        left, right = max(x - 1, 0), x + 2
        for near in (y - 1, y, y + 1):
            if near not in self.lines:
                self.lines[near] = bytearray(self.width)
            line = self.lines[near]
            line[left:right] = line[left:right].replace(_UNSEEN, _BESIDE)
        self.lines[y][x] = _SEEN


@lru_cache(maxsize=2048)
def _styled(text: str) -> Row:
    if not is_narrow(text):
        # A character that is not one column wide would shift the rest of its row.
        text = "".join(tile if width(tile) == 1 else "?" for tile in text)
    return tuple([(run, _STYLES.get(run[0], theme.FAINT)) for run in _RUNS.findall(text)])

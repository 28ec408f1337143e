"""A dungeon from above: one character to a cell, drawn as it stands."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.frame import Run, Style, width
from mazehall.games.survey import Survey
from mazehall.maps.geometry import Cell
from mazehall.maps.model import BLOCK, GOAL, Map

PROMPT = "How do you want to move?"
PLAYER = "p"
MOST_PRINTED = 300  # cells a side

_STYLES = {BLOCK: theme.WALL, " ": theme.WALL, GOAL: Style(theme.GOLD, bold=True)}
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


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
    scale = 1

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.width, self.height = survey.map.width, survey.map.height

    def point(self, cell: Cell) -> tuple[int, int]:
        return cell[0] - 1, cell[1] - 1

    def column(self, x: int) -> int:
        return x

    def points_in(self, columns: int) -> int:
        return columns

    def blank(self, x: int, y: int) -> Run:
        return _tile(" ")

    def glyph(self, x: int, y: int) -> Run:
        survey = self._survey
        character = survey.map.rows[y][x]
        if character == GOAL and not survey.goals:
            character = " "
        if survey.lit:
            return _tile(character)
        if character == BLOCK:
            seen = any((x + 1 + dx, y + 1 + dy) in survey.sides for dx, dy in _AROUND)
            return _tile(BLOCK if seen else " ")
        if (x + 1, y + 1) not in survey.sides:
            return _tile(" ")
        return _tile("·" if character == " " else character)


@lru_cache(maxsize=512)
def _tile(character: str) -> Run:
    # A character that is not one column wide would shift the rest of its row.
    return character if width(character) == 1 else "?", _STYLES.get(character, theme.FAINT)

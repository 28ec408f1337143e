"""An edge maze from above, on a lattice: cells at odd points, walls and corners between them."""

from mazehall.games import theme
from mazehall.games.frame import Run, Style
from mazehall.games.survey import Survey
from mazehall.maps.geometry import Cell, Direction, Edge

# By the walls that meet there: 1 above, 2 to the right, 4 below, 8 to the left.
CORNERS = [(glyph, theme.WALL) for glyph in " ╵╶└╷│┌├╴┘─┴┐┤┬┼"]
ONE_WAY, DOOR, PASSAGE = Style(theme.TEAL), Style(theme.AMBER), Style(theme.VIOLET)


def _between(first: Edge | None, second: Edge | None, glyphs: str) -> Run | None:
    """What shows between two cells, given each one's own edge or None if that is unseen."""
    wall, door, passage, onward, backward = list(glyphs)
    seen = {first, second} - {None}
    if Edge.WALL in seen:
        if len(seen) == 1:
            return wall, theme.WALL
        return (onward if second is Edge.WALL else backward), ONE_WAY
    if Edge.DOOR in seen:
        return door, DOOR
    return (passage, PASSAGE) if Edge.HIDDEN in seen else None


_STATES = (None, *Edge)
_UPRIGHT = {(a, b): _between(a, b, "│║┆→←") for a in _STATES for b in _STATES}
_LEVEL = {(a, b): _between(a, b, "─═┄↓↑") for a in _STATES for b in _STATES}


class Plan:
    scale = 2  # lattice points to a cell

    def __init__(self, survey: Survey, columns: int) -> None:
        self._survey = survey
        map = survey.map
        self.width, self.height = 2 * map.width + 1, 2 * map.height + 1
        # Wide cells look square, but narrow ones may be what lets the whole map fit.
        narrow = 2 * map.width < columns <= 4 * map.width or columns < 30 <= 4 * map.width
        self._inside = 1 if narrow else 3

    def point(self, cell: Cell) -> tuple[int, int]:
        return 2 * cell[0] - 1, 2 * cell[1] - 1

    def column(self, x: int) -> int:
        """The column of a lattice point's middle, with the map's left edge at 0."""
        return x * (self._inside + 1) // 2

    def points_in(self, columns: int) -> int:
        return (columns - 1) // (self._inside + 1) * 2 + 1

    def blank(self, x: int, y: int) -> Run:
        """What shows where nothing has been seen."""
        return ("·" if x & y & 1 else " ").center(self._inside if x & 1 else 1), theme.WALL

    def glyph(self, x: int, y: int) -> Run:
        if x & y & 1:
            return self._floor((x // 2 + 1, y // 2 + 1))
        if y & 1:
            return self._upright(x, y) or CORNERS[0]
        if x & 1:
            glyph, style = self._level(x, y) or CORNERS[0]
            return glyph.center(self._inside) if style is ONE_WAY else glyph * self._inside, style
        return CORNERS[
            bool(self._upright(x, y - 1))
            | bool(self._level(x + 1, y)) << 1
            | bool(self._upright(x, y + 1)) << 2
            | bool(self._level(x - 1, y)) << 3
        ]

    def _floor(self, cell: Cell) -> Run:
        survey = self._survey
        if not survey.lit and cell not in survey.sides:
            return self.blank(1, 1)
        if survey.goals and survey.map.is_goal(cell):
            return "★".center(self._inside), Style(theme.GOLD, bold=True)
        return " " * self._inside, theme.WALL

    def _upright(self, x: int, y: int) -> Run | None:
        west = self._survey.known((x // 2, y // 2 + 1), Direction.EAST)
        east = self._survey.known((x // 2 + 1, y // 2 + 1), Direction.WEST)
        if x in (0, self.width - 1) and (west, east) != (None, None):
            return _UPRIGHT[Edge.WALL, None]  # the boundary stops moves, whatever its edge
        return _UPRIGHT[west, east]

    def _level(self, x: int, y: int) -> Run | None:
        north = self._survey.known((x // 2 + 1, y // 2), Direction.SOUTH)
        south = self._survey.known((x // 2 + 1, y // 2 + 1), Direction.NORTH)
        if y in (0, self.height - 1) and (north, south) != (None, None):
            return _LEVEL[Edge.WALL, None]
        return _LEVEL[north, south]

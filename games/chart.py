"""A window on a map from above, for the dungeon view and the automap alike.

It shows what a survey knows, scrolls to keep one cell in view, and draws only the cells
that were newly seen. Its cost follows the window's size, never the map's.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from mazehall.games.dungeon.tiles import PLAYER, Tiles
from mazehall.games.figure import Figure, Kind
from mazehall.games.frame import Block, Ink, Layer, Sheet, Size, Style
from mazehall.games.maze.plan import Plan
from mazehall.games.moves import Pose, View
from mazehall.games.survey import Survey
from mazehall.games.theme import AMBER
from mazehall.maps.model import Map

MOST = Size(300, 130)
MOST_KEPT = 256 << 10  # bytes of a huge map that stay drawn outside the window
ARROWS = "▲▶▼◀"
SYMBOLS = {Kind.GOAL: "★", Kind.TREASURE: "◆", Kind.MINOTAUR: "&", Kind.IT: "!"}


def extent(map: Map) -> tuple[int, int]:
    """The columns and rows that a map would like."""
    return (map.width, map.height) if map.rows else (4 * map.width + 1, 2 * map.height + 1)


class Chart:
    def __init__(self, survey: Survey, room: Size) -> None:
        self.survey = survey
        self.room = room
        columns, rows = min(room.columns, MOST.columns), min(room.rows, MOST.rows)
        self._drawing = drawing = Tiles(survey) if survey.map.rows else Plan(survey, columns)
        across, down = drawing.pitch
        self.size = Size(
            min(drawing.width, columns - (columns - 1) % across),
            min(drawing.height, rows - (rows - 1) % down),
        )
        self._corner = (0, 0)
        self._block: Sheet | None = None
        self._changes = 0
        self._partial = survey.lit  # whether some cells are known and yet not drawn

    def layers(
        self, x: int, y: int, pose: Pose, figures: Iterable[Figure] = (), *, player: bool = True
    ) -> list[Layer]:
        """The chart with its top left at (x, y), the figures on it, and the player on top."""
        drawing, (columns, rows), (left, top) = self._drawing, self.size, self._corner
        column, row = drawing.place(pose.cell)
        if columns < drawing.width:
            left = _scrolled(left, column, columns, drawing.width, drawing.pitch[0])
        if rows < drawing.height:
            top = _scrolled(top, row, rows, drawing.height, drawing.pitch[1])
        scrolled = not self._block or (left, top) != self._corner
        if scrolled or self._changes != self.survey.changes:
            self._corner = left, top
            self._update(scrolled)
        assert self._block
        layers: list[Layer] = [(x, y, self._block)]
        for figure in figures:
            across, down = drawing.place(figure.cell)
            if 0 <= across - left < columns and 0 <= down - top < rows:
                mark = _mark(figure.kind, figure.ink, figure.initial)
                layers.append((x + across - left, y + down - top, mark))
        if player and 0 <= column - left < columns and 0 <= row - top < rows:
            mark = _PLAYER if self.survey.view is View.ABOVE else _FACING[pose.facing]
            layers.append((x + column - left, y + row - top, mark))
        return layers

    def _update(self, scrolled: bool) -> None:
        survey, drawing, (left, top) = self.survey, self._drawing, self._corner
        fresh, self._changes = survey.changes - self._changes, survey.changes
        kept, (columns, rows) = len(drawing.lines), self.size
        if fresh > len(survey.recent) or (kept > 2 * rows and kept * drawing.width > MOST_KEPT):
            drawing.lines.clear()
            self._partial = scrolled = True
        elif fresh:
            for cell in set(survey.recent[-fresh:]):
                drawing.draw(cell)
        if scrolled and self._partial:
            self._fill_window()
        text = drawing.text(range(top, top + rows), left, left + columns)
        if not self._block or text != self._block.text:
            self._block = Sheet(text, self.size, drawing.shading)

    def _fill_window(self) -> None:
        """Draw the known cells in the window, and those just outside, whose walls reach into it."""
        survey, drawing, (left, top) = self.survey, self._drawing, self._corner
        (across, down), (columns, rows), map = drawing.pitch, self.size, survey.map
        if not (survey.lit and map.rows):
            xs = range(max(left // across, 1), min((left + columns) // across + 1, map.width) + 1)
            ys = range(max(top // down, 1), min((top + rows) // down + 1, map.height) + 1)
            for cell in product(xs, ys) if survey.lit else survey.sides.keys() & product(xs, ys):
                if not drawing.is_drawn(cell):
                    drawing.draw(cell)


def _scrolled(first: int, focus: int, span: int, whole: int, pitch: int) -> int:
    """Stay put until the focus nears the window's edge, then put it in the middle."""
    margin = span // 5
    if first + margin <= focus < first + span - margin:
        return first
    first = focus - span // 2
    return max(0, min(first - first % pitch, whole - span))


def _glyph(text: str, style: Style) -> Block:
    return Block([((text, style),)])


@lru_cache(maxsize=1024)
def _mark(kind: Kind, ink: Ink, initial: str) -> Block:
    symbol = SYMBOLS.get(kind) or (initial if kind is Kind.PLAYER else initial.lower())
    solid = kind in (Kind.PLAYER, Kind.IT, Kind.MINOTAUR)
    return _glyph(symbol, Style(ink, bold=True, reverse=solid))


_PLAYER = _glyph(PLAYER, Style(AMBER, bold=True, reverse=True))
_FACING = [_glyph(arrow, Style(AMBER, bold=True)) for arrow in ARROWS]

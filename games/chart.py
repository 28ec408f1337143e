"""A window on a map from above, for the dungeon view and the automap alike.

It shows what a survey knows, scrolls to keep one cell in view, and redraws only the points
around what was newly seen. Its cost follows the window's size, never the map's.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from mazehall.games.dungeon.tiles import PLAYER, Tiles
from mazehall.games.figure import Figure, Kind
from mazehall.games.frame import Block, Ink, Layer, Row, Run, Size, Style, merged
from mazehall.games.maze.plan import Plan
from mazehall.games.moves import Pose, View
from mazehall.games.survey import Survey
from mazehall.games.theme import AMBER
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

MOST = Size(300, 130)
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
        self._legend = legend = Tiles(survey) if survey.map.rows else Plan(survey, columns)
        self._across = min(legend.width, legend.points_in(columns))
        self._down = min(legend.height, rows - (rows + 1) % legend.scale)
        self.size = Size(legend.column(self._across - 1) + 1, self._down)
        self._scrolls = (self._across, self._down) != (legend.width, legend.height)
        self._corner = (0, 0)
        self._points: list[list[Run]] = []
        self._block = Block(())
        self._changes = survey.changes

    def layers(
        self, x: int, y: int, pose: Pose, figures: Iterable[Figure] = (), *, player: bool = True
    ) -> list[Layer]:
        """The chart with its top left at (x, y), the figures on it, and the player on top."""
        if self._scrolls:
            self._follow(pose.cell)
        if not self._points:
            self._draw()
        elif self._changes != self.survey.changes:
            self._mend()
        marks = [
            (figure.cell, _mark(figure.kind, figure.ink, figure.initial)) for figure in figures
        ]
        if player:
            above = self.survey.view is View.ABOVE
            marks.append((pose.cell, _PLAYER if above else _FACING[pose.facing]))
        layers: list[Layer] = [(x, y, self._block)]
        legend, (left, top) = self._legend, self._corner
        for cell, mark in marks:
            across, down = legend.point(cell)
            if 0 <= across - left < self._across and 0 <= down - top < self._down:
                layers.append((x + legend.column(across - left), y + down - top, mark))
        return layers

    def _follow(self, cell: Cell) -> None:
        legend = self._legend
        x, y = legend.point(cell)
        corner = (
            _scrolled(self._corner[0], x, self._across, legend.width, legend.scale),
            _scrolled(self._corner[1], y, self._down, legend.height, legend.scale),
        )
        if corner != self._corner:
            self._corner, self._points = corner, []

    def _draw(self) -> None:
        survey, (left, top) = self.survey, self._corner
        xs, ys = range(left, left + self._across), range(top, top + self._down)
        if survey.lit or len(survey.sides) * 9 > len(xs) * len(ys):
            self._points = [[self._legend.glyph(x, y) for x in xs] for y in ys]
        else:
            blanks = [[self._legend.blank(x, y) for x in xs] for y in (0, 1)]
            self._points = [blanks[y % 2].copy() for y in ys]
            self._redraw(survey.sides)
        self._block = Block(map(merged, self._points))
        self._changes = survey.changes

    def _mend(self) -> None:
        survey = self.survey
        fresh = survey.changes - self._changes
        if fresh > len(survey.recent):
            self._draw()
            return
        self._changes = survey.changes
        if touched := self._redraw(islice(reversed(survey.recent), fresh)):
            rows: list[Row] = list(self._block.rows)
            for y in touched:
                rows[y] = merged(self._points[y])
            self._block = Block(rows)

    def _redraw(self, cells: Iterable[Cell]) -> set[int]:
        """Draw the points around these cells again, and say which rows changed."""
        legend, (left, top) = self._legend, self._corner
        touched = set()
        for cell in cells:
            x, y = legend.point(cell)
            for row in range(max(y - 1 - top, 0), min(y + 2 - top, self._down)):
                points = self._points[row]
                for column in range(max(x - 1 - left, 0), min(x + 2 - left, self._across)):
                    if (glyph := legend.glyph(left + column, top + row)) != points[column]:
                        points[column] = glyph
                        touched.add(row)
        return touched


def _scrolled(first: int, focus: int, span: int, whole: int, scale: int) -> int:
    """Stay put until the focus nears the window's edge, then put it in the middle."""
    margin = span // 5
    if not first + margin <= focus < first + span - margin:
        first = focus - span // 2
    return max(0, min(first - first % scale, whole - span))


def _glyph(text: str, style: Style) -> Block:
    return Block([((text, style),)])


@lru_cache(maxsize=1024)
def _mark(kind: Kind, ink: Ink, initial: str) -> Block:
    symbol = SYMBOLS.get(kind) or (initial if kind is Kind.PLAYER else initial.lower())
    solid = kind in (Kind.PLAYER, Kind.IT, Kind.MINOTAUR)
    return _glyph(symbol, Style(ink, bold=True, reverse=solid))


_PLAYER = _glyph(PLAYER, Style(AMBER, bold=True, reverse=True))
_FACING = [_glyph(arrow, Style(AMBER, bold=True)) for arrow in ARROWS]

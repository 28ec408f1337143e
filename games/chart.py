"""A window on a map from above, for the dungeon view and the automap alike.

It shows what a survey knows, scrolls to keep one cell in view, and redraws only the rows
around what was newly seen. Its cost follows the window's size, never the map's.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from mazehall.games.dungeon.tiles import PLAYER, Tiles
from mazehall.games.figure import Figure, Kind
from mazehall.games.frame import Block, Ink, Layer, Size, Style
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
        self._sheet = sheet = Tiles(survey) if survey.map.rows else Plan(survey, columns)
        across, down = sheet.pitch
        self.size = Size(
            min(sheet.width, columns - (columns - 1) % across),
            min(sheet.height, rows - (rows - 1) % down),
        )
        self._corner = (0, 0)
        self._block: Block | None = None
        self._changes = survey.changes

    def layers(
        self, x: int, y: int, pose: Pose, figures: Iterable[Figure] = (), *, player: bool = True
    ) -> list[Layer]:
        """The chart with its top left at (x, y), the figures on it, and the player on top."""
        sheet, (columns, rows), (left, top) = self._sheet, self.size, self._corner
        column, row = sheet.place(pose.cell)
        if columns < sheet.width:
            left = _scrolled(left, column, columns, sheet.width, sheet.pitch[0])
        if rows < sheet.height:
            top = _scrolled(top, row, rows, sheet.height, sheet.pitch[1])
        if self._changes != self.survey.changes:
            self._mend()
        if not self._block or (left, top) != self._corner:
            self._corner = left, top
            self._block = self._drawn()
        layers: list[Layer] = [(x, y, self._block)]
        for figure in figures:
            across, down = sheet.place(figure.cell)
            if 0 <= across - left < columns and 0 <= down - top < rows:
                mark = _mark(figure.kind, figure.ink, figure.initial)
                layers.append((x + across - left, y + down - top, mark))
        if player and 0 <= column - left < columns and 0 <= row - top < rows:
            mark = _PLAYER if self.survey.view is View.ABOVE else _FACING[pose.facing]
            layers.append((x + column - left, y + row - top, mark))
        return layers

    def _drawn(self) -> Block:
        survey, sheet, (left, top), (columns, rows) = (
            self.survey,
            self._sheet,
            self._corner,
            self.size,
        )
        if len(sheet.lines) > 2 * rows and len(sheet.lines) * sheet.width > MOST_KEPT:
            sheet.lines.clear()
        across, down = sheet.pitch
        # The cells in the window, and those just outside, whose walls reach into it.
        xs = range(
            max(left // across, 1), min((left + columns) // across + 1, survey.map.width) + 1
        )
        ys = range(max(top // down, 1), min((top + rows) // down + 1, survey.map.height) + 1)
        if not (survey.lit and survey.map.rows):
            window = product(xs, ys)
            for cell in window if survey.lit else survey.sides.keys() & window:
                if not sheet.is_drawn(cell):
                    sheet.draw(cell)
        return Block([sheet.row(y, left, left + columns) for y in range(top, top + rows)])

    def _mend(self) -> None:
        survey, sheet = self.survey, self._sheet
        fresh, self._changes = survey.changes - self._changes, survey.changes
        if fresh > len(survey.recent):
            sheet.lines.clear()
            self._block = None
            return
        touched: set[int] = set()
        for cell in set(survey.recent[-fresh:]):
            sheet.draw(cell)
            y = sheet.place(cell)[1]
            touched.update((y - 1, y, y + 1))
        if self._block:
            (left, top), rows = self._corner, list(self._block.rows)
            for y in touched:
                if 0 <= y - top < len(rows):
                    rows[y - top] = sheet.row(y, left, left + self.size.columns)
            if tuple(rows) != self._block.rows:
                self._block = Block(rows)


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

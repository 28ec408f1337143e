"""A window on a map from above, for the dungeon view and the automap alike.

It shows what a survey knows, scrolls to keep one cell in view, and draws only the cells that were
newly seen or scrolled in. Its time and memory follow the window's size, never the map's.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from mazehall.games.axis import Axis
from mazehall.games.dungeon.tiles import PLAYER, Tiles
from mazehall.games.figure import Figure, Kind
from mazehall.games.frame import Block, Ink, Layer, Sheet, Size, Style
from mazehall.games.maze.plan import Plan, pitch
from mazehall.games.memo import Memo
from mazehall.games.moves import Pose, View
from mazehall.games.survey import Survey
from mazehall.games.theme import AMBER
from mazehall.maps.geometry import Cell
from mazehall.maps.model import Map

MAX_SIZE = Size(300, 130)
ARROWS = "▲▶▼◀"
SYMBOLS = {Kind.GOAL: "★", Kind.TREASURE: "◆", Kind.MINOTAUR: "&", Kind.IT: "!"}


def extent(map: Map) -> tuple[int, int]:
    """The columns and rows that a map would like."""
    return (map.width, map.height) if map.rows else (4 * map.width + 1, 2 * map.height + 1)


class Chart:
    def __init__(self, survey: Survey, room: Size) -> None:
        self.survey = survey
        self.room = room
        map, columns = survey.map, min(room.columns, MAX_SIZE.columns)
        across, down = (1, 1) if map.rows else pitch(map, columns)
        self._across = Axis(map.width, across, columns)
        self._down = Axis(map.height, down, min(room.rows, MAX_SIZE.rows))
        self.size = size = Size(self._across.span, self._down.span)
        self._drawing = Tiles(survey, size) if map.rows else Plan(survey, size, across)
        self._players = _PLAYER if survey.view is View.ABOVE else _FACING
        self._sheet: Sheet | None = None
        self._changes = survey.changes

    def layers(
        self, x: int, y: int, pose: Pose, figures: Iterable[Figure] = (), player: bool = True
    ) -> list[Layer]:
        """The chart with its top left at (x, y), the figures on it, and the player on top."""
        across, down, cell = self._across, self._down, pose.cell
        if not (across.low <= cell[0] < across.high and down.low <= cell[1] < down.high):
            self._scroll(cell)
        elif self._changes != self.survey.changes:
            self._draw(self._news())
        assert self._sheet
        layers: list[Layer] = [(x, y, self._sheet)]
        for figure in figures:
            self._lay(layers, figure.cell, _mark(figure.kind, figure.ink, figure.initial))
        if player:
            self._lay(layers, cell, self._players[pose.facing])
        return layers

    def _lay(self, layers: list[Layer], cell: Cell, mark: Block) -> None:
        across, down, (x, y, _) = self._across, self._down, layers[0]
        column, row = across.origin + cell[0] * across.pitch, down.origin + cell[1] * down.pitch
        if 0 <= column < across.span and 0 <= row < down.span:
            layers.append(_LAID[x + column, y + row, mark])

    def _scroll(self, focus: Cell) -> None:
        across, down = self._across, self._down
        xs, ys = across.follow(focus[0]), down.follow(focus[1])
        self._drawing.scroll(across.first, down.first)
        self._draw(chain(self._news(), self._known(xs, ys)))

    def _news(self) -> Iterable[int]:
        survey = self.survey
        fresh, self._changes = survey.changes - self._changes, survey.changes
        if fresh > len(survey.recent):
            return self._known()
        return survey.recent[-fresh:] if fresh else ()

    def _known(self, xs: range = range(0), ys: range = range(0)) -> Iterable[int]:
        """The indexes of the known cells near the window. It may skip those in `xs` by `ys`."""
        survey, columns, rows = self.survey, self._across.near, self._down.near
        width = survey.map.width
        if survey.lit and survey.map.rows:
            return ()  # such a map is its own drawing
        if ys == rows:  # it has scrolled only sideways
            top, bottom = rows.start * width, rows.stop * width
            lines = [range(top + x, bottom, width) for x in columns if x not in xs]
        else:
            rest = [y * width for y in rows if y not in ys or xs != columns]
            lines = [range(first + columns.start, first + columns.stop) for first in rest]
        return chain(*lines) if survey.lit else filter(survey.sides.__getitem__, chain(*lines))

    def _draw(self, indexes: Iterable[int]) -> None:
        drawing, columns, rows = self._drawing, self._across.near, self._down.near
        for index in indexes:
            y, x = divmod(index, self.survey.map.width)
            if x in columns and y in rows:
                drawing.draw(x, y)
        text, shading = drawing.shown()
        if not self._sheet or text != self._sheet.text:
            self._sheet = Sheet(text, self._across.span, self._down.span, shading)


def _glyph(text: str, style: Style) -> Block:
    return Block([((text, style),)])


@lru_cache(maxsize=1024)
def _mark(kind: Kind, ink: Ink, initial: str) -> Block:
    symbol = SYMBOLS.get(kind) or (initial if kind is Kind.PLAYER else initial.lower())
    solid = kind in (Kind.PLAYER, Kind.IT, Kind.MINOTAUR)
    return _glyph(symbol, Style(ink, bold=True, reverse=solid))


# A block remembers its bytes for only one place, so a mark has a copy for each.
_LAID: Memo[tuple[int, int, Block], Layer] = Memo(lambda at: (*at[:2], Block(at[2].rows)), 1024)
_PLAYER = [_glyph(PLAYER, Style(AMBER, bold=True, reverse=True))] * 4
_FACING = [_glyph(arrow, Style(AMBER, bold=True)) for arrow in ARROWS]

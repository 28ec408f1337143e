"""A window on a map from above, for the dungeon view and the automap alike.

It shows what a sight remembers, scrolls to keep the player in view, and draws only the cells that
were newly seen or scrolled in. Its time and memory follow the window's size, never the map's.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, product

from mazehall.games.engine.moves import View
from mazehall.games.figure import Look
from mazehall.games.frame import Block, Ink, Layer, Sheet, Size, Style
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.perception.sight import Sight
from mazehall.games.theme import AMBER
from mazehall.games.views.overhead.axis import Axis
from mazehall.games.views.overhead.edge_map import ONE_WAY, EdgeMap, pitch
from mazehall.games.views.overhead.thing_marks import RUNNER, ThingMarks
from mazehall.games.views.overhead.tiles import PLAYER, Tiles
from mazehall.maps.geometry import Cell, Extent

MAX_SIZE = Size(300, 130)
ARROWS = "▲▶▼◀"
PLAYER_STYLE = Style(AMBER, bold=True, reverse=True)


def full_size(sight: Sight) -> Size:
    return size_of(sight.extent, is_dungeon=sight.is_dungeon)


def size_of(extent: Extent, *, is_dungeon: bool) -> Size:
    """The columns and rows that a whole map would take."""
    width, height = extent.width, extent.height
    return Size(width, height) if is_dungeon else Size(4 * width + 1, 2 * height + 1)


class Overhead:
    def __init__(self, sight: Sight, room: Size) -> None:
        self.sight = sight
        self.room = room
        extent, columns = sight.extent, min(room.columns, MAX_SIZE.columns)
        across, down = (1, 1) if sight.is_dungeon else pitch(extent, columns)
        self._across = Axis(extent.width, across, columns)
        self._down = Axis(extent.height, down, min(room.rows, MAX_SIZE.rows))
        self.size = Size(self._across.span, self._down.span)
        self._drawing = self._blank_drawing()
        self._players = _PLAYER if sight.view is View.ABOVE else _FACING
        self._sheet: Sheet | None = None
        self._things: ThingMarks | None = None
        self._shown: Block | None = None  # the sheet, with any things
        self._explored = explored = sight.known.explored
        self._changes, self._revisions = explored.changes, explored.revisions
        self._held = sight.actor.held

    def layers(self, x: int, y: int, focus: Cell | None = None) -> list[Layer]:
        """The window with its top left at (x, y), the figures on it, and the player on top.

        It keeps the focus in view or, with none, the player.
        """
        sight, across, down = self.sight, self._across, self._down
        cell, facing = sight.actor.pose
        explored = sight.known.explored
        if explored is not self._explored or self._revisions != explored.revisions:
            self._redraw()
        focus = focus or cell
        if not (across.low <= focus[0] < across.high and down.low <= focus[1] < down.high):
            self._scroll(focus)
        elif self._changes != explored.changes or self._held != sight.actor.held:
            self._update_things(indexes := list(self._newly_seen()))
            self._draw(indexes)
        assert self._shown
        layers: list[Layer] = [(x, y, self._shown)]
        for figure in sight.figures:
            initial = RUNNER if self._things and figure.initial.isalnum() else figure.initial
            self._lay(layers, figure.cell, _mark(figure.look, figure.ink, initial))
        if sight.marks_player:
            self._lay(layers, cell, self._players[facing])
        return layers

    @property
    def near(self) -> tuple[range, range]:
        """The columns and rows of cells, from 0, that are in the window or reach into it."""
        return self._across.near, self._down.near

    @property
    def span(self) -> tuple[int, int]:
        """How many columns and rows of cells the window holds."""
        return self._across.span // self._across.pitch, self._down.span // self._down.pitch

    def place(self, cell: Cell) -> tuple[int, int]:
        """A cell's column and row in the window as last drawn. They may lie outside it."""
        across, down = self._across, self._down
        return across.origin + cell[0] * across.pitch, down.origin + cell[1] * down.pitch

    @property
    def things_shown(self) -> frozenset[SeenThing]:
        return self._things.sorts if self._things else frozenset()

    @property
    def shows_arrows(self) -> bool:
        """Whether a one-way passage is in the window."""
        text = self._sheet.text if self._sheet and not self.sight.is_dungeon else ""
        return any(arrow in text for arrow in ONE_WAY)

    @property
    def player_row(self) -> int:
        return self._down.origin + self.sight.pose.cell[1] * self._down.pitch

    def _blank_drawing(self) -> Tiles | EdgeMap:
        sight, size = self.sight, self.size
        return Tiles(sight, size) if sight.is_dungeon else EdgeMap(sight, size, self._across.pitch)

    def _lay(self, layers: list[Layer], cell: Cell, mark: Block) -> None:
        across, down, (x, y, _) = self._across, self._down, layers[0]
        column, row = self.place(cell)
        if 0 <= column < across.span and 0 <= row < down.span:
            layers.append((x + column, y + row, mark))

    def _redraw(self) -> None:
        """A drawing can only be added to, so it begins again when anything looks otherwise."""
        self._explored = explored = self.sight.known.explored
        self._changes, self._revisions = explored.changes, explored.revisions
        self._drawing = self._blank_drawing()
        self._drawing.scroll(self._across.first, self._down.first)
        self._mark_things()
        self._draw(self._known())

    def _scroll(self, focus: Cell) -> None:
        across, down = self._across, self._down
        xs, ys = across.follow(focus[0]), down.follow(focus[1])
        self._drawing.scroll(across.first, down.first)
        self._mark_things()
        self._draw(chain(self._newly_seen(), self._known(xs, ys)))

    def _mark_things(self) -> None:
        if self.sight.sorts_of_thing:
            across, down = self._across, self._down
            xs, ys = (range(axis.near.start + 1, axis.near.stop + 1) for axis in (across, down))
            self._things = ThingMarks(across, down)
            self._things.update(self.sight.known.things(product(xs, ys)))
        self._held = self.sight.actor.held

    def _update_things(self, indexes: Iterable[int]) -> None:
        """In these cells, and wherever a key or a lever has made a difference."""
        sight, before = self.sight, self._held
        self._held = held = sight.actor.held
        if things := self._things:
            colours = held.keys ^ before.keys | held.levers ^ before.levers
            cells = chain(map(sight.extent.cell, indexes), things.barriers(colours))
            things.update((cell, sight.known.thing(cell)) for cell in cells)

    def _newly_seen(self) -> Iterable[int]:
        explored = self._explored
        indexes, self._changes = explored.changed_since(self._changes), explored.changes
        return self._known() if indexes is None else indexes

    def _known(self, xs: range = range(0), ys: range = range(0)) -> Iterable[int]:
        """The indexes of the known cells near the window. It may skip those in `xs` by `ys`."""
        sight, columns, rows = self.sight, self._across.near, self._down.near
        width = sight.extent.width
        if sight.lit and sight.is_dungeon:
            return ()  # such a map is its own drawing
        if ys == rows:  # it has scrolled only sideways
            top, bottom = rows.start * width, rows.stop * width
            lines = [range(top + x, bottom, width) for x in columns if x not in xs]
        else:
            rest = [y * width for y in rows if y not in ys or xs != columns]
            lines = [range(first + columns.start, first + columns.stop) for first in rest]
        return chain(*lines) if sight.lit else filter(sight.known.memory, chain(*lines))

    def _draw(self, indexes: Iterable[int]) -> None:
        drawing, columns, rows = self._drawing, self._across.near, self._down.near
        things = self._things
        for index in indexes:
            y, x = divmod(index, self.sight.extent.width)
            if x in columns and y in rows:
                drawing.draw(x, y)
        text, shading = drawing.shown()
        if not self._sheet or text != self._sheet.text or (things and things.changed):
            self._sheet = sheet = Sheet(text, self._across.span, self._down.span, shading)
            self._shown = things.laid_on(sheet) if things else sheet


def _glyph(text: str, style: Style) -> Block:
    return Block([((text, style),)])


@lru_cache(maxsize=1024)
def _mark(look: Look, ink: Ink, initial: str) -> Block:
    symbol = look.glyph or (initial if look.solid else initial.lower())
    return _glyph(symbol, Style(ink, bold=True, reverse=look.solid))


_PLAYER = [_glyph(PLAYER, PLAYER_STYLE)] * 4
_FACING = [_glyph(arrow, Style(AMBER, bold=True)) for arrow in ARROWS]

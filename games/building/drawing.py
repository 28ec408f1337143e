"""A window on a sketch from above, in the game's glyphs, with hidden passages and a review shown.

Rows are cached by what is in them, so an edit costs a row or three.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazehall.games import theme
from mazehall.games.building.brushes import START_STYLE
from mazehall.games.building.workbench import Tool, Workbench
from mazehall.games.frame import Block, Ink, Layer, Row, Run, Size, Style, merged, text_of, width
from mazehall.games.perception.seen_thing import portal_pairs, seen_as
from mazehall.games.views.overhead import edge_map
from mazehall.games.views.overhead.axis import Axis
from mazehall.games.views.overhead.thing_marks import RUBBLE, lookalikes
from mazehall.games.views.overhead.window import ARROWS, MAX_SIZE
from mazehall.games.views.palettes import PALETTES
from mazehall.games.views.things.table import look_of
from mazehall.maps.build import Edges, Tiles, lines_of, tiles_of
from mazehall.maps.geometry import BLOCK, GOAL, PLAYER, Cell, Direction, Edge
from mazehall.maps.sketch.model import BARE, Sketch
from mazehall.maps.sketch.review import Review, Tint
from mazehall.maps.themes import known_theme
from mazehall.maps.things import Thing

CHOSEN = len(Tint)  # the tint of a cell in the rectangle
TINTS: dict[int, Run] = {  # on bare floor
    Tint.ROUTE: ("·", theme.GOOD),
    Tint.UNREACHED: ("░", Style(theme.SLATE)),
    Tint.TRAP: ("x", theme.BAD),
    Tint.PROBLEM: ("X", theme.BAD),
    CHOSEN: ("+", Style(theme.AMBER)),
}
_GROUNDS = {  # behind anything. The route has none, since a red key is lost on green
    Tint.UNREACHED: Ink(0x34344C, 0),
    Tint.TRAP: Ink(0x5F0000, 0),
    Tint.PROBLEM: Ink(0x870000, 0),
    CHOSEN: Ink(0x5F5F00, 0),
}
_CURSOR_INKS = {Tool.CARVE: theme.MOSS, Tool.BUILD: theme.TEAL, Tool.SIDES: theme.VIOLET}
_CORNERS = tiles_of([edge_map.CORNERS])[0]
# By the two sides of a wall's place: upright, level, and beside the middle of a level one.
_UPRIGHT, _LEVEL, _FLANK = tiles_of(
    [
        "".join(edge_map.between(first, second)[n] for first in Edge for second in Edge)
        for n in range(3)
    ]
)


class Looks(NamedTuple):
    """All that a row's look depends on, apart from what is in it."""

    things: frozenset[Thing]
    theme: str
    pitch: int  # 1 in a dungeon
    facing: Direction


class Pointed(NamedTuple):
    """What is drawn at a place in the window."""

    cell: Cell
    side: Direction | None  # if it is a wall's place
    post: Cell  # the nearest


class SketchWindow:
    def __init__(self) -> None:
        self._made_for: object = None
        self._drawn_from: object = None
        self._block = Block(())

    def fit(self, sketch: Sketch, room: Size) -> Size:
        """Gives the size that it takes of the room."""
        extent, room = sketch.extent, Size(*map(min, room, MAX_SIZE))
        if (wanted := (extent, sketch.is_dungeon, room)) != self._made_for:
            across, down = (1, 1) if sketch.is_dungeon else edge_map.pitch(extent, room.columns)
            self._made_for, self._extent, self._followed = wanted, extent, False
            self._across = Axis(extent.width, across, room.columns)
            self._down = Axis(extent.height, down, room.rows)
        return Size(self._across.span, self._down.span)

    def layers(
        self, x: int, y: int, bench: Workbench, review: Review | None, *, follow: bool
    ) -> list[Layer]:
        """With its top left at (x, y). If it doesn't follow the cursor, it stays where it was."""
        across, down, (cell, floor) = self._across, self._down, bench.cursor
        if follow or not self._followed:
            across.follow(cell[0])
            down.follow(cell[1])
            self._followed = True
        area = bench.area if bench.tool is Tool.FILL else None
        source = bench.sketch, floor, review, area, self._made_for, across.first, down.first
        if source != self._drawn_from:
            self._drawn_from, self._block = source, Block(self._rows(bench, review))
        left, top, cursor = self._cursor(bench)
        return [(x, y, self._block), *([(x + left, y + top, cursor)] if cursor.height else [])]

    def spot(self, column: int, row: int) -> Pointed | None:
        across, down = self._across, self._down
        if not (0 <= column < across.span and 0 <= row < down.span):
            return None
        (x, right), (y, below) = (
            divmod(column + across.first, across.pitch),
            divmod(row + down.first, down.pitch),
        )
        cell = min(x + 1, self._extent.width), min(y + 1, self._extent.height)
        side = None
        if across.pitch > 1 and bool(right) != bool(below) and cell == (x + 1, y + 1):
            side = Direction.NORTH if right else Direction.WEST
        return Pointed(cell, side, (x + 1 + (2 * right > across.pitch), y + 1))

    def _rows(self, bench: Workbench, review: Review | None) -> list[Row]:
        sketch, floor, pitch = bench.sketch, bench.cursor.floor, self._across.pitch
        tiles = tiles_of(sketch.floors[floor - 1].tiles)
        tints = np.zeros(tiles.shape, np.uint8)
        if review and review.extent == sketch.extent and floor <= len(review.tints):
            tints[:] = np.frombuffer(review.tints[floor - 1], np.uint8).reshape(tiles.shape)
        if bench.tool is Tool.FILL:
            xs, ys, _ = bench.area
            tints[ys[0] - 1 : ys[-1], xs[0] - 1 : xs[-1]] = CHOSEN
        if not sketch.is_dungeon:
            cells, cell_tints = tiles, tints
            tiles = _walls(sketch.edge_array(floor), pitch)
            tints = np.zeros(tiles.shape, np.uint8)
            middles = slice(1, None, 2), slice(pitch // 2, None, pitch)
            tiles[middles], tints[middles] = np.where(cells < 128, cells, ord(BARE)), cell_tints
        window = tuple(slice(it.first, it.first + it.span) for it in (self._down, self._across))
        looks = Looks(
            frozenset(sketch.things.values()), known_theme(sketch.theme), pitch, sketch.facing
        )
        rows = zip(lines_of(tiles[window]), tints[window], strict=True)
        return [
            _row(text, row_tints.tobytes(), looks)
            if pitch == 1 or n % 2
            else _posts(text, looks.theme)
            for n, (text, row_tints) in enumerate(rows)
        ]

    def _cursor(self, bench: Workbench) -> tuple[int, int, Block]:
        across, down = self._across, self._down
        x, y = bench.post or bench.cursor.cell
        column, row = across.origin + x * across.pitch, down.origin + y * down.pitch
        if bench.post:
            column, row = column - across.pitch // 2, row - 1
        if not (0 <= column < across.span and 0 <= row < down.span):
            return 0, 0, Block(())
        text, sketch = ARROWS[bench.facing], bench.sketch
        if bench.post:
            text = "+"
        elif across.pitch == 4:
            occupied = sketch.thing_at(bench.cursor) or sketch.tile(bench.cursor) in (PLAYER, GOAL)
            under = text_of(self._block.rows[row])[column]
            text, column = f" {under}{text}" if occupied else f" {text} ", column - 1
        style = Style(_CURSOR_INKS.get(bench.tool, theme.AMBER), bold=True, reverse=True)
        return column, row, _mark(text, style)


@lru_cache(maxsize=512)
def _mark(text: str, style: Style) -> Block:
    return Block([((text, style),)])


def _walls(edges: Edges, pitch: int) -> Tiles:
    """The boundary is a wall, whatever its edge."""
    north, east, south, west = (edges >> np.uint8(2 * side) & 3 for side in Direction)
    rim = Edge.WALL * 5
    level = np.pad(south[:-1] * 4 + north[1:], ((1, 1), (0, 0)), constant_values=rim)
    upright = np.pad(east[:, :-1] * 4 + west[:, 1:], ((0, 0), (1, 1)), constant_values=rim)
    flat, tall = np.pad(level > 0, ((0, 0), (1, 1))), np.pad(upright > 0, ((1, 1), (0, 0)))
    tiles = np.full((2 * len(edges) + 1, pitch * edges.shape[1] + 1), ord(BARE), np.uint32)
    tiles[::2, ::pitch] = _CORNERS[tall[:-1] + 2 * flat[:, 1:] + 4 * tall[1:] + 8 * flat[:, :-1]]
    for column in range(1, pitch):
        tiles[::2, column::pitch] = (_LEVEL if column == pitch // 2 else _FLANK)[level]
    tiles[1::2, ::pitch] = _UPRIGHT[upright]
    return tiles


@lru_cache(maxsize=512)
def _posts(text: str, map_theme: str) -> Row:
    wall = Style(PALETTES[map_theme].line)
    return merged((glyph, edge_map.STYLES.get(glyph, wall)) for glyph in text)


@lru_cache(maxsize=512)
def _row(text: str, tints: bytes, looks: Looks) -> Row:
    pitch, wall = looks.pitch, Style(PALETTES[looks.theme].line)
    middles = slice(pitch // 2, None, pitch)
    pairs = list(zip(text[middles], tints[middles], strict=True))
    runs = {pair: _cell(*pair, looks) for pair in set(pairs)}
    if pitch == 1:
        return merged(map(runs.__getitem__, pairs))
    sides = [(glyph, edge_map.STYLES.get(glyph, wall)) for glyph in text[::pitch]]
    cells = (run for pair, side in zip(pairs, sides[1:], strict=True) for run in (runs[pair], side))
    return merged((sides[0], *cells))


@lru_cache(maxsize=1024)
def _cell(tile: str, tint: int, looks: Looks) -> Run:
    glyph, style, flanks = _content(tile, looks)
    if tint and (tile != BLOCK or looks.pitch > 1 or tint == CHOSEN):
        if glyph == BARE or (style is theme.FAINT and tint != Tint.UNREACHED):
            glyph, style = TINTS[tint]
            flanks = glyph * 2 if tint == Tint.UNREACHED else flanks
        elif tint in _GROUNDS and not style.reverse:
            style = style._replace(bg=_GROUNDS[tint])
        flanks = "!!" if tint == Tint.PROBLEM else "++" if tint == CHOSEN else flanks
    return glyph.join(flanks) if looks.pitch == 4 else glyph, style


def _content(tile: str, looks: Looks) -> tuple[str, Style, str]:
    """A glyph, its style, and its flanks."""
    pairs, palette, dungeon = (
        portal_pairs(set(looks.things)),
        PALETTES[looks.theme],
        looks.pitch == 1,
    )
    seen = {thing.mark: seen_as(thing, pairs) for thing in looks.things}
    if tile in seen:
        look = look_of(seen[tile])
        return look.glyph, look.style, look.flanks
    if tile == PLAYER:
        return PLAYER, START_STYLE, BARE + ARROWS[looks.facing]
    if tile == GOAL:
        return GOAL if dungeon else "★", edge_map.STYLES["★"], "  "
    if tile == BARE or not dungeon:
        return BARE, Style(palette.line), "  "
    if tile == BLOCK:
        return BLOCK, Style(palette.line, palette.mortar), "  "
    misleads = (
        width(tile) != 1 or lookalikes(frozenset(seen.values())).match(tile) or tile in "xX+·"
    )
    return RUBBLE if misleads else tile, theme.FAINT, "  "

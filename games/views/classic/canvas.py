"""Paints the 16x15 view: depth 2 first and depth 0 last, and at each depth flat before slanted."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from mazehall.games import theme
from mazehall.games.figure import Look
from mazehall.games.frame import Ink, Run, Style
from mazehall.games.perception.first_person import DEPTH
from mazehall.games.views.classic.sprites import strokes
from mazehall.games.views.palettes import Palette
from mazehall.maps.geometry import Edge

WIDTH, HEIGHT = 16, 15
LEFT, RIGHT = -1, 1
CENTRE, SLANT, BESIDE, FLAT = range(4)  # figures and walls at one depth, the nearest first


class PlacedFigure(NamedTuple):
    """A figure, placed relative to the viewer."""

    depth: int
    across: int  # -1 left, 0 centre, 1 right
    look: Look
    ink: Ink
    initial: str


class Geometry(NamedTuple):
    """One depth. Rows run from a top row to its mirror image; the right side mirrors the left."""

    top: int
    flat: range  # the centre wall's columns
    slant: range  # the left wall's columns, each of which has the top row of its own number
    door_top: int
    door: range  # a centre door's columns
    side_door: range  # a door in the left neighbour's flat wall
    slant_door: range


GEOMETRY = (
    Geometry(1, range(1, 15), range(1), 4, range(5, 11), range(1), range(1)),
    Geometry(4, range(4, 12), range(1, 4), 6, range(6, 10), range(2), range(2, 3)),
    Geometry(5, range(5, 11), range(4, 5), 6, range(7, 9), range(1, 3), range(4, 5)),
)

DOORS = (Ink(0xD08A32, 3), Ink(0xAA6E28, 3), Ink(0x865620, 3))
DOOR_GRAIN = Ink(0x5F3A14, 0)


class Canvas:
    """The view's characters, with the distance of what each shows, so that figures can hide."""

    def __init__(self, palette: Palette) -> None:
        self._shades = palette.shades  # by depth, then light and dark
        backdrop = [theme.NIGHT] * (HEIGHT - len(palette.floor)) + palette.floor
        self.cells: list[list[Run]] = [[(" ", Style(None, ink))] * WIDTH for ink in backdrop]
        self.behind = [[ink] * WIDTH for ink in backdrop]  # each cell's overall colour
        self.distances = [[_distance(DEPTH, FLAT)] * WIDTH for _ in backdrop]
        self._distance = 0  # of what is being painted

    def flat(self, depth: int, across: int, edge: Edge, dark: bool) -> None:
        if edge is Edge.OPEN:
            return
        place, self._distance = GEOMETRY[depth], _distance(depth, FLAT)
        bottom = HEIGHT - place.top
        columns = _sided(range(place.flat.start), across) if across else place.flat
        self._wall(columns, range(place.top, bottom), depth, dark)
        doorway = _sided(place.side_door, across) if across else place.door
        self._door(doorway, range(place.door_top, bottom), depth, edge)

    def slant(self, depth: int, across: int, edge: Edge, dark: bool) -> None:
        if edge is Edge.OPEN:
            return
        place, self._distance = GEOMETRY[depth], _distance(depth, SLANT)
        for top in place.slant:
            strip, bottom = _sided(range(top, top + 1), across), HEIGHT - 1 - top
            column = strip.start
            self._wall(strip, range(top + 1, bottom), depth, dark)
            for row, glyph in zip((top, bottom), "◣◤" if across < 0 else "◢◥", strict=True):
                shade = self._shades[depth][dark][0]
                self.cells[row][column] = (glyph, Style(shade, self.behind[row][column]))
                self.distances[row][column] = self._distance
            if top in place.slant_door:
                self._door(strip, range(place.door_top, bottom), depth, edge)

    def figures(self, crowd: Iterable[PlacedFigure], columns: range) -> dict[int, list[Run]]:
        """The rows that figures change, in some columns. The canvas itself stays as it is."""
        rows: dict[int, list[Run]] = {}
        # Up to three who share a cell stand side by side, the most urgent in the middle.
        in_order = sorted(crowd, key=lambda one: (_painting_order(one), -one.look.rank))
        for (nearness, _, across, _), group in groupby(in_order, key=_painting_order):
            depth = -nearness
            distance = _distance(depth, BESIDE if across else CENTRE)
            for place, one in reversed(list(zip((0, -1, 1), group, strict=False))):
                solid = Style(one.ink, theme.NIGHT, reverse=True)
                for column, row, glyph in strokes(depth, across, one.look, place):
                    if column in columns and distance < self.distances[row][column]:
                        if row not in rows:
                            rows[row] = self.cells[row][columns.start : columns.stop]
                        # A letter or a star would be hard to read against a light wall.
                        ground = self.behind[row][column] if glyph in "█▀▄▌▐" else theme.NIGHT
                        clear = (glyph, Style(one.ink, ground))
                        rows[row][column - columns.start] = (
                            (one.initial, solid) if glyph == "@" else clear
                        )
        return rows

    def _wall(self, columns: range, rows: range, depth: int, dark: bool) -> None:
        shade, grain = self._shades[depth][dark]
        cell = ("▓", Style(shade, grain)) if dark else ("░", Style(grain, shade))
        self._fill(columns, rows, cell, shade)

    def _door(self, columns: range, rows: range, depth: int, edge: Edge) -> None:
        if edge is Edge.HIDDEN:
            self._fill(columns, rows, ("·", Style(theme.VIOLET, theme.NIGHT)), theme.NIGHT)
        elif edge is Edge.DOOR:
            self._fill(columns, rows, ("▒", Style(DOORS[depth], DOOR_GRAIN)), DOORS[depth])
            if len(columns) > 2:
                handle = ("●", Style(theme.GOLD, DOOR_GRAIN))
                self.cells[rows[len(rows) // 2]][columns[-2]] = handle

    def _fill(self, columns: range, rows: range, cell: Run, colour: Ink) -> None:
        span, count = slice(columns.start, columns.stop), len(columns)
        for row in rows:
            self.cells[row][span] = [cell] * count
            self.behind[row][span] = [colour] * count
            self.distances[row][span] = [self._distance] * count


def _painting_order(one: PlacedFigure) -> tuple[int, int, int, bool]:
    """The farthest first. A thing keeps its own place, behind any figures."""
    return -one.depth, -abs(one.across), one.across, one.look.rank >= 0


def _distance(depth: int, part: int) -> int:
    return 4 * depth + part


def _sided(columns: range, across: int) -> range:
    """Columns on the left, or their mirror image."""
    return columns if across == LEFT else range(WIDTH - columns.stop, WIDTH - columns.start)

"""The 16x15 first-person view.

A view depends only on fifteen edges, a parity and the figures in sight, so each is painted once.
Depth 2 is painted first and depth 0 last; at each depth, flat walls come before slanted ones.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mazehall.games import theme
from mazehall.games.figure import Figure, Kind
from mazehall.games.frame import Block, Ink, Row, Run, Style, merged
from mazehall.games.maze.sprites import strokes
from mazehall.games.moves import Pose
from mazehall.games.survey import DEPTH, Survey
from mazehall.maps.geometry import OFFSETS, Edge

WIDTH, HEIGHT = 16, 15
PROMPT = "[F]orward, [B]ackward, turn [L]eft, turn [R]ight or [Q]uit?"


class Standing(NamedTuple):
    """A figure, placed relative to the viewer."""

    depth: int
    across: int  # -1 left, 0 centre, 1 right
    kind: Kind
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

# By depth, then light and dark: the shade of the wall, and the grain that gives it texture.
# They lie near the 256-colour cube, where a darker blue would turn as grey as the floor.
SHADES = (
    ((Ink(0xAAAAE8, 12), Ink(0x8888D4, 12)), (Ink(0x6262BC, 4), Ink(0x58588E, 4))),
    ((Ink(0x8C8CD2, 12), Ink(0x6666B0, 12)), (Ink(0x5858A4, 4), Ink(0x505084, 4))),
    ((Ink(0x7E7EAC, 12), Ink(0x606090, 12)), (Ink(0x505082, 4), Ink(0x38385C, 4))),
)
DOORS = (Ink(0xD08A32, 3), Ink(0xAA6E28, 3), Ink(0x865620, 3))
DOOR_GRAIN = Ink(0x5F3A14, 0)
FLOOR = {10: 0x1C1A24, 11: 0x26222C, 12: 0x2E2932, 13: 0x363038, 14: 0x3E373E}


def view(survey: Survey, pose: Pose, figures: Iterable[Figure] = ()) -> Block:
    """What a player sees. The figures must be in their sight."""
    map, ((x, y), facing) = survey.map, pose
    width, height, edges, found = map.width, map.height, map.edges, survey.found
    looks = _SIGHTS[0][facing]
    sights = [
        looks[edges[(cy - 1) * width + cx - 1]]
        if 0 < (cx := x + east) <= width and 0 < (cy := y + south) <= height
        else 0
        for east, south in _IN_VIEW[facing]
    ]
    if found:
        for n, (east, south) in enumerate(_IN_VIEW[facing]):
            if used := found.get(cell := (x + east, y + south)):
                sights[n] = _SIGHTS[used][facing][edges[map.index(cell)]]
    dx, dy = OFFSETS[facing]
    standing = []
    for depth in range(DEPTH if survey.goals and map.par else 0):
        cx, cy = x + dx * depth, y + dy * depth
        if 0 < cx <= width and 0 < cy <= height and map.goal_mask[(cy - 1) * width + cx - 1]:
            standing.append(Standing(depth, 0, Kind.GOAL, theme.GOLD, ""))
        if sights[3 * depth + 1] & 3:
            break
    for figure in figures:
        east, south = figure.cell[0] - x, figure.cell[1] - y
        depth, across = east * dx + south * dy, south * dx - east * dy
        if 0 <= depth < DEPTH and abs(across) <= min(depth, 1):
            standing.append(Standing(depth, across, figure.kind, figure.ink, figure.initial))
    return _painted(_unhidden(*sights), (x + y + facing) % 2, tuple(standing))


def _unhidden(*sights: int) -> bytes:
    """The same view without the walls that nearer ones cover, so that like views are one."""
    left0, near, right0, left1, middle, right1, left2, far, right2 = sights
    if near & 3:
        middle = 0
    if closed := (near | middle) & 3:
        far = 0
    left = _flats(left0, left1, left2, near >> 4, near & 3 or middle >> 4, closed or far >> 4)
    right = _flats(right0, right1, right2, near & 12, near & 3 or middle & 12, closed or far & 12)
    return bytes((near, middle, far, *left, *right))


def _flats(first: int, second: int, third: int, rim: int, band: int, inner: int) -> tuple[int, ...]:
    """One side's flat walls, given what else covers its columns 0, 1 to 3, and 4."""
    covered = band and (rim or first & 3)
    return (
        0 if rim else first & 3,
        0 if covered else second & 3,
        0 if inner and (covered or second & 3) else third & 3,
    )


class _Sights(dict[int, list[bytes]]):
    """By used passages, facing and a cell's edges: its far, right and left edges as they look."""

    def __missing__(self, used: int) -> list[bytes]:
        def looks(edges: int, side: int) -> int:
            edge = edges >> 2 * side & 3
            return Edge.WALL if edge == Edge.HIDDEN and not used >> side & 1 else edge

        self[used] = [
            bytes(
                sum(looks(edges, (facing + turn) % 4) << 2 * n for n, turn in enumerate((0, 1, 3)))
                for edges in range(256)
            )
            for facing in range(4)
        ]
        return self[used]


_SIGHTS = _Sights()
# By facing, the way to each cell in view: left, centre and right, at each depth.
_IN_VIEW = [
    [
        (dx * depth - dy * side, dy * depth + dx * side)
        for depth in range(DEPTH)
        for side in (-1, 0, 1)
    ]
    for dx, dy in OFFSETS
]


@lru_cache(maxsize=4096)
def _painted(sights: bytes, parity: int, standing: tuple[Standing, ...]) -> Block:
    canvas = _Canvas()
    for depth in reversed(range(DEPTH)):
        centre, left, right = sights[depth::DEPTH]
        dark = (parity + depth) % 2 == 0
        for across, edge in ((-1, left), (0, centre & 3), (1, right)):
            canvas.flat(depth, across, Edge(edge), dark != bool(across))
        for across in (-1, 1):
            canvas.figures([one for one in standing if one[:2] == (depth, across)])
        canvas.slant(depth, -1, Edge(centre >> 4), not dark)
        canvas.slant(depth, 1, Edge(centre >> 2 & 3), not dark)
        canvas.figures([one for one in standing if one[:2] == (depth, 0)])
    return Block(_shared(tuple(row)) for row in canvas.cells)


@lru_cache(maxsize=4096)
def _shared(cells: tuple[Run, ...]) -> Row:
    """Most rows recur in many views."""
    return merged(cells)


class _Canvas:
    def __init__(self) -> None:
        backdrop = [Ink(FLOOR[row], 0) if row in FLOOR else theme.NIGHT for row in range(HEIGHT)]
        self.cells: list[list[Run]] = [[(" ", Style(None, ink))] * WIDTH for ink in backdrop]
        self.behind = [[ink] * WIDTH for ink in backdrop]  # each cell's overall colour

    def flat(self, depth: int, across: int, edge: Edge, dark: bool) -> None:
        if edge is Edge.OPEN:
            return
        place = GEOMETRY[depth]
        bottom = HEIGHT - place.top
        columns = _sided(range(place.flat.start), across) if across else place.flat
        self._wall(columns, range(place.top, bottom), depth, dark)
        doorway = _sided(place.side_door, across) if across else place.door
        self._door(doorway, range(place.door_top, bottom), depth, edge)

    def slant(self, depth: int, across: int, edge: Edge, dark: bool) -> None:
        if edge is Edge.OPEN:
            return
        place = GEOMETRY[depth]
        for top, column in zip(place.slant, _sided(place.slant, across), strict=True):
            bottom = HEIGHT - 1 - top
            self._wall([column], range(top + 1, bottom), depth, dark)
            for row, glyph in zip((top, bottom), "◣◤" if across < 0 else "◢◥", strict=True):
                shade = SHADES[depth][dark][0]
                self.cells[row][column] = (glyph, Style(shade, self.behind[row][column]))
            if top in place.slant_door:
                self._door([column], range(place.door_top, bottom), depth, edge)

    def figures(self, crowd: list[Standing]) -> None:
        """Up to three who share a cell stand side by side, the most urgent in the middle."""
        crowd.sort(key=lambda one: -one.kind)
        for place, one in reversed(list(zip((0, -1, 1), crowd, strict=False))):
            for column, row, glyph, solid in strokes(*one[:3], one.initial, place):
                if 0 <= column < WIDTH:
                    style = Style(one.ink, theme.NIGHT if solid else self.behind[row][column])
                    self.cells[row][column] = (glyph, style._replace(reverse=solid))

    def _wall(self, columns: Iterable[int], rows: range, depth: int, dark: bool) -> None:
        shade, grain = SHADES[depth][dark]
        cell = ("▓", Style(shade, grain)) if dark else ("░", Style(grain, shade))
        self._fill(columns, rows, cell, shade)

    def _door(self, columns: range | list[int], rows: range, depth: int, edge: Edge) -> None:
        if edge is Edge.HIDDEN:
            self._fill(columns, rows, ("·", Style(theme.VIOLET, theme.NIGHT)), theme.NIGHT)
        elif edge is Edge.DOOR:
            self._fill(columns, rows, ("▒", Style(DOORS[depth], DOOR_GRAIN)), DOORS[depth])
            if len(columns) > 2:
                handle = ("●", Style(theme.GOLD, DOOR_GRAIN))
                self.cells[rows[len(rows) // 2]][columns[-2]] = handle

    def _fill(self, columns: Iterable[int], rows: range, cell: Run, colour: Ink) -> None:
        for column in columns:
            for row in rows:
                self.cells[row][column] = cell
                self.behind[row][column] = colour


def _sided(columns: range, across: int) -> list[int]:
    return [column if across < 0 else WIDTH - 1 - column for column in columns]

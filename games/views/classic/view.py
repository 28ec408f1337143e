"""The 16x15 first-person view, as a left half and a right half.

A half depends only on nine edges, a parity and the figures in sight. Once the walls that nearer
ones cover are left out, there are few enough halves for each to be painted just once.
"""

from functools import lru_cache
from itertools import starmap

from mazehall.games import theme
from mazehall.games.figure import Figure
from mazehall.games.frame import Block, Layer, merged
from mazehall.games.looks import GOAL
from mazehall.games.perception.first_person import DEPTH
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic.canvas import LEFT, RIGHT, WIDTH, Canvas, PlacedFigure
from mazehall.games.views.palettes import PALETTES, Palette
from mazehall.games.views.things.table import figure_of, look_of
from mazehall.maps.geometry import EDGES, Cell, ahead_and_right

PROMPT = "[F]orward, [B]ackward, turn [L]eft, turn [R]ight or [Q]uit?"
HALF = WIDTH // 2
COLUMNS = {LEFT: range(HALF), RIGHT: range(HALF, WIDTH)}

# For each depth: the centre cell's far edge, its edge on one side, and that neighbour's far edge.
Walls = tuple[int, ...]


def view(sight: Sight, left: int = 0, top: int = 0) -> list[Layer]:
    (x, y), facing = sight.actor.pose
    far, to_left, to_right = 2 * facing, 2 * (facing - 1) % 8, 2 * (facing + 1) % 8
    lefts: Walls = ()
    rights: Walls = ()
    crowd = []
    for depth, (on_left, centre, on_right, goal) in enumerate(sight.ahead()):
        lefts += (centre >> far & 3, centre >> to_left & 3, on_left >> far & 3)
        rights += (centre >> far & 3, centre >> to_right & 3, on_right >> far & 3)
        if goal:
            crowd.append(PlacedFigure(depth, 0, GOAL, theme.GOLD, ""))
    things = sight.things_ahead() if sight.sorts_of_thing else ()
    for figure in (*starmap(_as_figure, things), *sight.figures) if things else sight.figures:
        depth, across = ahead_and_right(figure.cell[0] - x, figure.cell[1] - y, facing)
        if 0 <= depth < DEPTH and abs(across) <= min(depth, 1):
            crowd.append(PlacedFigure(depth, across, figure.look, figure.ink, figure.initial))
    palette, parity = PALETTES[sight.theme], (x + y + facing) % 2
    if crowd:
        halves = (
            _half_with_crowd(palette, LEFT, parity, lefts, crowd),
            _half_with_crowd(palette, RIGHT, parity, rights, crowd),
        )
    else:
        halves = (
            _empty_half(palette, LEFT, parity, lefts),
            _empty_half(palette, RIGHT, parity, rights),
        )
    return [(left, top, halves[0]), (left + HALF, top, halves[1])]


def _as_figure(cell: Cell, thing: SeenThing) -> Figure:
    look = look_of(thing)
    return Figure(figure_of(thing), cell, look.ink, look.letter)


@lru_cache(maxsize=8192)
def _empty_half(palette: Palette, side: int, parity: int, walls: Walls) -> Block:
    return _half(palette, side, parity, _uncovered(walls))


def _half_with_crowd(
    palette: Palette, side: int, parity: int, walls: Walls, crowd: list[PlacedFigure]
) -> Block:
    return _with_figures(
        palette, side, parity, walls, tuple([one for one in crowd if one.across != -side])
    )


def _uncovered(walls: Walls) -> Walls:
    """The walls at every depth, less the neighbours' that nearer ones cover."""
    far0, side0, next0, far1, side1, next1, far2, side2, next2 = (*walls, *[0] * 6)[:9]
    outer_four = (side0 or next0) and (far0 or side1)  # whether those columns are covered
    fifth = far0 or far1 or side2
    return (
        *(far0, side0, 0 if side0 else next0),
        *(far1, side1, 0 if outer_four else next1),
        *(far2, side2, 0 if fifth and (outer_four or next1) else next2),
    )


@lru_cache(maxsize=2048)
def _half(palette: Palette, side: int, parity: int, walls: Walls) -> Block:
    cells, columns = _canvas(palette, side, parity, walls).cells, COLUMNS[side]
    return Block([_shared(tuple(row[columns.start : columns.stop])) for row in cells])


@lru_cache(maxsize=1024)
def _with_figures(
    palette: Palette, side: int, parity: int, walls: Walls, crowd: tuple[PlacedFigure, ...]
) -> Block:
    half = _half(palette, side, parity, walls := _uncovered(walls))
    if changed := crowd and _backdrop(palette, side, parity, walls).figures(crowd, COLUMNS[side]):
        rows = enumerate(half.rows)
        return Block([_shared(tuple(changed[n])) if n in changed else row for n, row in rows])
    return half


def _canvas(palette: Palette, side: int, parity: int, walls: Walls) -> Canvas:
    canvas = Canvas(palette)
    for depth in reversed(range(DEPTH)):
        far, slanted, neighbour = (EDGES[edge] for edge in walls[3 * depth : 3 * depth + 3])
        dark = (parity + depth) % 2 == 0
        canvas.flat(depth, side, neighbour, not dark)
        canvas.flat(depth, 0, far, dark)
        canvas.slant(depth, side, slanted, not dark)
    return canvas


_backdrop = lru_cache(maxsize=256)(_canvas)  # figures come and go before the same walls
_shared = lru_cache(maxsize=2048)(merged)  # most rows recur in many halves

"""The 16x15 first-person view, as a left half and a right half.

A half depends only on nine edges, a parity and the figures in sight. Once the walls that nearer
ones cover are left out, there are few enough halves for each to be painted just once.
"""

from collections.abc import Iterable
from functools import lru_cache

from mazehall.games import theme
from mazehall.games.figure import Figure, Kind
from mazehall.games.frame import Block, Layer, merged
from mazehall.games.maze.canvas import LEFT, RIGHT, WIDTH, Canvas, Standing
from mazehall.games.moves import Pose
from mazehall.games.survey import DEPTH, Survey
from mazehall.maps.geometry import EDGES, OFFSETS, Edge

PROMPT = "[F]orward, [B]ackward, turn [L]eft, turn [R]ight or [Q]uit?"
HALF = WIDTH // 2
COLUMNS = {LEFT: range(HALF), RIGHT: range(HALF, WIDTH)}


def view(
    survey: Survey, pose: Pose, figures: Iterable[Figure] = (), left: int = 0, top: int = 0
) -> list[Layer]:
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
    standing: tuple[Standing, ...] = ()
    for depth in range(DEPTH if survey.goals and map.par else 0):
        cx, cy = x + dx * depth, y + dy * depth
        if 0 < cx <= width and 0 < cy <= height and map.goal_mask[(cy - 1) * width + cx - 1]:
            standing += (Standing(depth, 0, Kind.GOAL, theme.GOLD, ""),)
        if sights[3 * depth + 1] & _FAR:
            break
    for figure in figures:
        east, south = figure.cell[0] - x, figure.cell[1] - y
        depth, across = east * dx + south * dy, south * dx - east * dy
        if 0 <= depth < DEPTH and abs(across) <= min(depth, 1):
            standing += (Standing(depth, across, figure.kind, figure.ink, figure.initial),)
    left0, near, right0, left1, middle, right1, left2, far, right2 = sights
    parity = (x + y + facing) % 2
    lefts = _uncovered(near & _LEFT, middle & _LEFT, far & _LEFT, left0, left1, left2)
    rights = _uncovered(near & _RIGHT, middle & _RIGHT, far & _RIGHT, right0, right1, right2)
    if standing:
        halves = _peopled(LEFT, lefts, parity, standing), _peopled(RIGHT, rights, parity, standing)
    else:
        halves = _half(LEFT, lefts, parity), _half(RIGHT, rights, parity)
    return [(left, top, halves[0]), (left + HALF, top, halves[1])]


def _uncovered(
    near: int, middle: int, far: int, beside0: int, beside1: int, beside2: int
) -> tuple[int, ...]:
    """One half's sights, at each depth in the centre and then beside it, less what can't show."""
    if near & _FAR:
        middle = far = 0
    elif middle & _FAR:
        far = 0
    # Whether nearer walls cover the outer four columns, and the fifth.
    outer = (near > _FAR or beside0 & _FAR) and (near & _FAR or middle > _FAR)
    fifth = (near | middle) & _FAR or far > _FAR
    return (
        near,
        middle,
        far,
        0 if near > _FAR else beside0 & _FAR,
        0 if outer else beside1 & _FAR,
        0 if fifth and (outer or beside1 & _FAR) else beside2 & _FAR,
    )


@lru_cache(maxsize=2048)
def _half(side: int, sights: tuple[int, ...], parity: int) -> Block:
    cells, columns = _canvas(side, sights, parity).cells, COLUMNS[side]
    return Block([_shared(tuple(row[columns.start : columns.stop])) for row in cells])


@lru_cache(maxsize=1024)
def _peopled(side: int, sights: tuple[int, ...], parity: int, crowd: tuple[Standing, ...]) -> Block:
    changed = _canvas(side, sights, parity).figures(crowd, COLUMNS[side])
    rows = enumerate(_half(side, sights, parity).rows)
    return Block([_shared(tuple(changed[n])) if n in changed else row for n, row in rows])


@lru_cache(maxsize=64)
def _canvas(side: int, sights: tuple[int, ...], parity: int) -> Canvas:
    canvas = Canvas()
    for depth in reversed(range(DEPTH)):
        centre, beside = sights[depth::DEPTH]
        dark = (parity + depth) % 2 == 0
        canvas.flat(depth, side, EDGES[beside], not dark)
        canvas.flat(depth, 0, EDGES[centre & _FAR], dark)
        canvas.slant(depth, side, EDGES[(centre >> 2 | centre >> 4) & 3], not dark)
    return canvas


_shared = lru_cache(maxsize=2048)(merged)  # most rows recur in many halves

# A sight is a cell's far, right and left edges, two bits each.
_FAR, _RIGHT, _LEFT = 0b000011, 0b001111, 0b110011


class _Sights(dict[int, list[bytes]]):
    """A cell's sight, by the passages that have been used there, the facing, and its edges."""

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

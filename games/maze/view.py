"""The 16x15 first-person view, as a left half and a right half.

A half depends only on nine edges, a parity and the figures in sight. Once the walls that nearer
ones cover are left out, there are few enough halves for each to be painted just once.
"""

from collections.abc import Sequence
from functools import lru_cache

from mazehall.games import theme
from mazehall.games.figure import Figure, Kind
from mazehall.games.frame import Block, Layer, merged
from mazehall.games.maze.canvas import LEFT, RIGHT, WIDTH, Canvas, Standing
from mazehall.games.maze.sights import CLEAR, COY, FAR, FRANK, Found, uncovered
from mazehall.games.memo import Memo
from mazehall.games.moves import Pose
from mazehall.games.survey import DEPTH, Survey
from mazehall.maps.geometry import EDGES, OFFSETS

PROMPT = "[F]orward, [B]ackward, turn [L]eft, turn [R]ight or [Q]uit?"
HALF = WIDTH // 2
COLUMNS = {LEFT: range(HALF), RIGHT: range(HALF, WIDTH)}


def view(
    survey: Survey, pose: Pose, figures: Sequence[Figure] = (), left: int = 0, top: int = 0
) -> list[Layer]:
    """What a player sees. The figures must be in their sight."""
    map, (x, y), facing = survey.map, pose.cell, pose.facing
    width, (dx, dy) = map.width, OFFSETS[facing]
    # The cells in view are three lines of the map's bytes, which stop short at its boundary.
    room = (y - 1, width - x, map.height - y, x - 1)
    here, along, across = (y - 1) * width + x - 1, dy * width + dx, dx * width - dy
    there = here + along * (room[facing] if room[facing] < DEPTH else DEPTH - 1)
    first, stop, order = (here, there + 1, 1) if along > 0 else (there, here + 1, -1)
    step = along * order
    edges, tables = (Found(survey), FRANK) if survey.found else (map.edges, COY)
    aside, on_left, on_right = tables[facing]
    ahead = edges[first:stop:step][::order]
    ahead = ahead[: len(ahead) + 1 - len(ahead.translate(aside).lstrip(CLEAR))]  # up to a wall
    lefts = edges[first - across : stop - across : step][::order] if room[facing - 1] else b""
    rights = edges[first + across : stop + across : step][::order] if room[facing - 3] else b""
    lefts = ahead.translate(on_left) + lefts.translate(aside)
    rights = ahead.translate(on_right) + rights.translate(aside)
    parity, goals = (x + y + facing) % 2, map.goal_mask[first:stop:step]
    if (figures or 1 in goals) and (crowd := _standing(survey, pose, goals[::order], figures)):
        return [
            (left, top, _peopled(LEFT, parity, lefts, _without(RIGHT, crowd))),
            (left + HALF, top, _peopled(RIGHT, parity, rights, _without(LEFT, crowd))),
        ]
    return [(left, top, _LEFTS[parity][lefts]), (left + HALF, top, _RIGHTS[parity][rights])]


def _standing(
    survey: Survey, pose: Pose, goals: bytes, figures: Sequence[Figure]
) -> list[Standing]:
    (x, y), (dx, dy) = pose.cell, OFFSETS[pose.facing]
    shown = goals if survey.goals and survey.map.par else b""
    crowd = [Standing(depth, 0, Kind.GOAL, theme.GOLD, "") for depth, n in enumerate(shown) if n]
    for figure in figures:
        east, south = figure.cell[0] - x, figure.cell[1] - y
        depth, across = east * dx + south * dy, south * dx - east * dy
        if 0 <= depth < DEPTH and abs(across) <= min(depth, 1):
            crowd.append(Standing(depth, across, figure.kind, figure.ink, figure.initial))
    return crowd


def _without(side: int, crowd: list[Standing]) -> tuple[Standing, ...]:
    return tuple([one for one in crowd if one.across != side])


@lru_cache(maxsize=2048)
def _half(side: int, parity: int, sights: bytes) -> Block:
    cells, columns = _canvas(side, parity, sights).cells, COLUMNS[side]
    return Block([_shared(tuple(row[columns.start : columns.stop])) for row in cells])


@lru_cache(maxsize=1024)
def _peopled(side: int, parity: int, sights: bytes, crowd: tuple[Standing, ...]) -> Block:
    half = _half(side, parity, sights := uncovered(sights))
    if changed := crowd and _stage(side, parity, sights).figures(crowd, COLUMNS[side]):
        rows = enumerate(half.rows)
        return Block([_shared(tuple(changed[n])) if n in changed else row for n, row in rows])
    return half


def _canvas(side: int, parity: int, sights: bytes) -> Canvas:
    canvas = Canvas()
    for depth in reversed(range(DEPTH)):
        centre, beside = sights[depth::DEPTH]
        dark = (parity + depth) % 2 == 0
        canvas.flat(depth, side, EDGES[beside], not dark)
        canvas.flat(depth, 0, EDGES[centre & FAR], dark)
        canvas.slant(depth, side, EDGES[centre >> 2], not dark)
    return canvas


def _halves(side: int, parity: int) -> Memo[bytes, Block]:
    return Memo(lambda sights: _half(side, parity, uncovered(sights)), 1024)


_LEFTS, _RIGHTS = ([_halves(side, parity) for parity in (0, 1)] for side in (LEFT, RIGHT))
_stage = lru_cache(maxsize=256)(_canvas)  # figures come and go before the same walls
_shared = lru_cache(maxsize=2048)(merged)  # most rows recur in many halves

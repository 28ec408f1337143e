"""All that one picture of the wide view depends on, cut from the map.

A scene is small, hashable and picklable, and costs the same to compose on any size of map. It
holds nothing that the player may not know: a hidden passage that hasn't been found is a wall.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazehall.games.figure import Figure
from mazehall.games.frame import Size
from mazehall.games.moves import Pose
from mazehall.games.survey import Survey, apparent
from mazehall.maps.geometry import Cell

MAX_SIZE = Size(200, 60)
SIGHT = 16  # in cells
MAX_GLIDE = 2  # in cells; anything farther is a jump


class Camera(NamedTuple):
    """A place on a line between the middles of two cells, and radians clockwise from north."""

    x: float
    y: float
    angle: float


class Scene(NamedTuple):
    size: Size
    camera: Camera
    corner: Cell  # the top left of the patch of map that is within sight
    width: int  # of the patch
    edges: bytes  # of the patch, laid out as in `Map`
    goal_mask: bytes
    figures: tuple[Figure, ...]


def camera_at(pose: Pose) -> Camera:
    return Camera(*pose.cell, pose.facing * math.pi / 2)


def glide(before: Camera, after: Camera, fraction: float) -> Camera:
    """Part of the way to a pose's camera. A step that was cut short is finished first."""
    dx, dy = after.x - before.x, after.y - before.y
    length = abs(dx) + abs(dy)
    if fraction >= 1 or length > MAX_GLIDE:
        return after
    eased = math.sin(max(fraction, 0) * math.pi / 2)  # quick at first, to answer the key at once
    gone = eased * length
    if before.x % 1:
        across = min(gone, abs(dx))
        down = gone - across
    else:
        down = min(gone, abs(dy))
        across = gone - down
    return Camera(
        before.x + math.copysign(across, dx),
        before.y + math.copysign(down, dy),
        before.angle + math.remainder(after.angle - before.angle, math.tau) * eased,
    )


def compose(survey: Survey, camera: Camera, figures: Sequence[Figure], size: Size) -> Scene:
    """The scene from a camera inside the map, at the size given or `MAX_SIZE`."""
    map = survey.map
    x, y = round(camera.x), round(camera.y)
    left, right = max(x - SIGHT, 1), min(x + SIGHT, map.width)
    top, bottom = max(y - SIGHT, 1), min(y + SIGHT, map.height)
    width = right - left + 1
    starts = range(map.index((left, top)), map.index((left, bottom)) + 1, map.width)

    def cut(cells: bytes) -> bytes:
        return b"".join([cells[start : start + width] for start in starts])

    actual = cut(map.edges)
    edges = bytearray(actual.translate(_DISGUISED))
    if survey.found:
        for index in _marked(actual.translate(_HAS_HIDDEN)):
            if sides := survey.found[starts[index // width] + index % width]:
                edges[index] = apparent(actual[index], sides)
    return Scene(
        Size(min(max(size.columns, 1), MAX_SIZE.columns), min(max(size.rows, 1), MAX_SIZE.rows)),
        Camera(round(camera.x, 3), round(camera.y, 3), round(camera.angle % math.tau, 6)),
        (left, top),
        width,
        bytes(edges),
        cut(map.goal_mask) if survey.goals else bytes(len(edges)),
        tuple([f for f in figures if left <= f.cell[0] <= right and top <= f.cell[1] <= bottom]),
    )


def _marked(mask: bytes) -> Iterator[int]:
    index = -1
    while (index := mask.find(1, index + 1)) >= 0:
        yield index


_DISGUISED = bytes(apparent(edges, 0) for edges in range(256))
_HAS_HIDDEN = bytes(edges != _DISGUISED[edges] for edges in range(256))

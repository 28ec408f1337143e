"""All that one picture of the wide view depends on, cut from the map.

A scene is small, hashable and picklable, and costs the same to compose on any size of map. It
holds nothing that the player may not know: a hidden passage that hasn't been found is a wall.
"""

import math
from typing import NamedTuple

from mazehall.games.engine.moves import Pose
from mazehall.games.figure import Figure
from mazehall.games.frame import Size
from mazehall.games.perception.sight import Sight
from mazehall.maps.geometry import Cell

MAX_SIZE = Size(200, 60)
SIGHT = 16  # in cells
MAX_GLIDE = 2  # in cells; anything farther is a jump


class Camera(NamedTuple):
    """A place on a line between the middles of two cells, and radians clockwise from north."""

    x: float
    y: float
    angle: float


class WideScene(NamedTuple):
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


def compose(sight: Sight, camera: Camera, size: Size) -> WideScene:
    """The scene from a camera inside the map, at the size given or `MAX_SIZE`."""
    patch = sight.around((round(camera.x), round(camera.y)), SIGHT)
    left, top = patch.corner
    xs, ys = range(left, left + patch.width), range(top, top + len(patch.edges) // patch.width)
    return WideScene(
        Size(min(max(size.columns, 1), MAX_SIZE.columns), min(max(size.rows, 1), MAX_SIZE.rows)),
        Camera(round(camera.x, 3), round(camera.y, 3), round(camera.angle % math.tau, 6)),
        *patch,
        tuple([one for one in sight.figures if one.cell[0] in xs and one.cell[1] in ys]),
    )

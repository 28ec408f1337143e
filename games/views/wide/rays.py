"""The lens, and what stops the ray of each column of pixels.

The eye stands back from the camera, so that the sides of the player's own cell are in view, but
each ray begins within half a cell of the camera, so that nothing behind the player gets in the
way. A ray is stopped only by the edge of the cell that it is leaving. Depth is measured from the
eye along its line of sight, in cells. Every window shows the same angle of view.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazehall.games.views.wide.scene import SIGHT, WideScene
from mazehall.maps.geometry import Direction, Edge

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Mask = NDArray[np.bool_]

SETBACK = 0.9  # of the eye from the camera
CEILING = 0.72  # the height of a wall
EYE = 0.4  # the height of the eye


class Lens:
    """Perspective for one scene. Its x and y count from the patch's corner, not from (1, 1)."""

    def __init__(self, scene: WideScene) -> None:
        self.width, self.height = scene.size.columns, 2 * scene.size.rows
        self.x = scene.camera.x - scene.corner[0] + 0.5
        self.y = scene.camera.y - scene.corner[1] + 0.5
        self.sin = round(math.sin(scene.camera.angle), 5)
        self.cos = round(math.cos(scene.camera.angle), 5)
        self.eye_x, self.eye_y = self.x - SETBACK * self.sin, self.y + SETBACK * self.cos
        # The pixels that a length of one cell takes at a depth of one.
        self.across = 0.77 * self.width
        self.upright = min(1.36 * self.height, 1.35 * self.across)
        self.horizon = round(0.44 * self.height)
        self.slopes: Floats = (np.arange(self.width) + 0.5 - self.width / 2) / self.across
        self.dx: Floats = self.sin + self.slopes * self.cos
        self.dy: Floats = self.slopes * self.sin - self.cos
        # How far each row's line of sight falls for each cell of depth.
        self.falls: Floats = (np.arange(self.height)[:, None] + 0.5 - self.horizon) / self.upright

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """How far a point is to the right of the line of sight, and its depth."""
        x, y = x - self.eye_x, y - self.eye_y
        return x * self.cos + y * self.sin, x * self.sin - y * self.cos


class Hits(NamedTuple):
    """For each column, where its ray ends. An open edge there means the void, or the dark."""

    depth: Floats
    edge: Ints
    side: Ints
    x: Ints  # of the cell whose edge it is, in the map
    y: Ints
    along: Floats  # the edge, from 0 to 1
    crossed: Ints  # the indices in the patch of the cells that any ray passes


def cast(scene: WideScene, lens: Lens) -> Hits:
    dx, dy = (np.where(d == 0, 1e-9, d)[:, None] for d in (lens.dx, lens.dy))
    start = (SETBACK / (1 + lens.slopes**2))[:, None]  # where the ray is nearest the camera
    first_x, depths_x = _crossings(lens.eye_x, dx, start)
    first_y, depths_y = _crossings(lens.eye_y, dy, start)

    # Counting cells along the sorted crossings leaves no crack at a corner to slip through.
    depths = np.hstack([depths_x, depths_y])
    order = depths.argsort(axis=1, kind="stable")
    depths = np.take_along_axis(depths, order, axis=1)
    sideways = order < SIGHT
    step_x = np.where(dx > 0, 1, -1) * sideways
    step_y = np.where(dy > 0, 1, -1) * ~sideways
    next_x, next_y = first_x + step_x.cumsum(axis=1), first_y + step_y.cumsum(axis=1)
    x, y = next_x - step_x, next_y - step_y
    side = np.where(sideways, Direction.SOUTH - step_x, Direction.EAST + step_y)
    index = y * scene.width + x
    edge = np.frombuffer(scene.edges, np.uint8).take(index, mode="clip") >> 2 * side & 3

    # An edge that the camera is passing through slides apart, and is wide open as it passes.
    hit_x, hit_y = lens.eye_x + depths * dx, lens.eye_y + depths * dy
    ahead = (hit_x - lens.x) * step_x + (hit_y - lens.y) * step_y
    aside = np.where(sideways, hit_y - lens.y, hit_x - lens.x)
    gap = np.clip(0.5 - ahead, 0, 0.5) * (abs(aside) < 0.5)
    edge[abs(aside) < gap - 1e-6] = Edge.OPEN
    along = (np.where(sideways, hit_y, hit_x) - np.sign(aside) * gap) % 1

    rows = len(scene.edges) // scene.width
    leaving = (next_x < 0) | (next_x >= scene.width) | (next_y < 0) | (next_y >= rows)
    spent = (order == SIGHT - 1) | (order == 2 * SIGHT - 1)
    last = ((edge != Edge.OPEN) | leaving | spent).argmax(axis=1)
    end = np.arange(lens.width), last
    return Hits(
        depths[end],
        edge[end],
        side[end],
        x[end] + scene.corner[0],
        y[end] + scene.corner[1],
        along[end],
        np.unique(index[np.arange(2 * SIGHT) <= last[:, None]]),
    )


def _crossings(eye: float, pace: Floats, start: Floats) -> tuple[Ints, Floats]:
    """On one axis, the cell where each ray begins and the depths at which it enters the next."""
    first = np.floor(eye + start * pace)
    return first.astype(int), (first + (pace > 0) - eye) / pace + np.arange(SIGHT) / abs(pace)
